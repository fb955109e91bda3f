import fc from "fast-check";
import { expect, test } from "vitest";
import { parseGame } from "../../../src/games/spec.js";
import { Job } from "../../../src/runtime/job.js";
import { Arena } from "../../../src/theory/misere/arena.js";
import { Budget } from "../../../src/theory/misere/budget.js";
import { QuotientBuilder } from "../../../src/theory/misere/build.js";
import { comparePositions, elementOf } from "../../../src/theory/misere/candidate.js";
import { HeapMoves } from "../../../src/theory/misere/heap-moves.js";
import { generatedBy } from "../../../src/theory/misere/reduce.js";
import { Verifier } from "../../../src/theory/misere/verifier.js";
import { directSearch, sumsUpTo } from "../../support/misere.js";

const TOKENS = 22;

async function partialQuotient(game, to, budget) {
  const builder = await QuotientBuilder.open(game, { to, budget, mostOrder: 1000, mostOptions: Infinity });
  while (await builder.step());
  builder.close();
  return (await builder.result(budget)).candidate;
}

test("the failure that it finds in a spoilt quotient is the least position that a direct search disagrees with", async () => {
  const games = fc.constantFrom("0.77", "0.123", "0.07", "4.7", "0.26", "0.72", "0.3102");
  const kinds = new Set();
  await fc.assert(
    fc.asyncProperty(games, fc.nat(), fc.nat(), fc.boolean(), async (name, first, second, movesHeap) => {
      const [game, budget] = [parseGame(name), new Budget(new Job(), "the test")];
      const right = await partialQuotient(game, 12, budget);
      const moves = new HeapMoves(game, budget);
      await moves.listUpTo(right.actions.length - 1);
      const heaps = [...right.actions.keys()].filter((heap) => moves.hasMove(heap));
      const [heap, other] = [first, second].map((pick) => heaps[pick % heaps.length]);
      const flipped = 1 + (first % (right.isP.length - 1));
      const candidate = movesHeap
        ? await generatedBy(right.actions.with(heap, right.actions[other]), right.isP, budget)
        : { ...right, isP: right.isP.with(flipped, 1 - right.isP[flipped]) };
      const failure = await Arena.use(budget, (arena) => new Verifier(arena, moves).leastFailure(candidate, 0));
      const { isCold } = directSearch(game);
      const isWrong = (sum) => isCold(sum) !== (candidate.isP[elementOf(candidate, sum)] === 1);
      const before = [...sumsUpTo(TOKENS, heaps.at(-1))].filter(
        (sum) => !failure || comparePositions(sum, failure) < 0,
      );
      expect(before.filter(isWrong)).toEqual([]);
      expect(failure ? isWrong(failure) : right.actions[heap] === right.actions[other] && movesHeap).toBe(true);
      kinds.add(failure && isCold(failure));
    }),
    { numRuns: Number(process.env.RUNS ?? 50) },
  );
  expect(kinds).toEqual(new Set([true, false, undefined]));
});
