// Keeps a command from writing over a file that it reads. Either may be opened first, so both are noted here.
import { type BigIntStats, existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { NimberError } from "../../errors.js";

/** Ends the whole command, even where a file that cannot be read would only fail one row of a sweep. */
export class InputConflict extends NimberError {}

type Kind = "file" | "folder";

/** The files that this process will write, and what a message calls them. */
interface Output {
  readonly name: string;
  readonly paths: readonly string[];
}

const inputs = new Map<string, Kind>();
const outputs = new Set<Output>();

const statusOf = (path: string): BigIntStats | undefined =>
  existsSync(path) ? statSync(path, { bigint: true }) : undefined;

/** By inode, which sees through every kind of link. A terminal or a pipe may be both read and written. */
function requireApart({ name, paths }: Output, input: string, kind: Kind): void {
  for (const path of paths) {
    const written = statusOf(path)?.isFile() && statusOf(kind === "folder" ? dirname(path) : path);
    const read = written && statusOf(input);
    if (!written || !read || written.ino !== read.ino || written.dev !== read.dev) continue;
    const what = kind === "folder" ? `a file in ${input}` : input;
    throw new InputConflict("BAD_OPTION", `${name} would replace ${what}, which this command reads; name another file`);
  }
}

/** Call it before reading. A folder stands for each file in it. */
export function noteInput(path: string, kind: Kind = "file"): void {
  for (const output of outputs) requireApart(output, path, kind);
  inputs.set(path, kind);
}

/** Call it before writing. Returns what undoes it. */
export function noteOutput(output: Output): () => void {
  for (const [input, kind] of inputs) requireApart(output, input, kind);
  outputs.add(output);
  return () => outputs.delete(output);
}
