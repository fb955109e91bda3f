import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { checkQuotient, quotient } from "../../../src/index.js";
import { abortAtLook } from "../../support/aborts.js";
import { scratchFolder } from "../../support/command.js";
import { directSearch, elementIn, heapGame, sumsUpTo, timesWord } from "../../support/misere.js";

const RUNS = Number(process.env.RUNS ?? 40);
const SMALL = { to: 60, maxOrder: 200 };

test("a quotient gives the outcomes of a direct search, and is its own certificate", async () => {
  const seen = { solved: 0, unsolved: 0, wild: 0 };
  await fc.assert(
    fc.asyncProperty(heapGame, async (game) => {
      const found = await quotient(game, SMALL);
      const { isCold } = directSearch(game);
      const sums = [...sumsUpTo(17, found.solved ? 17 : found.lastHeap)];
      expect(sums.filter((sum) => isCold(sum) !== found.pPortion.includes(elementIn(found, sum)))).toEqual([]);
      expect(await checkQuotient(game, found)).toMatchObject({ valid: true, solved: found.solved, order: found.order });
      seen[found.solved ? "solved" : "unsolved"]++;
      if (found.pSize > 2) seen.wild++;
    }),
    { numRuns: RUNS },
  );
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(2);
});

test("no two elements of a quotient play alike, and its relations define it", async () => {
  await fc.assert(
    fc.asyncProperty(heapGame, async (game) => {
      const { generators, elements, pPortion, relations, order } = await quotient(game, { to: 30, maxOrder: 100 });
      const outcomes = (element) => elements.map((word) => pPortion.includes(timesWord(generators, element, word)));
      expect(new Set(elements.map((_, element) => outcomes(element).join())).size).toBe(order);
      const exponentsOf = (word) =>
        generators.map(({ name }) => Number(word.match(`${name}(?:\\^(\\d+))?`)?.[1] ?? word.includes(name)));
      const rules = relations.map((sides) => sides.map(exponentsOf));
      function rewritten(word) {
        const rule = rules.find(([left]) => left.every((exponent, at) => exponent <= word[at]));
        return rule ? rewritten(word.map((exponent, at) => exponent - rule[0][at] + rule[1][at])) : word;
      }
      for (const [at, { action }] of generators.entries()) {
        const products = elements.map(exponentsOf).map((word) => rewritten(word.with(at, word[at] + 1)));
        expect(products).toEqual(action.map((product) => exponentsOf(elements[product])));
      }
    }),
    { numRuns: RUNS },
  );
});

test.each(["0.75", "0.123", "0.34", "0.312", "0.712", "subtraction:2,5", "0.33A"])(
  "the period of %s holds past its proof, by direct search",
  async (game) => {
    const found = await quotient(game, SMALL);
    const { isCold } = directSearch(game);
    const sums = [...sumsUpTo(4)].flatMap((rest) => [1, 2, 3].map((past) => [found.lastHeap + past, ...rest]));
    expect(found.solved).toBe(true);
    expect(sums.map(isCold)).toEqual(sums.map((sum) => found.pPortion.includes(elementIn(found, sum))));
  },
);

test("Kayles has the quotient of order 40 that Plambeck and Siegel give, with period 12", async () => {
  const found = await quotient("kayles");
  expect(found).toMatchObject({ solved: true, order: 40, pSize: 9, period: 12, preperiod: 71, lastHeap: 167 });
  expect(await quotient("kayles", { to: 1e9 })).toEqual(found);
  expect(await quotient("kayles", { to: 167 })).toEqual(found);
  expect(await quotient("kayles", { to: 166 })).toMatchObject({ solved: false, order: 40, period: null });
});

test("Dawson's Kayles grows as MisereSolver finds it to", async () => {
  const { growth, stoppedBy } = await quotient("dawson-kayles", { to: 33 });
  expect(growth.map(([, order]) => order)).toEqual([2, 6, 12, 24, 144, 176, 360, 520, 552, 638]);
  expect(stoppedBy).toBeUndefined();
});

test("the growth that is read off the last quotient is that of the runs that stop earlier", async () => {
  const { growth } = await quotient("0.123");
  const partial = [];
  for (let to = 1; to <= 12; to++) {
    const { order, pSize } = await quotient("0.123", { to });
    if (order !== (partial.at(-1)?.[1] ?? 1)) partial.push([to, order, pSize]);
  }
  expect(growth).toEqual(partial);
});

test("Nim's quotient has order 2^(k+1) + 2 from heap 2^k", async () => {
  const { growth } = await quotient("nim", { to: 70 });
  expect(growth.slice(1)).toEqual([1, 2, 3, 4, 5, 6].map((k) => [2 ** k, 2 ** (k + 1) + 2, 2]));
});

test("a run that meets a limit gives the last quotient that it proved", async () => {
  const { growth, ...stopped } = await quotient("0.31011", { maxOrder: 100 });
  expect(stopped).toMatchObject({ solved: false, stoppedBy: "order", lastHeap: 4, order: 14 });
  const cramped = await quotient("dawson-kayles", { memory: "200kB" });
  expect(cramped).toEqual({ ...(await quotient("dawson-kayles", { to: cramped.lastHeap })), stoppedBy: "memory" });
});

test.each([
  ["wythoff", {}, /one heap/],
  ["n -> n+1 if n=1 | n-2", {}, /smaller heaps/],
  ["kayles", { pass: true }, /no --pass/],
  ["kayles", { maxOrder: 0 }, /--max-order must be at least 1/],
])("%s with %o is refused", async (game, options, cause) => {
  await expect(quotient(game, options)).rejects.toThrow(cause);
});

test("a run that is cancelled anywhere goes on from its checkpoint to the same result", async () => {
  const [game, to] = ["dawson-kayles", 27];
  const counter = abortAtLook();
  const attempts = [];
  const whole = await quotient(game, { to, signal: counter, onAttempt: (attempt) => attempts.push(attempt) });
  const checkpoint = join(scratchFolder(), "run.ck");
  const controller = new AbortController();
  const onAttempt = ({ heap }) => heap === 25 && controller.abort();
  await expect(quotient(game, { to, checkpoint, onAttempt, signal: controller.signal })).rejects.toThrow(/cancelled/);
  for (const nth of [3, 5, 8]) {
    await expect(quotient(game, { to, checkpoint, signal: abortAtLook(nth) })).rejects.toThrow(/cancelled/);
  }
  const later = [];
  expect(await quotient(game, { to, checkpoint, onAttempt: (attempt) => later.push(attempt) })).toEqual(whole);
  expect(later.length).toBeLessThan(attempts.length);
  expect(later).toEqual(attempts.slice(attempts.length - later.length));
  expect(await quotient(game, { to: 12, checkpoint })).toEqual(await quotient(game, { to: 12 }));
  expect(await quotient(game, { to: 30, checkpoint })).toEqual(await quotient(game, { to: 30 }));
  await expect(quotient("kayles", { checkpoint })).rejects.toThrow(/is a checkpoint of quotient dawson-kayles/);
});
