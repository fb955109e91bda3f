// Whether cold pairs are those of a Beatty pair. A pair that leaves no slope rules that out.
import type { ColdBatches } from "../engines/stream.js";
import { NimberError } from "../errors.js";
import { SlopeInterval, type Slopes } from "./fit/slopes.js";

export type BeattyFit =
  | (Slopes & {
      readonly fits: true;
      /** How many pairs x < y were fitted. */
      readonly pairs: number;
    })
  | {
      readonly fits: false;
      readonly pairs: number;
      /** The cold position that rules a Beatty pair out; null when it is one that is missing. */
      readonly ruledOutBy: readonly [number, number] | null;
      readonly reason: string;
    };

/**
 * `batches` holds all cold positions of a two-heap game up to `to`. It is read once, and only as far as it fits.
 * `kind` is what messages call the positions.
 */
export async function fitCold(batches: ColdBatches, to: number, kind: "cold" | "listed" = "cold"): Promise<BeattyFit> {
  const slopes = new SlopeInterval();
  // Pairs with x < y, and their mirror images, are counted and fitted separately.
  let [pairs, mirrorImages, hasOrigin] = [0, 0, false];
  const ruledOut = (reason: string, ruledOutBy: [number, number] | null = null): BeattyFit => ({
    fits: false,
    pairs,
    ruledOutBy,
    reason,
  });

  for await (const batch of batches) {
    for (let at = 0; at < batch.length; at += 2) {
      const [x, y] = [batch[at], batch[at + 1]];
      if (x === 0 && y === 0) hasOrigin = true;
      else if (x === y || x === 0 || y === 0) {
        return ruledOut(`(${x},${y}) is ${kind}, but the terms of a Beatty pair are positive and differ`, [x, y]);
      } else if (x < y ? !slopes.fitPair(pairs + 1, x, y) : !slopes.fitPair(mirrorImages + 1, y, x)) {
        const place = x < y ? `pair ${pairs + 1}` : `the mirror image of pair ${mirrorImages + 1}`;
        return ruledOut(`no slope fits both (${x},${y}), as ${place}, and the ${kind} positions before it`, [x, y]);
      } else if (x < y) pairs++;
      else mirrorImages++;
    }
  }
  if (pairs !== mirrorImages) return ruledOut(`a ${kind} pair lacks its mirror image`);
  if (pairs === 0) throw new NimberError("BAD_OPTION", `there is no ${kind} pair up to ${to} to fit; raise --to`);
  if (!hasOrigin) return ruledOut(`(0,0) is not ${kind}`);
  // The next pair must lie past `to`.
  if (!slopes.narrow(to + 1, pairs + 1, 1, 0)) {
    return ruledOut(`every slope that fits pair ${pairs} and those before it needs one more pair up to ${to}`);
  }
  return { fits: true, pairs, ...slopes.describe() };
}
