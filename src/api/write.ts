import { boundsOf, RowCursor, requireEnd } from "../engines/rows.js";
import type { Values } from "../engines/stream.js";
import { badOption } from "../errors.js";
import { tableHeaps } from "../games/game.js";
import { checkDestination, writeTo } from "../io/destination.js";
import type { Checkpoint } from "../io/files/checkpoint.js";
import type { FileMark } from "../io/files/resumable-file.js";
import { type Encoder, NO_BYTES, type Write } from "../io/format.js";
import { type Format, formatOfPath, formatsWith, tableEncoder } from "../io/formats/index.js";
import { admit } from "../runtime/admission.js";
import { type CheckpointOptions, runSteps, subjectOf, withCheckpoint } from "../solve/checkpoints.js";
import { cornerValue } from "../solve/formulas.js";
import { type Provenance, provenance } from "../solve/provenance.js";
import { type RangeState, resumableState } from "../solve/resume.js";
import { withSource } from "../solve/rows.js";
import { type RangeRun, reportedTo } from "../solve/run.js";
import type { Source } from "../solve/source.js";
import { tableValue } from "../theory/periodic-values.js";
import {
  type Bound,
  type Count,
  type GameInput,
  type RecordOption,
  readChoice,
  readCount,
  readOnNotice,
  type SequenceOptions,
} from "./options.js";
import { startSequenceRun } from "./sequence-run.js";

export interface WriteOptions extends SequenceOptions<Bound> {
  /**
   * A file, which is replaced only by a whole result (Node only); or a function that takes each chunk, which is the
   * function's to keep. The run waits for a promise that it returns.
   */
  readonly out: string | ((chunk: Uint8Array) => unknown);
  /** By default, what the file's ending says, or else "text". */
  readonly format?: Format;
  /** Numbers a b-file's rows consecutively, from this. */
  readonly offset?: Count;
  /** Told why the OEIS would not take a b-file or a line of terms. That is written all the same. */
  readonly onNotice?: (notice: string) => void;
}

/** How to write, checked. */
export interface Output {
  readonly format: Format;
  readonly offset?: number;
  notice(text: string): void;
}

type TableState = RangeState & { readonly output: FileMark };

/** Keeps a chunk of text within the L2 cache. */
const ROWS_PER_CHUNK = 2 ** 15;

/** Leaves room to count the rows below 2^53. */
const MAX_OFFSET = 2 ** 52;

export const isForOeis = (format: Format): boolean => format === "bfile" || format === "oeis";

export function readOutput(kind: "table" | "cold", { out, format: asked, offset, onNotice }: WriteOptions): Output {
  checkDestination(out);
  const ofPath = typeof out === "string" ? formatOfPath(out, kind) : undefined;
  const format = readChoice(asked ?? ofPath ?? "text", "--format", formatsWith(kind));
  if (offset !== undefined && format !== "bfile")
    throw badOption(`--offset numbers a b-file's rows, and the format is ${format}`);
  const notice = readOnNotice(onNotice) ?? (() => {});
  const first = offset === undefined ? undefined : readCount(offset, "--offset", 0, MAX_OFFSET);
  return { format, offset: first, notice };
}

/** The OEIS takes the start of one endless sequence, with no gap in its index. */
function noticeMisfit(run: RangeRun, { format, offset, notice }: Output, rows: number): void {
  const { game, line, from, to } = run;
  const heaps = tableHeaps(game);
  if (heaps > 1 && isForOeis(format)) {
    const ways = heaps === 2 ? "--order antidiagonals, --order triangle or --along" : "--along";
    notice(`The rows of a box change with --to, so the OEIS would not take them as a sequence; give ${ways}.`);
  } else if (format === "bfile" && offset === undefined && !line?.order && game.valid && rows > 0) {
    const cursor = new RowCursor(game, to, from);
    const [first] = cursor.position;
    cursor.skip(rows - 1);
    if (cursor.position[0] - first < rows) return;
    notice(
      "The index skips the heaps that the game rules out, so the OEIS would not take it; --offset 1 numbers the rows.",
    );
  }
}

/** For the rest of the source. A range that is known to end in a value too large is refused before any is written. */
function encoderFor(run: RangeRun, output: Output, { start, position, end }: Source): Encoder<Values> {
  tableValue(cornerValue(run) ?? 0, run.to);
  noticeMisfit(run, output, end - start);
  const layout = { ...run, offset: output.offset, rowCount: end - start, written: position - start };
  return tableEncoder(output.format, layout);
}

/** False at the end of the source. */
async function writeNextBlock(source: Source, encoder: Encoder<Values>, write: Write): Promise<boolean> {
  const block = await source.next();
  if (!block) return false;
  for (let at = 0; at < block.length; at += ROWS_PER_CHUNK) {
    await write(encoder.encode(block.subarray(at, at + ROWS_PER_CHUNK)));
  }
  return true;
}

function writeOnce(run: RangeRun, output: Output, write: Write, isFile: boolean): Promise<Provenance> {
  return withSource(run, {}, async (source) => {
    if (isFile) requireEnd(run.game, boundsOf(run));
    const encoder = encoderFor(run, output, source);
    await write(encoder.header ?? NO_BYTES);
    while (await writeNextBlock(source, encoder, write));
    const result = provenance(run.game, source.method);
    await write(encoder.footer?.({ to: reportedTo(run), ...result }) ?? NO_BYTES);
    return result;
  });
}

async function writeResumably(
  run: RangeRun,
  output: Output,
  path: string,
  checkpoint: Checkpoint,
): Promise<Provenance> {
  const saved = await resumableState<TableState>(run, checkpoint);
  return withSource(run, { resume: saved?.source }, async (source) => {
    requireEnd(run.game, boundsOf(run));
    const encoder = encoderFor(run, output, source);
    const file = await (await import("#files")).ResumableFile.open(path, encoder.header ?? NO_BYTES, saved?.output);
    try {
      await runSteps(
        checkpoint,
        () => writeNextBlock(source, encoder, (bytes) => file.write(bytes)),
        async (): Promise<TableState> => ({ to: boundsOf(run), source: source.save(), output: await file.mark() }),
      );
      const result = provenance(run.game, source.method);
      await file.finish(encoder.footer?.({ to: reportedTo(run), ...result }) ?? NO_BYTES);
      return result;
    } finally {
      await file.close();
    }
  });
}

/** Streams a table to a file or a function, in bounded memory where the game allows. */
export async function writeTable(
  game: GameInput,
  options: WriteOptions & CheckpointOptions & RecordOption,
): Promise<Provenance> {
  const given = { ...options };
  const run = await startSequenceRun(game, options);
  const output = readOutput("table", given);
  const { format, offset } = output;
  const { out } = given;
  if (given.checkpoint !== undefined && typeof out !== "string") {
    throw badOption("a table with --checkpoint needs --out and a file of its own");
  }
  return admit(run.job, () =>
    withCheckpoint(
      given,
      () => subjectOf("table", run, [run.from, format, ...(offset === undefined ? [] : [{ offset }])]),
      (checkpoint) =>
        checkpoint
          ? writeResumably(run, output, out as string, checkpoint)
          : writeTo(out, run.job, (write, isFile) => writeOnce(run, output, write, isFile)),
    ),
  );
}
