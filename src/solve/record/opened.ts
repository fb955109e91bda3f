// A record's index with a way to its files, and how another thread or machine comes by the same.
import { RecordFolder } from "#files";
import { isPlain, spellFlags } from "../../engines/play.js";
import { NimberError } from "../../errors.js";
import { tableHeaps } from "../../games/game.js";
import { parseGame } from "../../games/spec.js";
import { type FileName, filesOf, INDEX_NAME, parseIndex, type RecordIndex } from "../../io/record/format.js";
import type { FetchBlob } from "../../runtime/executor.js";
import type { Job } from "../../runtime/job.js";
import { contentsOf } from "../checkpoints.js";
import type { Engine, Run } from "../run.js";
import { type ReadFile, RecordReader } from "./reader.js";

/** All that a thread of this machine needs to read a record. */
export interface Address {
  readonly folder: string;
  readonly index: Uint8Array;
  /** Files that a run which is still adding to the record will soon replace. */
  readonly held: ReadonlyMap<FileName, Uint8Array>;
}

export interface OpenedRecord {
  readonly address: Address;
  readonly index: RecordIndex & { readonly sha256: string };
  readonly readFile: ReadFile;
}

export function openAddress(address: Address): OpenedRecord {
  const folder = RecordFolder.at(address.folder);
  const readFile: ReadFile = async (name) => address.held.get(name) ?? folder.readData(name);
  return { address, index: parseIndex(address.index), readFile };
}

/**
 * As it is at this moment, even if a run goes on adding to it: the files that its next save would remove are read now. That
 * of the period search is large, so only if it `isSearched`. Undefined if the folder has no record.
 */
export async function findRecord(path: string, isSearched: boolean = false): Promise<OpenedRecord | undefined> {
  const folder = RecordFolder.at(path);
  for (let index = await folder.readIndex(); index; ) {
    const { segments, period, sha256 } = parseIndex(index);
    const names = [...filesOf(segments[segments.length - 1]), ...(isSearched ? [period.search] : [])];
    const files = await Promise.all(names.map((name) => folder.readData(name)));
    const latest: Uint8Array | undefined = files.includes(undefined) ? await folder.readIndex() : undefined;
    if (latest && parseIndex(latest).sha256 !== sha256) {
      index = latest;
      continue;
    }
    const read = new Map(files.flatMap((bytes, at) => (bytes ? [[names[at], bytes]] : [])));
    // No other thread needs the search.
    const opened = openAddress({
      folder: path,
      index,
      held: new Map([...read].filter(([name]) => name !== period.search)),
    });
    return { ...opened, readFile: async (name) => read.get(name) ?? opened.readFile(name) };
  }
  return undefined;
}

export async function openRecord(path: string, isSearched: boolean = false): Promise<OpenedRecord> {
  const opened = await findRecord(path, isSearched);
  if (opened) return opened;
  throw new NimberError("BAD_FILE", `${path} is not a record: it has no ${INDEX_NAME}; \`nimber run\` makes one`);
}

/** A blob's name is the same hash as a file's, in base64url. */
export const blobReader =
  (fetchBlob: FetchBlob): ReadFile =>
  (name) =>
    fetchBlob(Buffer.from(name.slice(0, 64), "hex").toString("base64url"));

export function requireRecordable(run: Run): void {
  const { game } = run;
  const refusal = (cause: string): NimberError => new NimberError("UNSUPPORTED", `a record ${cause}`);
  if (tableHeaps(game) !== 1) throw refusal(`is for games on one heap, and ${game.name} has several`);
  if (game.valid) throw refusal(`needs a value at every heap, and ${game.name} rules some heaps out`);
  if (run.misere || !isPlain(run)) throw refusal(`holds Grundy values, and so does not go with${spellFlags(run)}`);
}

/** The record's game is text, and a name or a rule opens no file. */
function runOf({ game }: RecordIndex, engine: Engine, job: Job): Run {
  const run = { game: parseGame(game), isOwnGame: false, engine, misere: false, job };
  requireRecordable(run);
  return run;
}

export const readerOf = ({ index, readFile }: Omit<OpenedRecord, "address">, engine: Engine, job: Job): RecordReader =>
  new RecordReader(runOf(index, engine, job), index.segments, readFile);

export const isRecordOf = ({ index }: OpenedRecord, run: Run): boolean =>
  JSON.stringify(contentsOf(runOf(index, run.engine, run.job))) === JSON.stringify(contentsOf(run));

export const otherGame = ({ address, index }: OpenedRecord, { game }: Run): NimberError =>
  new NimberError(
    "BAD_FILE",
    `${address.folder} is a record of ${index.game}, not of ${game.name}; it is left as it is`,
  );
