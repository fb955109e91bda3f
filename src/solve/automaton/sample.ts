// The data from which an automaton is guessed.

import { describeBytes } from "../../errors.js";
import { tableHeaps } from "../../games/game.js";
import { BYTES_PER_LETTER } from "../../theory/guess/automaton.js";
import type { Sample } from "../../theory/guess/sample.js";
import type { RangeRun, Run } from "../run.js";
import { Source } from "../source.js";
import { positionsOfValue } from "../strategies/cold-from-rows.js";
import { firstAnswer, type Planner } from "../strategy.js";

/** The planner offers proofs by automata, so they cannot import it to ask for their data, and find it here. */
export type PlannedRun = Run & { readonly plan: Planner };

export const openRows = ({ plan }: PlannedRun, range: RangeRun): Promise<Source> =>
  Source.open(range, plan("rows", range, {}), {});

/** The positions of one value, or the cold ones for value 0, with no heap above `to`. */
export async function sampleOf(run: PlannedRun, value: number, to: number): Promise<Sample> {
  const { game, job } = run;
  const heaps = tableHeaps(game);
  // A formula that is not proved would only be guessed back.
  const engine = run.engine === "auto" && game.formula && game.formula.status !== "proved" ? "wasm" : run.engine;
  const range: RangeRun = { ...run, engine, from: 0, to, job: job.with({ onProgress: undefined }) };
  const members: number[] = [];
  function add(sizes: Iterable<number>): void {
    for (const size of sizes) members.push(size);
    if ((members.length / heaps) * Math.log2(to + 2) * BYTES_PER_LETTER <= Math.min(job.memory, 2 ** 30)) return;
    throw job.outOfMemory(`the data up to heap ${to} are too many to guess from in ${describeBytes(job.memory)}`);
  }
  if (value === 0) {
    for await (const batch of (await firstAnswer(run.plan("cold", range))).batches) add(batch);
  } else {
    await (await openRows(run, range)).use(async (source) => {
      for await (const batch of positionsOfValue(range, source, value)) add(batch);
    });
  }
  return { heaps, to, members: Float64Array.from(members) };
}
