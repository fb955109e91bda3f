// The first positions of an endless list. Nothing says how far they lie, so the box grows until it has them.
import { boxSize } from "../../engines/rows.js";
import { NimberError } from "../../errors.js";
import { tableHeaps } from "../../games/game.js";
import { extentOf, type LineRun } from "../line/line.js";
import type { Method } from "../provenance.js";
import { MAX_HEAP, type RangeRun } from "../run.js";
import { RowWatcher } from "./rows.js";
import { BYTES_PER_HELD_POSITION, openValue, type Selection, selected } from "./select.js";

/** The list may have ended, so the search stops once a box with this many times the cells has brought no new term. */
const PATIENCE = 256;
/** But not before it has this many cells; or the fewer, if the game has no move that can show a row to be whole. */
const LEAST_CELLS = { usual: 2 ** 22, withoutProof: 2 ** 12 };
/** The next side is that which the terms so far suggest, with a margin, within these multiples of the last. */
const GROWTH = { margin: 1.1, least: 1.25, most: 4 };
/** Each step costs at least a compilation, so the first is not tiny. */
const FIRST_SIDE = 16;

export interface Terms {
  /** The heaps of one position, then those of the next. */
  readonly heaps: number[];
  readonly method: Method;
  /** For a list in ascending order on two heaps. */
  readonly watcher?: RowWatcher;
}

/** As many of the first `count` positions as the box shows to be so. */
async function termsInBox(run: RangeRun, selection: Selection, count: number): Promise<Terms> {
  const width = tableHeaps(run.game);
  const source = openValue(run, selection.value);
  const watcher = width === 2 && selection.order === "rows" ? new RowWatcher(run) : undefined;
  const heaps: number[] = [];
  for await (const batch of selected(run, selection, watcher?.watch(source.batches) ?? source.batches)) {
    for (const heap of batch.subarray(0, width * count - heaps.length)) heaps.push(heap);
    // Only a whole box shows whether pairs are symmetric.
    if (heaps.length === width * count && !selection.pairs) break;
  }
  // The open row's positions in the box come before any that it has outside.
  while (watcher && heaps[heaps.length - 2] > watcher.firstOpenRow) heaps.length -= 2;
  return { heaps, method: source.method, watcher };
}

async function cellsOf(run: RangeRun): Promise<number> {
  if (!run.line) return boxSize(run.game, run.to) - run.from;
  return Math.max(run.to - run.from + 1, boxSize(run.line.base, (await extentOf(run as LineRun)).corner));
}

function shortfall({ game, to }: RangeRun, found: number, count: number, { watcher }: Terms): NimberError {
  const row = watcher?.firstOpenRow;
  const doubt = `nothing shows that the list of ${game.name} has no (${row},y) with y past ${to}`;
  const cause = watcher
    ? `${doubt}, so only ${found} of the first ${count} terms are known`
    : `the list of ${game.name} has only ${found} of ${count} terms up to ${to}, and may have no more`;
  return new NimberError("LIMIT", `${cause}; --to lists those in a range`);
}

/** From heap `start.from` on. */
export async function firstTerms(start: RangeRun, selection: Selection, count: number): Promise<Terms> {
  const { game, job, from, line } = start;
  const width = tableHeaps(game);
  if (BYTES_PER_HELD_POSITION * count > job.memory) {
    const most = Math.floor(job.memory / BYTES_PER_HELD_POSITION);
    throw job.outOfMemory(`--terms holds its list until the end, and has room for ${most}; --to streams a range`);
  }
  let best = { found: 0, cells: 1 };
  // A line may leave the heaps' range, so it is not followed further than it must be.
  for (let side = line ? Math.min(count, FIRST_SIDE) : FIRST_SIDE; ; ) {
    const run = { ...start, to: Math.min(MAX_HEAP, from + side - 1) };
    const terms = await termsInBox(run, selection, count);
    const found = terms.heaps.length / width;
    if (found === count) return terms;
    const cells = await cellsOf(run);
    if (found > best.found) best = { found, cells };
    const least = terms.watcher?.canClose === false ? LEAST_CELLS.withoutProof : LEAST_CELLS.usual;
    if (run.to === MAX_HEAP || cells >= Math.max(least, PATIENCE * best.cells))
      throw shortfall(run, found, count, terms);
    const suggested = cells > best.cells ? 2 : (GROWTH.margin * count) / found;
    side = Math.ceil(side * Math.min(GROWTH.most, Math.max(GROWTH.least, suggested)));
  }
}
