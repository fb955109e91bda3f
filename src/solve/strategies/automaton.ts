// Answers past any table by a proof with automata: of a period that the game's shape has no theorem for, or of the
// positions of each small value. The prover is loaded only when one of these has its turn.
import { addsUp } from "../../engines/play.js";
import { errorWithFacts } from "../../errors.js";
import { tableHeaps } from "../../games/game.js";
import { factsOf } from "../../games/shapes/kinds.js";
import { LEAVES_THREE } from "../../games/shapes/splitting.js";
import type { ProvedSequence } from "../automaton/period.js";
import type { ProvedSets } from "../automaton/positions.js";
import type { PlannedRun } from "../automaton/sample.js";
import { bytesOfPeriod } from "../cache.js";
import { claimOfValue, largestBox, spellPosition } from "../positions.js";
import type { Run } from "../run.js";
import type { Approach, Planner, PositionSolver, PositionsQuestion, Strategy, StrategyFor } from "../strategy.js";
import { heapRangeFor, mayBePeriodic } from "./heap-solver.js";

export const MOST_SOLVED_HEAPS: number = 3;
/** Smaller tables cost less than a search for a proof that may fail. */
const LEAST_HEAP_OF_CODE = 2 ** 14;
const LEAST_HEAP_OF_RULE = 2 ** 22;
const LEAST_BOX = 2 ** 34;

/** Whether a period may be proved by automata where no theorem of the game's shape does it. */
export function mayNeedAutomata(run: Run): boolean {
  const game = run.line?.base ?? run.game;
  const { code, theorem } = factsOf(game);
  if (!addsUp(run) || (!run.line && tableHeaps(game) > 1)) return false;
  // A code that splits a heap in two at most has no saltus (Horrocks and Nowakowski).
  return code ? code.digits.some((digit) => digit & LEAVES_THREE) : !theorem && game.rule !== undefined;
}

/** A cache holds the values alone, since the moves come from a prover that belongs to one call. */
type Proved = Pick<ProvedSequence, "values"> & Partial<Pick<ProvedSequence, "movesTo">>;

async function provePeriod(run: PlannedRun, to: number, needsMoves: boolean): Promise<Proved | undefined> {
  const name = `period by automata ${to}`;
  const kept = run.cache?.recall<{ proved?: Proved }>(run, name);
  if (kept && !(kept.proved && needsMoves)) return kept.proved;
  const { openPeriodSearch } = await import("../automaton/period.js");
  const { proved, obstacle } = (await (await openPeriodSearch(run))?.run(to)) ?? {};
  // An obstacle may be a deadline, which the next call may meet.
  if (!obstacle)
    run.cache?.keep(run, name, { proved: proved && { values: proved.values } }, bytesOfPeriod(proved?.values));
  return proved;
}

/** Offered for heaps up to `last`. The proof may read heaps up to `to`. */
function byPeriod<Answer>(
  run: PlannedRun,
  last: number,
  to: number,
  answerBy: (proved: Proved) => Answer,
  needsMoves: boolean = false,
  /** A heap that only a period could reach, where the user has set no bound on the search for one. */
  unreached?: bigint,
): Strategy<Answer>[] {
  const { code, prefersSearch } = factsOf(run.game);
  const least = code ? LEAST_HEAP_OF_CODE : LEAST_HEAP_OF_RULE;
  if (run.engine !== "auto" || last <= least || !mayNeedAutomata(run)) return [];
  async function open(): Promise<Answer | undefined> {
    const proved = await provePeriod(run, to, needsMoves);
    const rise = !proved && code && unreached && (await (await import("../automaton/period.js")).findRise(run));
    if (rise) {
      const message = `heap ${spellPosition([unreached])} is too large to compute, and ${rise.cause}`;
      throw errorWithFacts("LIMIT", message, { kind: "no-period", checkedTo: rise.checkedTo });
    }
    return proved && answerBy(proved);
  }
  return [{ method: "period", cost: LEAST_HEAP_OF_CODE / 2, tier: prefersSearch ? "fallback" : "usual", open }];
}

function bySets(run: PlannedRun, { positions }: PositionsQuestion): StrategyFor<"positions">[] {
  const { game } = run;
  if (!("rule" in game) || run.pass || mayBePeriodic(run) || tableHeaps(game) > MOST_SOLVED_HEAPS) return [];
  if (factsOf(game).splits) return [];
  const method = "automaton";
  let sets: Promise<ProvedSets> | undefined;
  const offer = (tier: StrategyFor<"positions">["tier"]): StrategyFor<"positions"> => ({
    method,
    cost: LEAST_BOX,
    tier,
    async open(): Promise<PositionSolver> {
      sets ??= import("../automaton/positions.js").then(({ ProvedSets }) => new ProvedSets(run));
      const proved = await sets;
      return {
        method,
        isPartial: true,
        async evaluate(position, outcomeOnly) {
          const claim = await proved.evaluate(position, outcomeOnly);
          // An outcome without its value gives way to a table that can be computed.
          return outcomeOnly || claim?.value !== null || tier === "last resort" ? claim : undefined;
        },
        movesTo: (position, target) => proved.movesTo(position, target),
      };
    },
  });
  const goesFirst = largestBox(positions) > LEAST_BOX && !factsOf(game).prefersSearch;
  return [...(goesFirst ? [offer("usual")] : []), offer("fallback"), offer("last resort")];
}

export const byAutomaton = (plan: Planner): Approach => ({
  rows: (run, { resume }) =>
    resume || !factsOf(run.game).code
      ? []
      : byPeriod({ ...run, plan }, run.to, run.to, ({ values }) => ({ method: "period" as const, periodic: values })),

  positions(asked, question) {
    const run = { plan, ...asked };
    const { positions, to = Number.POSITIVE_INFINITY } = question;
    const fitsRule = positions.every(({ length }) => length === tableHeaps(run.game));
    if (run.engine !== "auto" || !fitsRule) return [];
    const solverOf = ({ values, movesTo }: Proved): PositionSolver => ({
      method: "period",
      evaluate: async ([heap], outcomeOnly) => claimOfValue(run, values.atBig(heap), outcomeOnly),
      async *movesTo([heap], target) {
        yield* movesTo?.(heap, target) ?? [];
        return movesTo !== undefined;
      },
    });
    const heaps = question.to === undefined ? heapRangeFor(run, question) : undefined;
    const unreached = heaps?.isTooLarge ? heaps.largest : undefined;
    // A formula that knows the outcomes answers at once, where a search for a proof might end in nothing better.
    return [
      ...byPeriod(run, largestBox(positions), to, solverOf, question.moves, unreached),
      ...bySets(run, question),
    ].map((offer) => ({
      ...offer,
      open: async () => (question.hasLastResort() ? undefined : offer.open()),
    }));
  },
});
