// A file is written under another name and then renamed, so that a crash leaves the old file or the new one.
import { type FileHandle, open, rename, stat, unlink } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Write } from "../format.js";
import { bestEffort, causeOf, type Guard, ifPresent, systemCode } from "./file-errors.js";

/** The pauses between attempts to put a draft in place. A virus scanner holds a new file for a moment. */
const RETRY_MS = [50, 100, 200, 400, 800, 1600];

/** One call of the system takes less than 2 GiB. */
export const MOST_BYTES_A_CALL: number = 2 ** 30;

export async function writeAll(handle: FileHandle, bytes: Uint8Array, position: number | null = null): Promise<void> {
  for (let done = 0; done < bytes.length; ) {
    const length = Math.min(MOST_BYTES_A_CALL, bytes.length - done);
    done += (await handle.write(bytes, done, length, position === null ? null : position + done)).bytesWritten;
  }
}

/** An empty draft. What a killed run left is removed and not emptied, in case it is a link to another file. */
export async function createDraft(draft: string): Promise<FileHandle> {
  await ifPresent(unlink(draft));
  return open(draft, "wx");
}

async function retry(action: () => Promise<void>): Promise<void> {
  for (const pause of RETRY_MS) {
    try {
      return await action();
    } catch {
      await sleep(pause);
    }
  }
  return action();
}

async function copyMode(path: string, handle: FileHandle): Promise<void> {
  const existing = await ifPresent(stat(path));
  // Some disks give all files one mode, and refuse to set it.
  if (existing && existing.mode !== (await handle.stat()).mode) await handle.chmod(existing.mode);
}

/** Makes a rename durable. Windows, some network disks and a folder that cannot be read do not allow it. */
async function syncFolder(path: string): Promise<void> {
  const folder = await open(path);
  await folder.sync().finally(() => folder.close());
}

/** Closes a finished draft and puts it in the place of `path`. If that fails, the draft stays and the error names it. */
export async function replaceWithDraft(handle: FileHandle, draft: string, path: string): Promise<void> {
  let kept = "what reached the disk";
  try {
    // A failed sync is not tried again: the system may have dropped the data, and would then report success.
    await handle.sync();
    kept = "the whole result";
    await retry(() => copyMode(path, handle));
    await handle.close();
    await retry(() => rename(draft, path));
  } catch (cause) {
    await bestEffort(handle.close());
    if (systemCode(cause) === "ENOENT") throw cause;
    throw new Error(`${causeOf(cause)}; ${kept} is in ${draft}`, { cause });
  }
  await bestEffort(syncFolder(dirname(path)));
}

/** Lets `fill` write a new draft, which replaces `path` if it succeeds and is removed if it does not. */
export async function writeByDraft<Result>(
  draft: string,
  path: string,
  guarded: Guard,
  fill: (write: Write) => Promise<Result>,
): Promise<Result> {
  const handle = await guarded(() => createDraft(draft));
  const result = await fill((bytes) => guarded(() => writeAll(handle, bytes))).catch(async (error) => {
    await bestEffort(handle.close());
    await bestEffort(unlink(draft));
    throw error;
  });
  await guarded(() => replaceWithDraft(handle, draft, path));
  return result;
}
