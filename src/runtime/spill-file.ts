import { accessSync, closeSync, constants, openSync, readSync, unlinkSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { messageOf, NimberError } from "../errors.js";
import type { SpillFile } from "./platform.js";

/** Meant for large files, and on a disk even where /tmp is in memory. */
const LARGE_FILES = "/var/tmp";

/** A folder that the user or the system has chosen stands. */
function spillFolder(): string {
  if (process.env.TMPDIR || tmpdir() !== "/tmp") return tmpdir();
  try {
    accessSync(LARGE_FILES, constants.W_OK);
    return LARGE_FILES;
  } catch {
    return tmpdir();
  }
}

function inFolder<Result>(folder: string, action: () => Result): Result {
  try {
    return action();
  } catch (cause) {
    const problem = `older values cannot be kept in ${folder} (${messageOf(cause)})`;
    throw new NimberError("LIMIT", `${problem}; set TMPDIR to a folder with room`, { cause });
  }
}

/** Unlinked at once, so that even a killed process leaves nothing behind. */
export function openSpillFile(): SpillFile {
  const folder = spillFolder();
  const onDisk = <Result>(action: () => Result): Result => inFolder(folder, action);
  const path = join(folder, `nimber-${crypto.randomUUID()}`);
  const file = onDisk(() => openSync(path, "wx+", 0o600));
  onDisk(() => unlinkSync(path));
  const transfer = (move: typeof readSync, bytes: Uint8Array, position: number): void => {
    for (let done = 0; done < bytes.length; ) {
      const moved = move(file, bytes, done, bytes.length - done, position + done);
      if (moved === 0) throw new Error("the file is shorter than it was");
      done += moved;
    }
  };
  return {
    write: (bytes, position) => onDisk(() => transfer(writeSync as typeof readSync, bytes, position)),
    read: (bytes, position) => onDisk(() => transfer(readSync, bytes, position)),
    close: () => closeSync(file),
  };
}
