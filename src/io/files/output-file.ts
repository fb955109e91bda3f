import { constants } from "node:fs";
import { access, type FileHandle, open, realpath, rename, rm, stat } from "node:fs/promises";
import { dirname } from "node:path";
import type { ErrorCode } from "../../errors.js";
import type { Write } from "../format.js";
import { ifPresent, onFile } from "./file-errors.js";

/** One call of the system takes less than 2 GiB. */
export const MOST_BYTES_A_CALL: number = 2 ** 30;

let drafts = 0;

export async function writeAll(handle: FileHandle, bytes: Uint8Array, position: number | null = null): Promise<void> {
  for (let done = 0; done < bytes.length; ) {
    const length = Math.min(MOST_BYTES_A_CALL, bytes.length - done);
    done += (await handle.write(bytes, done, length, position === null ? null : position + done)).bytesWritten;
  }
}

/** Where a link leads, so that replacing a file keeps its links. */
export async function targetOf(path: string): Promise<string> {
  return (await ifPresent(realpath(path))) ?? path;
}

/** Puts a finished draft in the place of `path`, so that a crash leaves the old file or the new one. */
export async function replaceWithDraft(handle: FileHandle, draft: string, path: string): Promise<void> {
  const existing = await ifPresent(stat(path));
  if (existing) await handle.chmod(existing.mode);
  await handle.sync();
  await handle.close();
  await rename(draft, path);
  // Windows cannot open a folder.
  if (process.platform === "win32") return;
  const folder = await open(dirname(path));
  await folder.sync().finally(() => folder.close());
}

export interface WriteSettings {
  readonly code?: ErrorCode;
  /** The draft's ending, for a caller that holds a lock: a killed run then leaves nothing that piles up. */
  readonly draftEnding?: string;
}

/** Lets `produce` write a draft, which replaces `path` only if it succeeds. A device or a pipe is written directly. */
export async function writeWhole<Result>(
  path: string,
  produce: (write: Write) => Promise<Result>,
  { code = "BAD_FILE", draftEnding = `.${process.pid}-${drafts++}.partial` }: WriteSettings = {},
): Promise<Result> {
  const guarded = <T>(action: () => Promise<T>): Promise<T> => onFile(code, `write ${path}`, action);
  const existing = await guarded(() => ifPresent(stat(path)));
  if (existing) await guarded(() => access(path, constants.W_OK));
  const isDirect = existing !== undefined && !existing.isFile();
  const target = isDirect ? path : await guarded(() => targetOf(path));
  const draft = isDirect ? path : target + draftEnding;
  const handle = await guarded(() => open(draft, "w"));
  try {
    const result = await produce((bytes) => guarded(() => writeAll(handle, bytes)));
    if (!isDirect) await guarded(() => replaceWithDraft(handle, draft, target));
    return result;
  } finally {
    await handle.close();
    if (!isDirect) await rm(draft, { force: true });
  }
}
