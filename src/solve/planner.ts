// The one place that chooses how to answer. Each approach says what it can do for a question and at what cost; a call
// takes the strategies in the order given here, and chooses nothing itself.
import { shapeFinder } from "#shape-finder";
import { findShape } from "../games/rule/find-shape.js";
import type { Run } from "./run.js";
import { byAutomaton } from "./strategies/automaton.js";
import { coldFromRows } from "./strategies/cold-from-rows.js";
import { byEngine } from "./strategies/engine.js";
import { byFormula } from "./strategies/formula.js";
import { byLine } from "./strategies/line.js";
import { byPeriod } from "./strategies/period.js";
import { byQuotient } from "./strategies/quotient.js";
import { bySearch } from "./strategies/search.js";
import { type Approach, type Asked, type Questions, type Strategy, type StrategyFor, TIERS } from "./strategy.js";

// Whatever can plan can also find a rule's shape. In a browser, nothing else can.
shapeFinder.find = findShape;

const byZeroes: Approach = { cold: (run) => [coldFromRows(run, (settings) => plan("rows", run, settings))] };

const byAutomata = byAutomaton(planOnDemand);

/** Of two strategies that cost the same, the one from earlier in this list goes first. */
const APPROACHES: readonly Approach[] = [byPeriod, byQuotient, byAutomata, byEngine, byFormula, bySearch, byZeroes];
/** The game of a line has no moves and no shape of its own. */
const LINE_APPROACHES: readonly Approach[] = [byLine, byZeroes];

function approachesFor({ line, record }: Partial<Run>): readonly Approach[] {
  if (line) return LINE_APPROACHES;
  // A record stands in for the engine, and for the search for a period that it has made already.
  return record ? [record.approach, byAutomata, byFormula, byZeroes] : APPROACHES;
}

const tierOf = ({ tier = "usual" }: Strategy<unknown>): number => TIERS.indexOf(tier);

/** The strategies for a question: tier by tier, and within a tier the cheapest first. Planning computes nothing. */
export function plan<Question extends keyof Questions>(
  question: Question,
  ...asked: Asked<Question>
): StrategyFor<Question>[] {
  const [subject] = asked;
  const approaches = "game" in subject ? approachesFor(subject) : APPROACHES;
  const offered: StrategyFor<Question>[] = [];
  for (const approach of approaches) offered.push(...(approach[question]?.(...asked) ?? []));
  // Costs may be Infinity, which cannot be subtracted.
  return offered.sort((a, b) => tierOf(a) - tierOf(b) || Number(a.cost > b.cost) - Number(a.cost < b.cost));
}

const isFreeFormula = ({ method, cost, tier = "usual" }: Strategy<unknown>): boolean =>
  method === "formula" && cost === 0 && tier === "usual";

/** At the top level, since V8 makes a new prototype and hidden class for each generator that is a closure. */
function* oneThenOther<Item>(first: Iterable<Item>, rest: () => Iterable<Item>): Generator<Item> {
  yield* first;
  yield* rest();
}

/**
 * The same plan, but a formula that costs nothing has its turn before the other approaches are asked. They read the game's
 * shape, and finding that in a rule takes longer than the formula does.
 */
export function planOnDemand<Question extends "rows" | "cold" | "positions">(
  question: Question,
  ...asked: Asked<Question>
): Iterable<StrategyFor<Question>> {
  const free = (byFormula[question]?.(...asked) ?? []).filter(isFreeFormula);
  let others: StrategyFor<Question>[] | undefined;
  const planOthers = (): StrategyFor<Question>[] =>
    (others ??= plan(question, ...asked).filter((strategy) => !isFreeFormula(strategy)));
  return { [Symbol.iterator]: () => oneThenOther(free, planOthers) };
}
