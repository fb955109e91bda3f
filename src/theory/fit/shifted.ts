// Whether all but the first pairs are (floor(n*alpha) + shift, floor(n*beta) + shift). One shift serves both terms,
// since with two different ones the sequences would neither avoid each other nor cover the integers (Skolem).
import type { Job } from "../../runtime/job.js";
import { SlopeInterval, type Slopes } from "./slopes.js";

/** The positions (a,b) of a box with a <= b, in ascending order. */
export interface Pairs {
  readonly a: readonly number[];
  readonly b: readonly number[];
}

export interface ShiftedFit extends Slopes {
  /** The largest heap of the box that was fitted. */
  readonly to: number;
  readonly shift: number;
  /** The formula gives a pair for each n from `first` to `last`. */
  readonly first: number;
  readonly last: number;
  /** All the other pairs. They come before those of the formula. */
  readonly exceptions: [number, number][];
}

/** The formula must give at least this many pairs, and this share of all. Few pairs fit many formulas. */
const LEAST_PAIRS = 12;
const LEAST_SHARE = 0.75;
/** Bounds the shift, and how far n may differ from a pair's place. So does the square root of the number of pairs. */
const MOST_SHIFT = 100;

interface Attempt {
  readonly shift: number;
  /** The pair in place i has n = i + lag. */
  readonly lag: number;
}

/** Fits the pairs from the last backwards. `start` is the place of the earliest one that fits, at most `latest`. */
function fitTail(
  { a, b }: Pairs,
  to: number,
  { shift, lag }: Attempt,
  latest: number,
): { start: number; slopes: SlopeInterval } | undefined {
  const slopes = new SlopeInterval();
  function fits(place: number): boolean {
    const [n, { low, high }] = [place + lag, slopes];
    if (n <= 0) return n === 0 && a[place] === shift && b[place] === shift;
    if (slopes.fitPair(n, a[place] - shift, b[place] - shift)) return true;
    [slopes.low, slopes.high] = [low, high];
    return false;
  }
  // Two pairs far apart rule out most attempts at once. The pair after the last must lie outside the box.
  if (!fits(latest) || !fits(a.length - 1) || !slopes.narrow(to + 1 - shift, a.length + lag, 1, 0)) return undefined;
  let start = a.length;
  while (start > 0 && fits(start - 1)) start--;
  return start <= latest ? { start, slopes } : undefined;
}

/** The formula with the fewest exceptions, and of those the one with the least shift. `pairs` are all those up to `to`. */
export async function fitShifted(pairs: Pairs, to: number, job: Job): Promise<ShiftedFit | null> {
  const count = pairs.a.length;
  const most = Math.min(MOST_SHIFT, Math.floor(Math.sqrt(count)));
  const nearestFirst = Array.from({ length: 2 * most + 1 }, (_, at) => (at % 2 === 0 ? 0 - at / 2 : (at + 1) / 2));
  let latest = count - Math.max(LEAST_PAIRS, Math.ceil(LEAST_SHARE * count));
  let best: (Attempt & { start: number; slopes: SlopeInterval }) | undefined;
  for (const shift of nearestFirst) {
    for (const lag of nearestFirst) {
      const tail = latest >= 0 && fitTail(pairs, to, { shift, lag }, latest);
      if (tail) [best, latest] = [{ shift, lag, ...tail }, tail.start - 1];
      if (job.shouldYield) await job.yield();
    }
  }
  if (!best) return null;
  const { shift, lag, start, slopes } = best;
  const exceptions = pairs.a.slice(0, start).map((a, place): [number, number] => [a, pairs.b[place]]);
  return { to, shift, first: start + lag, last: count - 1 + lag, exceptions, ...slopes.describe() };
}
