// The genus of each position of a range.
import { requirePlain } from "../engines/play.js";
import { boundsOf, boxSize, cornerOf, positionsInBox } from "../engines/rows.js";
import { factsOfError, NimberError } from "../errors.js";
import { coldIf, type Outcome, tableHeaps } from "../games/game.js";
import { isValid } from "../games/guard.js";
import { Budget } from "../theory/misere/budget.js";
import { Classifier, MOST_POSITIONS } from "../theory/misere/classifier.js";
import { type GenusClass, spellGenus } from "../theory/misere/genus.js";
import { refuseEndlessPlay } from "./endless.js";
import type { RangeRun } from "./run.js";

export interface GenusRow {
  readonly position: number[];
  /** The Grundy value of normal play. */
  readonly value: number;
  /** The mex of the options' misere values, and 1 where there is no move. It is 0 at the cold positions. */
  readonly misereValue: number;
  /** In misere play. */
  readonly outcome: Outcome;
  /** As in `4^146`: the value, and the misere values beside 0, 1, 2, ... Nim heaps of 2. The last two alternate. */
  readonly genus: string;
  readonly class: GenusClass;
}

/** Says how far the memory did reach. */
function withHeapThatFits(error: unknown, { game, job, from }: RangeRun, heap: number): unknown {
  const isMemory = error instanceof NimberError && factsOfError(error)?.kind === "memory";
  if (!isMemory || tableHeaps(game) > 1 || heap <= from) return error;
  return job.outOfMemory(`${error.message} at heap ${heap}; --to ${heap - 1} fits`, heap - 1);
}

/** In the order of a table. A range that is too large is refused by the call itself, before any row is asked for. */
export function genusRows(run: RangeRun): AsyncGenerator<GenusRow> {
  const { game, job, from } = run;
  requirePlain(run, "a genus");
  const bounds = boundsOf(run);
  const cells = boxSize(game, bounds);
  if (cells > MOST_POSITIONS) {
    throw new NimberError("LIMIT", `genus takes at most 2^22 positions, and ${game.name} has more up to ${bounds}`);
  }
  refuseEndlessPlay(game, cornerOf(game, bounds));
  const classifier = new Classifier(game, new Budget(job, `the genus of ${game.name}`));
  async function* rows(): AsyncGenerator<GenusRow> {
    let done = 0;
    for (const cell of positionsInBox({ ...game, valid: undefined }, bounds)) {
      if (job.shouldYield) await job.yield();
      job.report(done++, cells);
      if (cell[0] < from || !isValid(game, cell)) continue;
      const found = await classifier
        .classify(cell)
        .catch((error) => Promise.reject(withHeapThatFits(error, run, cell[0])));
      const { value, digits } = found.genus;
      const [misereValue] = digits;
      const outcome = coldIf(misereValue === 0);
      yield { position: [...cell], value, misereValue, outcome, genus: spellGenus(found.genus), class: found.class };
    }
    job.report(cells, cells);
  }
  return rows();
}
