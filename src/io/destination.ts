import { badOption } from "../errors.js";
import type { Job } from "../runtime/job.js";
import type { Write } from "./format.js";

/** The path of a file, or a function that takes each chunk. */
export type Destination = string | ((chunk: Uint8Array) => unknown);

/** Writes a result. `isFile` says that nobody can read it until it is whole, as they can from a function or a pipe. */
export type Produce<Result> = (write: Write, isFile: boolean) => Promise<Result>;

export function checkDestination(out: Destination): void {
  if (!out || (typeof out !== "string" && typeof out !== "function")) throw badOption("--out must name a file");
}

/**
 * Lets `produce` write to `out`. A file is replaced only by a whole result. A function gets chunks that are its to
 * keep, and is waited for unless the job is cancelled.
 */
export async function writeTo<Result>(
  out: Destination,
  job: Job | undefined,
  produce: Produce<Result>,
): Promise<Result> {
  checkDestination(out);
  if (typeof out === "string") return (await import("#files")).writeWhole(out, produce);
  return produce(async (bytes) => {
    if (bytes.length === 0) return;
    const taken = out(bytes.slice());
    await (job ? job.waitFor(taken) : taken);
  }, false);
}
