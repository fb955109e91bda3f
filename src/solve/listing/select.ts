// The positions of a box that a list has: the cold ones or those of another value, all of them or one of each pair.
import { type ColdBatches, keepingCold } from "../../engines/stream.js";
import { openCold } from "../cold.js";
import type { Order } from "../line/orders.js";
import { planOnDemand } from "../planner.js";
import type { RangeRun } from "../run.js";
import { Source } from "../source.js";
import { positionsOfValue } from "../strategies/cold-from-rows.js";
import type { ColdSource } from "../strategy.js";

/** Which positions are listed, and in what order. */
export interface Selection {
  /** 0 for the cold positions. */
  readonly value: number;
  /** Only (a,b) with a <= b. */
  readonly pairs: boolean;
  readonly order: Order;
}

/** A position, its place in the order, and room for the lists to grow and be sorted. */
export const BYTES_PER_HELD_POSITION: number = 64;

/** Like `openCold`, it starts nothing before the first batch is asked for. */
export function openValue(run: RangeRun, value: number): ColdSource {
  if (value === 0) return openCold(run);
  let source: Source | undefined;
  async function* batches(): ColdBatches {
    source = await Source.open(run, planOnDemand("rows", run, {}), {});
    try {
      yield* positionsOfValue(run, source, value);
    } finally {
      source.close();
    }
  }
  return {
    batches: batches(),
    get method() {
      return source?.method ?? "kernel";
    },
  };
}

async function* byAntidiagonals({ job, to }: RangeRun, batches: ColdBatches): ColdBatches {
  const [xs, sums]: number[][] = [[], []];
  for await (const batch of batches) {
    for (let at = 0; at < batch.length; at += 2) {
      if (batch[at] + batch[at + 1] > to) continue;
      xs.push(batch[at]);
      sums.push(batch[at] + batch[at + 1]);
    }
    const reached = xs.at(-1) || 1;
    job.requireRoom(
      "a list by antidiagonals",
      reached,
      (last) => (BYTES_PER_HELD_POSITION * xs.length * last) / reached,
    );
  }
  const places = Array.from(xs.keys()).sort((a, b) => sums[a] - sums[b] || xs[a] - xs[b]);
  yield Float64Array.from(places.flatMap((place) => [xs[place], sums[place] - xs[place]]));
}

/** `batches` are those of `openValue`, and are written into. */
export function selected(run: RangeRun, { pairs, order }: Selection, batches: ColdBatches): ColdBatches {
  if (pairs) return keepingCold(batches, 2, ([x, y]) => x <= y);
  if (order === "triangle") return keepingCold(batches, 2, ([x, y]) => y <= x);
  return order === "antidiagonals" ? byAntidiagonals(run, batches) : batches;
}
