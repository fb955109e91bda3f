import { createHash, type Hash } from "node:crypto";
import { constants, createReadStream } from "node:fs";
import { access, copyFile, type FileHandle, open, stat } from "node:fs/promises";
import { NimberError } from "../../errors.js";
import { ifPresent, onFile } from "./file-errors.js";
import { replaceWithDraft, targetOf, writeAll } from "./output-file.js";

/** Stored in checkpoints: how much follows the header, and its SHA-256. */
export type FileMark = { readonly bytes: number; readonly sha256: string };

/** The hash of the marked bytes of `path`, if it has them. */
async function matchingHash(path: string, start: number, mark: FileMark): Promise<Hash | undefined> {
  if (!(await ifPresent(stat(path)))) return undefined;
  const hash = createHash("sha256");
  if (mark.bytes > 0) {
    for await (const chunk of createReadStream(path, { start, end: start + mark.bytes - 1 })) hash.update(chunk);
  }
  return hash.copy().digest("hex") === mark.sha256 ? hash : undefined;
}

/** The output of a run with a checkpoint. It grows as PATH.partial, which outlives a kill, and becomes PATH when whole. */
export class ResumableFile {
  private constructor(
    private readonly path: string,
    private readonly handle: FileHandle,
    private readonly hash: Hash,
    private readonly headerBytes: number,
    private bytes: number,
  ) {}

  /** Goes on from `mark`, in the draft or in a copy of the finished file. The header may change, but not in length. */
  static open(given: string, header: Uint8Array, mark: FileMark | undefined): Promise<ResumableFile> {
    return onFile("BAD_FILE", `write ${given}`, async () => {
      const existing = await ifPresent(stat(given));
      if (existing && !existing.isFile()) throw new Error("a run with a checkpoint needs an ordinary file");
      if (existing) await access(given, constants.W_OK);
      const path = await targetOf(given);
      const draft = `${path}.partial`;
      const bytes = mark?.bytes ?? 0;
      let hash = mark && bytes > 0 ? await matchingHash(draft, header.length, mark) : createHash("sha256");
      if (!hash && mark) {
        hash = await matchingHash(path, header.length, mark);
        if (hash) await copyFile(path, draft);
      }
      if (!hash)
        throw new NimberError("CHECKPOINT", `${given} and its .partial lack the rows that the checkpoint wrote`);
      const handle = await open(draft, bytes > 0 ? "r+" : "w");
      await handle.truncate(header.length + bytes);
      await writeAll(handle, header, 0);
      return new ResumableFile(path, handle, hash, header.length, bytes);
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
    if (this.bytes > 0) yield* createReadStream(`${this.path}.partial`, { start, end });
  }

  /** Makes what is written durable, so that a checkpoint may refer to it. */
  async mark(): Promise<FileMark> {
    await this.guarded(() => this.handle.sync());
    return { bytes: this.bytes, sha256: this.hash.copy().digest("hex") };
  }

  async finish(footer: Uint8Array): Promise<void> {
    await this.write(footer);
    await this.guarded(() => replaceWithDraft(this.handle, `${this.path}.partial`, this.path));
  }

  close(): Promise<void> {
    return this.handle.close();
  }

  private guarded(action: () => Promise<void>): Promise<void> {
    return onFile("BAD_FILE", `write ${this.path}`, action);
  }
}
