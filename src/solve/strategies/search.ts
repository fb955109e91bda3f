// Answers by following a game's rules from position to position. It serves any game, and costs the most.
import type { Component } from "../../engines/graph/index.js";
import { addsUp, hasValues, isPlain } from "../../engines/play.js";
import { SEARCH_STEPS } from "../../engines/registry.js";
import { boxSize } from "../../engines/rows.js";
import { isLimit } from "../../errors.js";
import { type BigPosition, type Game, partsOf, tableHeaps } from "../../games/game.js";
import { factsOf } from "../../games/shapes/kinds.js";
import { refuseEndlessPlay } from "../endless.js";
import { claimOfValue, isSafe, largestBox, listOptions, partsAfter, safePosition, toBig } from "../positions.js";
import type { Method } from "../provenance.js";
import type { Run } from "../run.js";
import type {
  Approach,
  Part,
  PositionSolver,
  PositionsQuestion,
  StrategyFor,
  SumMove,
  SumSolver,
} from "../strategy.js";
import { tableServes } from "./heap-solver.js";
import { openSearcher, sumOfValues } from "./searcher.js";

/**
 * The plain options to examine before a formula stands in: a few seconds' worth where the search is likely to end, and
 * few where it is not. They are counted, not timed, so that the answer is the same on every machine.
 */
const EFFORT = { inModestBox: 200_000_000, usual: 10_000_000, withVastHeap: 200_000 };
const MODEST_BOX = 2 ** 21;
/**
 * A search that is tried before a table examines one option for this many of its cells, and at most TRIAL_EFFORT, so that
 * a failure adds little. A box that leaves it fewer than LEAST_TRIAL_EFFORT is filled at once.
 */
const CELLS_PER_TRIED_OPTION = 64;
const TRIAL_EFFORT = { briefly: 2 ** 18, "at length": 2 ** 23 };
const LEAST_TRIAL_EFFORT = 2 ** 12;
/** With `reaches`, a position costs a few calls of that function, and not a list of its options. */
const STEPS_WITH_REACHES = 100;

function effortBeforeLastResort(game: Game, positions: readonly BigPosition[]): number {
  // The numbers of a poset's position are not sizes, and say nothing of its search.
  if (game.heaps === "any") return EFFORT.usual;
  if (largestBox(positions) <= MODEST_BOX) return EFFORT.inModestBox;
  return positions.flat().some((heap) => heap > EFFORT.usual) ? EFFORT.withVastHeap : EFFORT.usual;
}

async function openSolver(
  run: Run,
  question: PositionsQuestion,
  method: Method,
  most?: number,
): Promise<PositionSolver> {
  const { game } = run;
  for (const position of question.positions) refuseEndlessPlay(game, position.map(Number));
  const effort = Math.floor(effortBeforeLastResort(game, question.positions) / (game.optionCost ?? 1));
  const searcher = await openSearcher(run, {
    effort: question.hasLastResort() ? Math.min(effort, most ?? effort) : most,
    reportsProgress: true,
  });
  return {
    method,
    async evaluate(big, outcomeOnly) {
      const position = safePosition(game, big);
      const value = outcomeOnly ? !(await searcher.isCold([position])) : await searcher.value(position);
      return claimOfValue(run, BigInt(value), outcomeOnly);
    },
    async *movesTo(position, target) {
      for await (const option of listOptions(run, position)) {
        const parts = partsOf(option);
        const hits =
          target === 0n ? await searcher.isCold(parts) : BigInt(await sumOfValues(searcher, parts)) === target;
        if (hits) yield toBig(option);
      }
      return true;
    },
    close: () => searcher.close(),
  };
}

/** Gives up without a refusal, so that the table has its turn, and then frees its memory for that. */
function untilExhausted(solver: PositionSolver): PositionSolver {
  let open: PositionSolver | undefined = solver;
  function close(): void {
    open?.close?.();
    open = undefined;
  }
  function giveUp(error: unknown): undefined {
    if (!isLimit(error)) throw error;
    close();
  }
  return {
    method: solver.method,
    isPartial: true,
    evaluate: async (position, outcomeOnly) => open?.evaluate(position, outcomeOnly).catch(giveUp),
    async *movesTo(position, target) {
      try {
        return open?.movesTo ? yield* open.movesTo(position, target) : false;
      } catch (error) {
        return giveUp(error) ?? false;
      }
    },
    close,
  };
}

