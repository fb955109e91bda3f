import type { ColdBatches } from "../engines/stream.js";
import { tableHeaps } from "../games/game.js";
import type { RangeRun } from "../solve/run.js";
import { fitCold } from "../theory/fit.js";

const LEAST_PAIRS = 8;

/** Gives every batch to `take`, and on the same pass looks for a Beatty pair. Returns its lesser slope, if one fits. */
export async function readCold(
  { game, to, corner }: RangeRun,
  batches: ColdBatches,
  take: (batch: Float64Array) => void,
): Promise<string | undefined> {
  let isAllRead = false;
  async function* tapped(): AsyncGenerator<Float64Array> {
    for await (const batch of batches) {
      take(batch);
      yield batch;
    }
    isAllRead = true;
  }
  const all = tapped();
  // The fit leaves off at the first pair that fails. With no `return` to call, it cannot end the batches too.
  const lent: ColdBatches = { [Symbol.asyncIterator]: () => ({ next: () => all.next() }) };
  // Once it has read everything, it refuses a range that has no pair, which is still worth a picture.
  const unlessNoPair = (error: unknown): Promise<never> | undefined => (isAllRead ? undefined : Promise.reject(error));
  const fit = tableHeaps(game) === 2 && !corner ? await fitCold(lent, to).catch(unlessNoPair) : undefined;
  for await (const _ of all);
  return fit?.fits && fit.pairs >= LEAST_PAIRS ? fit.conjecture?.alpha : undefined;
}
