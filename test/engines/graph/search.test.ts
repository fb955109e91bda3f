import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { PACKING_METHODS } from "../../../src/engines/graph/solver.js";
import { parseGame } from "../../../src/games/spec.js";
import { RulesSolver } from "../../../src/reference/rules.js";
import { Job } from "../../../src/runtime/job.js";
import { randomGames, searching } from "./support.js";

const job = new Job();

test.each(PACKING_METHODS)(
  "with %s, values and outcomes of random graphs with sums are the reference's, in any mixture",
  (method) =>
    fc.assert(
      fc.asyncProperty(randomGames(3), fc.infiniteStream(fc.boolean()), async ({ game, positions }, asksValue) => {
        const ran = [];
        const settings = { forcedMethods: [method], onMethod: (name) => ran.push(name) };
        const rules = new RulesSolver(game, job);
        async function askAll(search) {
          for (const position of positions) {
            const value = await rules.value(position);
            if (asksValue.next().value) expect(await search.value(position)).toBe(value);
            else expect(await search.outcome(position)).toBe(value > 0 ? "N" : "P");
          }
        }
        await searching(game, askAll, settings);
        expect(ran).toContain(method);
      }),
    ),
);

test("an outcome stops at the first cold option", async () => {
  const game = { name: "trap", moves: ([n]) => (n === 0 ? [] : [[0], [n + 1]]) };
  expect(await searching(game, (search) => search.outcome([1]), { effort: 10 })).toBe("N");
});

test("a search that ran out of effort keeps what it knew", () =>
  searching(
    parseGame("kayles"),
    async (search) => {
      expect(await search.value([11])).toBe(6);
      await expect(search.value([500])).rejects.toMatchObject({ code: "LIMIT" });
      expect(await search.value([11])).toBe(6);
    },
    { effort: 1000 },
  ));

describe.each([
  ["search", (game, position, settings) => searching(game, (search) => search.value(position), settings)],
  ["reference", (game, position, settings) => new RulesSolver(game, new Job(settings)).value(position)],
])("the %s", (_, valueIn) => {
  const endless = {
    descent: ([n]) => [[n + 1]],
    *"list of new options"([n]) {
      for (let next = 2; n === 1; next++) yield [next];
    },
    *"list of one option"([n]) {
      while (n > 0) yield [0];
    },
  };

  test("names the positions on a cycle, and no others", async () => {
    const game = { name: "loop", moves: ([n]) => [[n === 3 ? 5 : n - 1]] };
    await expect(valueIn(game, [9])).rejects.toThrow(/end: \[5\] -> \[4\] -> \[3\] -> \[5\]$/);
  });

  test.each(Object.keys(endless))("stops an endless %s at the memory limit", async (kind) => {
    await expect(valueIn({ name: "endless", moves: endless[kind] }, [1], { memory: 2 ** 20 })).rejects.toMatchObject({
      code: "LIMIT",
    });
  });

  test.each(Object.keys(endless))("can be cancelled in an endless %s", async (kind) => {
    const settings = { signal: AbortSignal.timeout(10) };
    await expect(valueIn({ name: "endless", moves: endless[kind] }, [1], settings)).rejects.toMatchObject({
      code: "ABORTED",
    });
  });

  test.each([
    [() => null.x, "threw"],
    [() => undefined, "returned undefined"],
    [async () => [], "a promise"],
    [() => [2], "as in [2]"],
    [() => [[-1]], "gave [-1]"],
    [() => [[0.5]], "gave [0.5]"],
    [() => [[Number.NaN]], "gave [NaN]"],
    [() => [[2 ** 53]], "2^53"],
    [() => [["1"]], 'gave ["1"]'],
    [() => [[1n]], "gave [1n]"],
    [() => [null], "gave null"],
    [() => [[1, 1]], "heaps"],
    [() => [[[1], [1]]], "{ sum"],
    [() => [{ sum: [1, 2] }], "as in [1]"],
    [() => [[99]], "valid() rejects"],
  ])("names the position at which the rules go wrong: %s", async (wrong, cause) => {
    const game = { name: "faulty", valid: ([n]) => n < 99, moves: ([n]) => (n === 3 ? wrong() : [[n - 1]]) };
    const error = await valueIn(game, [6]).catch((thrown) => thrown);
    expect(error.code).toBe("BAD_RULES");
    expect(error.message).toContain("faulty: moves([3])");
    expect(error.message).toContain(cause);
  });
});
