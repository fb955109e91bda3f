import { createHash, type Hash } from "node:crypto";
import { createReadStream } from "node:fs";
import { copyFile, type FileHandle, open, stat } from "node:fs/promises";
import { NimberError } from "../../errors.js";
import { isCheckpoint, refuseCheckpoint } from "./checkpoint-file.js";
import { createDraft, replaceWithDraft, writeAll } from "./draft.js";
import { bestEffort, type Guard, guardFor, ifPresent } from "./file-errors.js";
import { lock, requireFree } from "./lock.js";
import { findOutput } from "./output-file.js";
import { draftOf } from "./paths.js";

/** Stored in checkpoints: how much follows the header, and its SHA-256. */
export type FileMark = { readonly bytes: number; readonly sha256: string };

/** The hash of the marked bytes of `path`, if it has them. */
async function matchingHash(path: string, start: number, mark: FileMark): Promise<Hash | undefined> {
  if (!(await ifPresent(stat(path)))) return undefined;
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path, { start, end: start + mark.bytes - 1 })) hash.update(chunk);
  return hash.copy().digest("hex") === mark.sha256 ? hash : undefined;
}

/** A draft, and a sweep's rows, get their names unasked. Another run may have chosen one of them for its checkpoint. */
async function requireNoCheckpoint(path: string): Promise<void> {
  if (await isCheckpoint(path))
    throw refuseCheckpoint(path, "is another run's checkpoint, and this run would write it");
}

/** Opens a draft that has the marked rows: the one that is there, or else a copy of the finished file. */
async function openDraft(path: string, start: number, mark?: FileMark): Promise<[FileHandle, Hash]> {
  const draft = draftOf(path);
  if (!mark?.bytes) return [await createDraft(draft), createHash("sha256")];
  for (const source of [draft, path]) {
    const hash = await matchingHash(source, start, mark);
    if (!hash) continue;
    if (source !== draft) await copyFile(source, draft);
    return [await open(draft, "r+"), hash];
  }
  throw new NimberError("CHECKPOINT", `${path} and its .partial lack the rows that the checkpoint wrote`);
}

/** The output of a run with a checkpoint. It grows as PATH.partial, which outlives a kill, and becomes PATH when whole. */
export class ResumableFile {
  private constructor(
    private readonly path: string,
    private readonly guarded: Guard,
    private readonly unlock: () => Promise<void>,
    private readonly handle: FileHandle,
    private readonly hash: Hash,
    private readonly headerBytes: number,
    private bytes: number,
  ) {}

  /** Holds the file until `close`, and goes on from `mark`. The header may change, but not in length. */
  static open(given: string, header: Uint8Array, mark: FileMark | undefined): Promise<ResumableFile> {
    const guarded = guardFor("BAD_FILE", `write ${given}`);
    return guarded(async () => {
      const { path, isReplaceable } = await findOutput(given);
      if (!isReplaceable) throw new Error("a run with a checkpoint needs an ordinary file");
      const unlock = await lock("output", path);
      let file: ResumableFile | undefined;
      try {
        await requireFree("checkpoint", draftOf(path));
        for (const written of [path, draftOf(path)]) await requireNoCheckpoint(written);
        const [handle, hash] = await openDraft(path, header.length, mark);
        file = new ResumableFile(path, guarded, unlock, handle, hash, header.length, mark?.bytes ?? 0);
        await handle.truncate(header.length + file.bytes);
        await writeAll(handle, header, 0);
        return file;
      } catch (error) {
        await (file ? file.close() : unlock());
        throw error;
      }
    });
  }

  async write(chunk: Uint8Array): Promise<void> {
    await this.guarded(() => writeAll(this.handle, chunk, this.headerBytes + this.bytes));
    this.hash.update(chunk);
    this.bytes += chunk.length;
  }

  /** What follows the header so far. */
  async *written(): AsyncGenerator<Uint8Array> {
    const [start, end] = [this.headerBytes, this.headerBytes + this.bytes - 1];
    if (this.bytes > 0) yield* createReadStream(draftOf(this.path), { start, end });
  }

  /** Makes what is written durable, so that a checkpoint may refer to it. */
  async mark(): Promise<FileMark> {
    await this.guarded(() => this.handle.sync());
    return { bytes: this.bytes, sha256: this.hash.copy().digest("hex") };
  }

  async finish(footer: Uint8Array): Promise<void> {
    await this.write(footer);
    await this.guarded(() => replaceWithDraft(this.handle, draftOf(this.path), this.path));
  }

  async close(): Promise<void> {
    await bestEffort(this.handle.close());
    await this.unlock();
  }
}
