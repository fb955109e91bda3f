// What `cold` lists beyond the cold positions of a box: those of another value, pairs, another order, or the first few.
import type { ColdBatches } from "../../engines/stream.js";
import { tableHeaps } from "../../games/game.js";
import { doubtsAbout, type Method, type Provenance, withNotes } from "../provenance.js";
import { type RangeRun, reportedTo } from "../run.js";
import type { Column } from "./column.js";
import { RowWatcher } from "./rows.js";
import { openValue, type Selection, selected } from "./select.js";
import { firstTerms } from "./terms.js";

export interface ListRequest extends Selection {
  /** With `terms`, its `to` means nothing. */
  readonly run: RangeRun;
  readonly terms?: number;
  /** The n of the first pair to list. */
  readonly first: number;
  readonly column?: Column;
}

export interface Listing {
  readonly batches: ColdBatches;
  /** Once the batches have ended. With `terms`, `to` is the largest heap that is listed. */
  summary(): Provenance & { readonly to: number | number[] };
}

const ASYMMETRY = "The positions are not their own mirror images, and those with x > y are left out.";
const POSITIONS_PER_BATCH = 2 ** 14;

/** Nothing starts before the first batch is asked for. */
export function openListing(request: ListRequest): Listing {
  const { run, terms, pairs, first, column } = request;
  const width = tableHeaps(run.game);
  const notes: string[] = [];
  let method: Method = "kernel";
  let to = reportedTo(run);

  async function* ofTerms(count: number): ColdBatches {
    const found = await firstTerms(run, request, first + count);
    const heaps = Float64Array.from(found.heaps).subarray(width * first);
    method = found.method;
    to = heaps.reduce((most, heap) => Math.max(most, heap));
    if (pairs && found.watcher?.lacksMirrorImages) notes.push(ASYMMETRY);
    for (let at = 0; at < heaps.length; at += width * POSITIONS_PER_BATCH) {
      yield heaps.subarray(at, at + width * POSITIONS_PER_BATCH);
      await run.job.yield();
    }
  }

  async function* ofBox(): ColdBatches {
    const source = openValue(run, request.value);
    if (pairs) yield* pairsInBox(source.batches);
    else yield* selected(run, request, source.batches);
    method = source.method;
  }

  /** A pair outside the box may come before one inside it, and then n no longer counts the endless list. */
  async function* pairsInBox(all: ColdBatches): ColdBatches {
    const watcher = new RowWatcher(run);
    // Where no row can be shown whole, an open row is no sign of a missing pair.
    const stopsAtDoubt = column !== undefined && watcher.canClose;
    let [count, certain] = [0, 0];
    for await (const batch of selected(run, request, watcher.watch(all))) {
      const before = count;
      for (let at = 0; at < batch.length; at += 2, count++) if (batch[at] <= watcher.firstOpenRow) certain++;
      yield batch.subarray(2 * Math.max(0, first - before), 2 * Math.max(0, (stopsAtDoubt ? certain : count) - before));
    }
    if (watcher.lacksMirrorImages) notes.push(ASYMMETRY);
    if (certain === count) return;
    const effect = stopsAtDoubt
      ? `the sequence stops before n = ${certain}`
      : `from n = ${certain} on, n counts only the pairs in the box`;
    notes.push(`A pair with a = ${watcher.firstOpenRow} may lie outside the box, so ${effect}.`);
  }

  return {
    batches: terms === undefined ? ofBox() : ofTerms(terms),
    summary: () => ({ to, method, ...withNotes([...doubtsAbout(run.game, method), ...notes]) }),
  };
}
