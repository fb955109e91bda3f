// A lock that a SIGKILL or a reboot frees at once, which the libraries that judge a lock by its age cannot do.
// Each run leaves an empty claim, PATH.lock-HOST-PID-BIRTH-NONCE, and then looks for others: of two runs, at least one
// sees the other's.
import { createHash, randomBytes } from "node:crypto";
import { readdir, readFile, rm, stat, utimes, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { basename, dirname, join } from "node:path";
import { NimberError } from "../../errors.js";
import { ifPresent, systemCode } from "./file-errors.js";

/** A process on another machine cannot be asked, so its claim lives while it is touched. */
const TOUCH_MS = 10_000;
const STALE_MS = 60_000;
const UNKNOWN_BIRTH = "0";

const shortHash = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 8);

/** On Linux, what tells a process from a later one with its number. A zombie has none. */
async function birthOf(pid: number): Promise<string> {
  try {
    const status = await readFile(`/proc/${pid}/stat`, "utf8");
    const fields = status.slice(status.lastIndexOf(")") + 2).split(" ");
    const boot = await readFile("/proc/sys/kernel/random/boot_id", "utf8");
    return fields[0] === "Z" ? "" : shortHash(boot + fields[19]);
  } catch {
    return UNKNOWN_BIRTH;
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return systemCode(error) === "EPERM";
  }
}

async function isLive(claim: string, [host, pid, birth]: string[]): Promise<boolean> {
  if (host === shortHash(hostname())) {
    if (!isRunning(Number(pid))) return false;
    const actual = await birthOf(Number(pid));
    if (actual !== UNKNOWN_BIRTH) return actual === birth;
  }
  return Date.now() - ((await ifPresent(stat(claim)))?.mtimeMs ?? 0) < STALE_MS;
}

/** Takes the lock of `path`, and returns what frees it. */
export async function lock(path: string): Promise<() => Promise<void>> {
  const prefix = `${basename(path)}.lock-`;
  const identity = [shortHash(hostname()), process.pid, await birthOf(process.pid), randomBytes(4).toString("hex")];
  const own = join(dirname(path), prefix + identity.join("-"));
  await writeFile(own, "");
  const toucher = setInterval(() => utimes(own, new Date(), new Date()).catch(() => {}), TOUCH_MS).unref();
  const unlock = async (): Promise<void> => {
    clearInterval(toucher);
    await rm(own, { force: true });
  };
  try {
    for (const name of await readdir(dirname(path))) {
      const [claim, parts] = [join(dirname(path), name), name.slice(prefix.length).split("-")];
      if (!name.startsWith(prefix) || parts.length !== identity.length || claim === own) continue;
      if (await isLive(claim, parts)) {
        throw new NimberError("CHECKPOINT", `the checkpoint ${path} is in use by another run (process ${parts[1]})`);
      }
      await rm(claim, { force: true });
    }
  } catch (error) {
    await unlock();
    throw error;
  }
  return unlock;
}
