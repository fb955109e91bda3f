// Reads the option `record` of the calls that answer from one. It is loaded only if that is given.
import { loadPlanner } from "#planner";
import { badOption } from "../errors.js";
import { useRecord } from "../solve/record/approach.js";
import { isRecordOf, openRecord, otherGame, requireRecordable } from "../solve/record/opened.js";
import type { Run } from "../solve/run.js";
import { type Bound, type RecordOption, readCount, type SequenceOptions } from "./options.js";
import type { TypedPart } from "./typed-parts.js";

export function readFolder(given: unknown): string {
  if (typeof given === "string" && given !== "") return given.replace(/(?<=[\\/])record\.json$/, "");
  throw badOption("--record must name a folder");
}

/** The run that answers from the record, and the options with the record's end in place of a missing `to`. */
export async function withRecord<Options extends RecordOption & SequenceOptions<Bound>>(
  run: Run,
  options: Options,
  isSearched: boolean,
): Promise<[Run, Options]> {
  const folder = readFolder(options.record);
  if (options.along !== undefined) throw badOption("--record does not go with --along");
  await loadPlanner();
  requireRecordable(run);
  const opened = await openRecord(folder, isSearched);
  if (!isRecordOf(opened, run)) throw otherGame(opened, run);
  const hasEnd = (options.to ?? options.terms) !== undefined;
  if (!hasEnd && readCount(options.from ?? 0, "--from") > opened.index.to) {
    throw badOption(`--from ${options.from} is past the record, which ends at ${opened.index.to}; give --to as well`);
  }
  return [{ ...run, record: useRecord(run, opened, hasEnd) }, hasEnd ? options : { ...options, to: opened.index.to }];
}

/** The record serves the parts that are of its game, and there must be one. */
export async function partsWithRecord(parts: readonly TypedPart[], record: string): Promise<TypedPart[]> {
  const opened = await openRecord(readFolder(record));
  await loadPlanner();
  const runs = new Map<Run, Run>();
  for (const run of new Set(parts.map((part) => part.run).filter((run) => isRecordOf(opened, run)))) {
    requireRecordable(run);
    runs.set(run, { ...run, record: useRecord(run, opened, true) });
  }
  if (runs.size === 0) throw otherGame(opened, parts[0].run);
  return parts.map((part) => ({ ...part, run: runs.get(part.run) ?? part.run }));
}

export const gameOfRecord = async (record: string): Promise<string> =>
  (await openRecord(readFolder(record))).index.game;
