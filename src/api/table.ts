import { loadPlanner } from "#planner";
import { type Variant, variantOf } from "../engines/play.js";
import { boundsOf, ROWS_PER_YIELD, RowCursor } from "../engines/rows.js";
import type { Values } from "../engines/stream.js";
import { shownHeaps, shownPosition, subjectFields } from "../io/format.js";
import { admit } from "../runtime/admission.js";
import { type Provenance, provenance } from "../solve/provenance.js";
import { type RangeRun, reportedTo } from "../solve/run.js";
import type { Bound, Count, GameInput, RecordOption, ReportedBound, SequenceOptions } from "./options.js";
import { startSequenceRun } from "./sequence-run.js";

export interface Table<To = number> extends Provenance, Variant {
  readonly game: string;
  /** With a line, `heaps` is 1, and the line's n stands for the heap. */
  readonly along?: string;
  /** Present where the values come in another order than a table's. */
  readonly order?: "antidiagonals" | "triangle";
  readonly heaps: number;
  readonly from: number;
  readonly to: To;
  /**
   * Heaps `from` to `to`; with several heaps, the box in ascending order, last heap fastest. In misere play or with a block,
   * 0 for a cold position and 1 for any other.
   */
  readonly values: Values;
  /** Only for a game in which some positions are not valid: the heaps of each row, one row after another. */
  readonly positions?: Float64Array;
}

export interface Block extends Provenance {
  /** The heap of the first value; with several heaps, its row. */
  readonly from: number;
  readonly values: Values;
}

async function positionsOfRows(run: RangeRun, rows: number): Promise<Float64Array> {
  const { game, job, from } = run;
  const cursor = new RowCursor(game, boundsOf(run), from);
  const heaps = shownHeaps(run);
  const positions = new Float64Array(rows * heaps);
  for (let row = 0; row < rows; row++, cursor.advance()) {
    positions.set(shownPosition(run, cursor.position), row * heaps);
    if (row % ROWS_PER_YIELD === 0 && job.shouldYield) await job.yield();
  }
  return positions;
}

/** The values of a range, in one typed array of the narrowest type that holds them. */
export async function table<To extends Bound = Count>(
  game: GameInput,
  options: SequenceOptions<To> & RecordOption,
): Promise<Table<ReportedBound<To>>> {
  const run = await startSequenceRun(game, options);
  const { collect, withSource } = await loadPlanner();
  return admit(run.job, () =>
    withSource(run, {}, async (source) => {
      const values = await collect(run, source);
      const layout = {
        ...subjectFields(run),
        heaps: shownHeaps(run),
        from: run.from,
        to: reportedTo(run) as ReportedBound<To>,
        ...variantOf(run),
      };
      const holes = run.game.valid ? { positions: await positionsOfRows(run, values.length) } : {};
      return { ...layout, values, ...holes, ...provenance(run.game, source.method) };
    }),
  );
}

/** The same values in blocks, which are the caller's to keep. It computes only as fast as it is read. */
export async function* blocks(
  game: GameInput,
  options: SequenceOptions<Bound> & RecordOption,
): AsyncGenerator<Block, void> {
  const run = await startSequenceRun(game, options);
  const { openSource } = await loadPlanner();
  const source = await openSource(run);
  try {
    for (let values = await source.next(); values; values = await source.next()) {
      yield { from: source.position - values.length, values: values.slice(), ...provenance(run.game, source.method) };
    }
  } finally {
    source.close();
  }
}
