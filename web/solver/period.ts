// The period of a one-heap game, in sentences.
import { period } from "../../src/api/period.js";
import { quotient } from "../../src/deferred.js";
import { factsOf } from "../../src/games/shapes/kinds.js";
import { parseGame } from "../../src/games/spec.js";
import { grouped } from "../../src/plot/drawing/text.js";
import type { PeriodReport } from "../../src/solve/period.js";
import { theoremOf } from "../../src/theory/misere/periodicity.js";
import type { Period } from "../../src/theory/period/index.js";
import type { Choice } from "../view.js";
import { readLargestHeap } from "./guide.js";

export interface FoundPeriod {
  readonly text: string;
  /** Only with a proof. */
  readonly period?: number;
}

/** Short tables often end before their proof does. A game with no theorem could take hours to get this far. */
const LEAST_PERIOD_SEARCH = 2 ** 16;
/** The search starts unasked, so it gives up on a quotient long before the command would. */
const QUOTIENT_LIMITS = { to: 1000, maxOrder: 500 };
const NO_THEOREM = "No theorem here can prove a period of this game.";

function sentenceFor(found: PeriodReport, misere: boolean): string {
  const spell = ({ period, preperiod, saltus }: Period): string =>
    [
      `period ${grouped(period)}`,
      ...(misere ? ["of the outcomes"] : []),
      ...(saltus ? [`with saltus ${grouped(saltus)}`] : []),
      `from heap ${grouped(preperiod)}`,
      ...(saltus ? [`(each period adds ${grouped(saltus)} to the values)`] : []),
    ].join(" ");
  if (found.proved && found.theorem === "automaton") return `Proved by automata: ${spell(found)}.`;
  if (found.proved) return `Proved: ${spell(found)}. The proof needs heaps up to ${grouped(found.checkedTo)}.`;
  return [
    `None proved up to heap ${grouped(found.checkedTo)}.`,
    ...(found.theorem ? [] : [NO_THEOREM]),
    ...(found.apparent ? [`Apparent, not proved: ${spell(found.apparent)}.`] : []),
  ].join(" ");
}

/** Where moves split a heap, the misere outcomes of single heaps prove nothing. */
async function findByQuotient(game: string): Promise<FoundPeriod> {
  if (!theoremOf(parseGame(game))) return { text: NO_THEOREM };
  const { period, preperiod, order, lastHeap } = await quotient(game, QUOTIENT_LIMITS);
  if (period === null || preperiod === null) {
    const reached = `Up to heap ${grouped(lastHeap)} the misère quotient has order ${grouped(order)}`;
    return { text: `None proved. ${reached}; the nimber command's quotient goes further.` };
  }
  const proved = `period ${grouped(period)} from heap ${grouped(preperiod)}, for a heap in any sum`;
  return { text: `Proved by the misère quotient, of order ${grouped(order)}: ${proved}.`, period };
}

export async function findPeriod({ game, to, misere }: Choice): Promise<FoundPeriod> {
  const { splits, theorem } = factsOf(parseGame(game));
  if (misere && splits) return findByQuotient(game);
  const least = theorem?.(misere) ? LEAST_PERIOD_SEARCH : 0;
  const found = await period(game, { to: Math.max(least, readLargestHeap(to)), misere, threads: 1 });
  return { text: sentenceFor(found, misere), period: found.proved ? found.period : undefined };
}
