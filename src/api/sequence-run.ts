import type { RangeRun, Run } from "../solve/run.js";
import { type Bound, type GameInput, type RecordOption, type SequenceOptions, startRun, withRange } from "./options.js";

/** `startRun` for the calls that can answer from a record, with a copy of the options. It reads those before it first waits. */
export async function startWithRecord<Options extends SequenceOptions<Bound> & RecordOption>(
  input: GameInput,
  options: Options,
  /** The call reads the record's period search. */
  isSearched: boolean = false,
): Promise<[Run, Options]> {
  const [run, given] = [
    startRun(input, options),
    { ...options, ...(Array.isArray(options?.to) && { to: [...options.to] }) },
  ];
  return given.record === undefined
    ? [run, given]
    : (await import("./record-option.js")).withRecord(run, given, isSearched);
}

/** For the calls that can read a table as one sequence. */
export async function startSequenceRun(
  input: GameInput,
  options: SequenceOptions<Bound> & RecordOption,
): Promise<RangeRun> {
  const [run, given] = await startWithRecord(input, options);
  if ((given.along ?? given.order ?? given.terms) === undefined) return withRange(run, given);
  return (await import("./sequence.js")).withSequence(run, given);
}