function beforeTable(
  run: Run,
  question: PositionsQuestion,
  patience: keyof typeof TRIAL_EFFORT,
): StrategyFor<"positions">[] {
  const effort = Math.min(Math.floor(largestBox(question.positions) / CELLS_PER_TRIED_OPTION), TRIAL_EFFORT[patience]);
  const open = async (): Promise<PositionSolver> => untilExhausted(await openSolver(run, question, "search", effort));
  return effort < LEAST_TRIAL_EFFORT ? [] : [{ method: "search", cost: effort, open }];
}

function positions(run: Run, question: PositionsQuestion): StrategyFor<"positions">[] {
  const method = run.engine === "reference" && addsUp(run) ? "reference" : "search";
  const cost = SEARCH_STEPS * largestBox(question.positions);
  let solver: Promise<PositionSolver> | undefined;
  const open = (): Promise<PositionSolver> => (solver ??= openSolver(run, question, method));
  // The search for an outcome has cut-offs, and may get through where that for the value did not. They share a memory.
  const openForOutcomes = async (): Promise<PositionSolver> => ({
    method,
    evaluate: async (position, outcomeOnly) =>
      outcomeOnly || !isSafe(position) ? undefined : (await open()).evaluate(position, true),
  });
  const forValues: StrategyFor<"positions"> = { method, cost, open };
  const forOutcomes: StrategyFor<"positions"> = { method, cost, tier: "last resort", open: openForOutcomes };
  const { triesSearch } = factsOf(run.game);
  if (!triesSearch) return run.game.shape ? [forValues] : [forValues, forOutcomes];
  if (!tableServes(run, question)) return [forValues, forOutcomes];
  const afterTable = triesSearch === "at length" ? [{ ...forValues, tier: "fallback" as const }, forOutcomes] : [];
  return [...beforeTable(run, question, triesSearch), ...afterTable];
}

async function openSumSolver(parts: readonly Part[]): Promise<SumSolver> {
  const [{ run: play }] = parts;
  for (const { run, position } of parts) refuseEndlessPlay(run.game, position.map(Number));
  const componentsAfter = (move?: SumMove): Component[] =>
    partsAfter(parts, move).map(({ run: { game }, position }) => ({ game, position: safePosition(game, position) }));
  const { openSumSearch } = await import("../../engines/graph/index.js");
  const search = await openSumSearch(play.job, play, { reportsProgress: true });
  return {
    async evaluate(outcomeOnly, move) {
      const components = componentsAfter(move);
      if (outcomeOnly || !hasValues(play)) return { value: null, outcome: await search.outcome(components) };
      return claimOfValue(play, BigInt(await search.value(components)), false);
    },
    async *winningMovesIn(component) {
      const { run, position } = parts[component];
      for await (const small of listOptions(run, position)) {
        const option = toBig(small);
        if ((await search.outcome(componentsAfter({ component, option }))) === "P") yield option;
      }
    },
    close: () => search.close(),
  };
}

export const bySearch: Approach = {
  positions,

  cold(run) {
    const { game, engine, misere, job, to } = run;
    const { reaches } = game;
    if (!reaches || tableHeaps(game) !== 2 || engine === "reference" || !isPlain(run) || run.corner) return [];
    const open: StrategyFor<"cold">["open"] = async () => {
      const { openColdPairs } = await import("../../engines/cold-pairs.js");
      return { method: "search", batches: openColdPairs({ ...game, reaches }, to, job, misere) };
    };
    return [{ method: "search", cost: STEPS_WITH_REACHES * boxSize(game, to), open }];
  },

  wholeSum: (parts) => [{ method: "search", cost: Number.POSITIVE_INFINITY, open: () => openSumSolver(parts) }],
};
