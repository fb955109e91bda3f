// Which file a path means, and the names that a run makes from it.
import { readlink, realpath, stat } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, sep } from "node:path";
import { badOption } from "../../errors.js";
import { ifPresent } from "./file-errors.js";
import { noteOutput } from "./inputs.js";

/** The draft of a file that one run holds. Any other draft has a random part before this ending. */
export const draftOf = (path: string): string => `${path}.partial`;

/** The number of this process's open file that a path without links stands for, as /dev/stdout's target does. */
export async function descriptorOf(path: string): Promise<number | undefined> {
  const isOpenFile = /\/fd\/\d+$/.test(path) && dirname(path) === (await ifPresent(realpath("/dev/fd")));
  return isOpenFile ? Number(basename(path)) : undefined;
}

/** The absolute path at the end of all links, so that replacing a file keeps them. The file need not exist yet. */
export async function targetOf(given: string): Promise<string> {
  // This fails on a circle of links.
  await ifPresent(stat(given));
  let path = given;
  while (!path.endsWith(sep)) {
    const folder = await realpath(dirname(path));
    path = join(folder, basename(path));
    // The name of one of this process's open files looks like a link, but the file behind it is not ours to replace.
    if ((await descriptorOf(path)) !== undefined) break;
    const link = await readlink(path).catch(() => undefined);
    if (link === undefined) break;
    // `join` would cancel a ".." against a name that may itself be a link.
    path = isAbsolute(link) ? link : folder + sep + link;
  }
  return path;
}

export type Role = "output" | "checkpoint" | "record";

/** What this process is writing. A command opens its output and its checkpoint in separate calls, in either order. */
const inUse = { output: new Set<string[]>(), checkpoint: new Set<string[]>(), record: new Set<string[]>() };

/**
 * Refuses an output and a checkpoint that are one file, or of which one is the other's draft, and either if it is an
 * input. Returns what undoes it.
 */
export function reserve(role: Role, target: string): () => void {
  const names = [target, draftOf(target)];
  const others = [...inUse[role === "output" ? "checkpoint" : "output"]].flat();
  const shared = names.find((name) => others.includes(name));
  if (shared) throw badOption(`--checkpoint and --out must be different files, and both would write ${shared}`);
  // A run reads the record that it adds to.
  const forget = role === "record" ? undefined : noteOutput({ name: `the ${role}`, paths: names });
  inUse[role].add(names);
  return () => {
    forget?.();
    inUse[role].delete(names);
  };
}
