// A lock that a SIGKILL or a reboot frees at once, which the libraries that judge a lock by its age cannot do.
// Each run leaves an empty claim, PATH.lock-HOST-PID-BIRTH-NONCE, and then looks for others: of two runs, at least one
// sees the other's. Other releases read these names, so their four parts must stay.
import { createHash, randomBytes } from "node:crypto";
import { constants } from "node:fs";
import { access, mkdir, readdir, readFile, readlink, rm, rmdir, stat, utimes, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { basename, dirname, join } from "node:path";
import { NimberError } from "../../errors.js";
import { bestEffort, ifPresent, systemCode } from "./file-errors.js";
import { type Role, reserve } from "./paths.js";

/** A process on another machine or in another container cannot be asked, so its claim lives while it is touched. */
const TOUCH_MS = 10_000;
const STALE_MS = 60_000;
const UNKNOWN_BIRTH = "0";
/** Linux gives this fixed number to the PID namespace that it boots with. */
const FIRST_NAMESPACE = "pid:[4026531836]";

const CLAIM_ENDING = /\.lock-(\w+)-(\w+)-(\w+)-\w+$/;

const shortHash = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 8);

/** Names the processes that share this one's numbering. A container may have its machine's host name. */
async function thisHost(): Promise<string> {
  const namespace = await readlink("/proc/self/ns/pid").catch(() => FIRST_NAMESPACE);
  return shortHash(hostname() + (namespace === FIRST_NAMESPACE ? "" : namespace));
}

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

/** Who holds a claim, in a message's words; undefined if it is void. */
async function holderOf([host, pid, birth]: string[], touchedAt: number): Promise<string | undefined> {
  const isHere = host === (await thisHost());
  const actual = await birthOf(Number(pid));
  if (isHere && !isRunning(Number(pid))) return undefined;
  if (actual !== UNKNOWN_BIRTH && actual === birth) return `process ${pid}`;
  if (actual !== UNKNOWN_BIRTH && isHere) return undefined;
  const secondsLeft = Math.ceil((touchedAt + STALE_MS - Date.now()) / 1000);
  if (secondsLeft <= 0) return undefined;
  const where = isHere ? "" : " of another machine or container";
  return `process ${pid}${where}; if that has ended, try again in ${secondsLeft} s`;
}

/** Claims lie beside their file. Where that folder cannot be listed, they get one of their own. */
function claimsFolder(path: string): Promise<string> {
  return access(dirname(path), constants.R_OK).then(
    () => dirname(path),
    () => `${path}.locks`,
  );
}

/** Refuses a file on which there is a live claim other than `own`, and clears away the void ones. */
export async function requireFree(role: Role, path: string, own?: string): Promise<void> {
  const folder = await claimsFolder(path);
  for (const entry of (await ifPresent(readdir(folder))) ?? []) {
    const [claim, parts] = [join(folder, entry), CLAIM_ENDING.exec(entry)];
    if (!parts || entry.slice(0, parts.index) !== basename(path) || claim === own) continue;
    const status = await ifPresent(stat(claim));
    // A file with contents only looks like a claim.
    if (status?.size !== 0) continue;
    const holder = await holderOf(parts.slice(1), status.mtimeMs);
    const code = role === "checkpoint" ? "CHECKPOINT" : "BAD_FILE";
    if (holder) throw new NimberError(code, `the ${role} ${path} is in use by another run (${holder})`);
    await bestEffort(rm(claim));
  }
}

/** Takes the lock of a file, and returns what frees it. */
export async function lock(role: Role, path: string): Promise<() => Promise<void>> {
  const folder = await claimsFolder(path);
  const hasOwnFolder = folder !== dirname(path);
  const identity = [await thisHost(), process.pid, await birthOf(process.pid), randomBytes(4).toString("hex")];
  const own = join(folder, `${basename(path)}.lock-${identity.join("-")}`);
  const release = reserve(role, path);
  const toucher = setInterval(() => bestEffort(utimes(own, new Date(), new Date())), TOUCH_MS).unref();
  const unlock = async (): Promise<void> => {
    release();
    clearInterval(toucher);
    await bestEffort(rm(own));
    if (hasOwnFolder) await bestEffort(rmdir(folder));
  };
  try {
    if (hasOwnFolder) await mkdir(folder, { recursive: true });
    await writeFile(own, "");
    await requireFree(role, path, own);
  } catch (error) {
    await unlock();
    throw error;
  }
  return unlock;
}
