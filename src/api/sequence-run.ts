import type { RangeRun } from "../solve/run.js";
import { type Bound, type GameInput, type SequenceOptions, startRun, withRange } from "./options.js";

/** For the calls that can read a table as one sequence. It reads the options before it first waits. */
export async function startSequenceRun(input: GameInput, options: SequenceOptions<Bound>): Promise<RangeRun> {
  const [run, given] = [startRun(input, options), { ...options }];
  if ((given.along ?? given.order ?? given.terms) === undefined) return withRange(run, given);
  return (await import("./sequence.js")).withSequence(run, given);
}
