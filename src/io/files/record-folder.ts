// A record on disk: its index, and the folder `data`, whose files never change. A save adds files, then replaces the index
// in one rename, and then removes what that no longer names. So a kill at any moment leaves a whole record.
import { mkdir, readdir, readFile, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { NimberError } from "../../errors.js";
import { writeByDraft } from "./draft.js";
import { bestEffort, guardFor, ifPresent, onFile } from "./file-errors.js";
import { noteInput } from "./inputs.js";
import { lock } from "./lock.js";
import { draftOf } from "./paths.js";

const INDEX = "record.json";
const DATA = "data";
const DATA_FILE = /^[0-9a-f]{64}\.\w+(\.partial)?$/;
/** Far above what any run writes. */
const MOST_FILE_BYTES = 2 ** 31 - 1;
/** Each write waits for the disk, so several are under way at once. */
const WRITES_AT_ONCE = 16;

export class RecordFolder {
  private constructor(readonly path: string) {}

  static at(path: string): RecordFolder {
    return new RecordFolder(path);
  }

  /** Undefined if there is no record here. */
  async readIndex(): Promise<Uint8Array | undefined> {
    noteInput(join(this.path, INDEX));
    noteInput(join(this.path, DATA), "folder");
    return this.read(join(this.path, INDEX));
  }

  readData(name: string): Promise<Uint8Array | undefined> {
    return this.read(join(this.path, DATA, name));
  }

  /** The size of the index and these files. */
  async bytesOf(names: Iterable<string>): Promise<number> {
    const paths = [join(this.path, INDEX), ...Array.from(names, (name) => join(this.path, DATA, name))];
    const found = await onFile("BAD_FILE", `read ${this.path}`, () => Promise.all(paths.map((path) => stat(path))));
    return found.reduce((sum, { size }) => sum + size, 0);
  }

  /** Makes the folder if need be, and keeps other runs out of it. Returns what lets them in again. */
  hold(): Promise<() => Promise<void>> {
    return onFile("BAD_FILE", `keep a record in ${this.path}`, async () => {
      const other = await this.foreignEntry();
      if (other !== undefined) {
        throw new NimberError("BAD_FILE", `${this.path} holds ${other} and no ${INDEX}; name a new or empty folder`);
      }
      await mkdir(join(this.path, DATA), { recursive: true });
      return lock("record", join(this.path, INDEX));
    });
  }

  /** For the holder. `kept` has every file that the index names. */
  async save(index: Uint8Array, added: ReadonlyMap<string, Uint8Array>, kept: ReadonlySet<string>): Promise<void> {
    const guarded = guardFor("BAD_FILE", `write the record ${this.path}`);
    const put = (path: string, bytes: Uint8Array): Promise<void> =>
      writeByDraft(draftOf(path), path, guarded, (write) => write(bytes));
    const data = join(this.path, DATA);
    const queue = [...added];
    while (queue.length > 0) {
      const writes = queue.splice(0, WRITES_AT_ONCE).map(([name, bytes]) => put(join(data, name), bytes));
      // None may be left running when the lock is given up.
      await Promise.allSettled(writes);
      await Promise.all(writes);
    }
    await put(join(this.path, INDEX), index);
    for (const entry of await guarded(() => readdir(data))) {
      if (DATA_FILE.test(entry) && !kept.has(entry)) await bestEffort(rm(join(data, entry)));
    }
  }

  /**
   * With no index yet, a folder may hold only hidden files, and what a run left that was killed before its first save. That
   * run left its claim too; without one, the data are those of a record that has lost its index.
   */
  private async foreignEntry(): Promise<string | undefined> {
    const entries = (await ifPresent(readdir(this.path))) ?? [];
    if (entries.includes(INDEX)) return undefined;
    const isClaim = (entry: string): boolean => entry.startsWith(`${INDEX}.lock`);
    const data = entries.includes(DATA) ? await readdir(join(this.path, DATA)) : [];
    return [
      ...entries.filter(
        (entry) => ![DATA, draftOf(INDEX)].includes(entry) && !isClaim(entry) && !entry.startsWith("."),
      ),
      ...data.filter((entry) => !entries.some(isClaim) || !DATA_FILE.test(entry)).map((entry) => join(DATA, entry)),
    ].at(0);
  }

  private read(path: string): Promise<Uint8Array | undefined> {
    return onFile("BAD_FILE", `read ${path}`, async () => {
      const status = await ifPresent(stat(path));
      if (status && !status.isFile()) throw new Error("it is not a plain file");
      if (status && status.size > MOST_FILE_BYTES) throw new Error("it is past the limit of 2 GB");
      return ifPresent(readFile(path));
    });
  }
}
