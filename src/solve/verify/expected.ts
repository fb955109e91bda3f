// What a game is held against, gathered into arrays: each position's heaps, and then what is claimed of it.
import { type Bounds, boundsOf, cornerOf, ROWS_PER_YIELD } from "../../engines/rows.js";
import { NimberError } from "../../errors.js";
import { type Game, type Outcome, type Position, tableHeaps } from "../../games/game.js";
import { isValid } from "../../games/guard.js";
import { isCount } from "../../numbers/integers.js";
import { SOME_POSITIVE_VALUE } from "../../theory/comparison.js";
import type { Order } from "../line/orders.js";
import type { RangeRun } from "../run.js";
import { endlessPositions, positionsOfBox } from "./orders.js";

/** A position's heaps, then its value or its outcome. */
export type ExpectedRow = readonly (number | Outcome)[];
type Entry = ExpectedRow | number | Outcome;
/** Rows, or bare values; or cold positions, each a list of heaps or one heap. */
export type ExpectedRows = Iterable<Entry> | AsyncIterable<Entry>;

export type ExpectedList = ExpectedRows & {
  /** A file may say what range it lists. That is known once it has been read. */
  readonly range?: { readonly from?: number; readonly to?: Bounds };
  /** The same entries, many at a time, which spares an await for each. */
  entryBatches?(): AsyncIterable<Iterable<Entry>>;
};

export async function* firstEntries(entries: ExpectedRows, count: number): AsyncGenerator<Entry> {
  let given = 0;
  for await (const entry of entries) {
    yield entry;
    if (++given === count) return;
  }
}

function claimIn(said: unknown): number | undefined {
  if (isCount(said)) return said;
  return said === "P" ? 0 : said === "N" ? SOME_POSITIVE_VALUE : undefined;
}

function misfit(game: Game, entry: Entry, withValue: boolean): NimberError {
  const heaps = tableHeaps(game);
  const wanted = `${heaps} heap${heaps === 1 ? "" : "s"}${withValue ? " and a value" : ""}, as whole numbers from 0 up`;
  return new NimberError("BAD_FILE", `the row ${String(entry)} does not fit ${game.name}, which needs ${wanted}`);
}

/** A cell has 8 bytes, and the array doubles; the rest is for sorting. */
const BYTES_PER_CELL = 32;

/** A growing array, within the memory of the job. */
class Numbers {
  private cells: Float64Array = new Float64Array(1024);
  length: number = 0;

  constructor(private readonly run: RangeRun) {}

  /** `heap` is how far the list has come, for the message that says what would fit. */
  push(cell: number, heap: number): void {
    const { length } = this;
    if (length === this.cells.length) {
      this.run.job.requireRoom(
        "the list to compare",
        heap || 1,
        (last) => (BYTES_PER_CELL * length * last) / (heap || 1),
      );
      const larger = new Float64Array(2 * length);
      larger.set(this.cells);
      this.cells = larger;
    }
    this.cells[this.length++] = cell;
  }

  /** Empties it, and lends what it held. */
  take(): Float64Array {
    const held = this.cells.subarray(0, this.length);
    this.length = 0;
    return held;
  }
}

/** The largest size of each heap in what `gather` gave; -1 if that is empty. */
export function cornerOfCells(cells: Float64Array, heaps: number): number[] {
  const corner = new Array(heaps + 1).fill(-1);
  for (let at = 0; at < cells.length; at++) corner[at % (heaps + 1)] = Math.max(corner[at % (heaps + 1)], cells[at]);
  return corner.slice(0, heaps);
}

/**
 * The entries within the range of the run, in lent parts. Bare values get their positions from `order`. A cold position
 * claims 0, and all of those come in one part; other lists are cut where they would pass the memory limit. `shift` is
 * taken from each listed position.
 */
export async function* gather(
  run: RangeRun,
  entries: ExpectedList,
  order: Order | "cold",
  shift?: Position,
): AsyncGenerator<Float64Array> {
  const { game, job, from } = run;
  const corner = cornerOf(game, boundsOf(run));
  const heaps = tableHeaps(game);
  const mostCells = order === "cold" ? Number.POSITIVE_INFINITY : job.memory / BYTES_PER_CELL - heaps - 1;
  const [cells, waiting] = [new Numbers(run), new Numbers(run)];
  /** True once the part is full. */
  function add(listed: Position, claim: number): boolean {
    const position = shift ? listed.map((size, heap) => size - shift[heap]) : listed;
    if (position[0] < from || position.some((size, heap) => size < 0 || size > corner[heap])) return false;
    if (!isValid(game, position)) throw new NimberError("BAD_FILE", `${position} is not a position of ${game.name}`);
    for (const heap of position) cells.push(heap, position[0]);
    cells.push(claim, position[0]);
    return cells.length > mostCells;
  }

  const endless = order === "cold" ? undefined : endlessPositions(run, order);
  let wasBare: boolean | undefined;
  /** True once the part is full. */
  function addEntry(entry: Entry): boolean {
    const row: ExpectedRow = Array.isArray(entry) ? entry : [entry];
    const isBare = order !== "cold" && row !== entry;
    wasBare ??= isBare;
    const position = order === "cold" || isBare ? row : row.slice(0, -1);
    const claim = order === "cold" ? 0 : claimIn(row[row.length - 1]);
    const fits = isBare === wasBare && (isBare || (position.length === heaps && position.every(isCount)));
    if (!fits || claim === undefined) throw misfit(game, entry, order !== "cold");
    const known = isBare ? endless?.next().value : (position as number[]);
    if (!known) waiting.push(claim, from + waiting.length);
    return known !== undefined && add(known, claim);
  }

  const batches = entries.entryBatches?.();
  for await (const given of batches ?? entries) {
    if (job.shouldYield) await job.yield();
    for (const entry of (batches ? given : [given]) as Iterable<Entry>) if (addEntry(entry)) yield cells.take();
  }
  if (waiting.length > 0) {
    const positions = await positionsOfBox(run, waiting.length, entries.range?.to);
    const claims = waiting.take();
    for (let row = 0; row < claims.length; row++) {
      if (row % ROWS_PER_YIELD === 0 && job.shouldYield) await job.yield();
      if (add(positions.next().value, claims[row])) yield cells.take();
    }
  }
  if (cells.length > 0) yield cells.take();
}
