import fc from "fast-check";
import { expect, test } from "vitest";
import { NimberError, solve, table } from "../../../src/index.js";
import { tuplesUpTo, WYTHOFF } from "../../support/automata.js";
import { randomRule } from "../../support/rules.js";

/** Runs a solution as its documentation says, with no code of the prover. */
function isAccepted({ automaton, places }, position) {
  const rests = [...position];
  let state = automaton[0];
  for (const place of places.toReversed()) {
    const digits = rests.map((rest) => Math.floor(rest / place));
    for (const heap of rests.keys()) rests[heap] %= place;
    state = automaton[state?.edges.find((edge) => edge.digits.join() === digits.join())?.to];
  }
  return state?.accepts ?? false;
}

async function expectAgreement(game, options, solution, heaps, to) {
  const { value = 0, misere, block } = options;
  const values = await table(game, { to, misere, block, engine: "reference" });
  const rows = values.positions
    ? Array.from(values.values, (_, row) => [...values.positions.subarray(heaps * row, heaps * (row + 1))])
    : tuplesUpTo(heaps, to);
  expect(tuplesUpTo(heaps, to).filter((position) => isAccepted(solution, position))).toEqual(
    rows.filter((_, row) => values.values[row] === value),
  );
}

// The sizes were found independently, and proved with Walnut 6.2.
test.each([
  [WYTHOFF, {}, "zeckendorf", 7],
  [WYTHOFF, { misere: true }, "zeckendorf", 13],
  ...[5, 28, 33, 55, 80, 109].map((states, at) => [`${WYTHOFF}; terminal x+y<=${at + 1}`, {}, "zeckendorf", states]),
  ["wythoff", { block: 2 }, "zeckendorf", 73],
  ["wythoff", { block: 3 }, "base-2", 7],
  ["k-wythoff:k=2", {}, "ostrowski:(2-sqrt(2))/2", 9],
  ["k-wythoff:k=3", {}, "ostrowski:(5-sqrt(13))/6", 11],
  ["splythoff", {}, "tribonacci", 45],
])("%s %j is proved in %s with %i states", async (game, options, numeration, states) => {
  const solution = await solve(game, { ...options, to: 8192 });
  expect(solution).toMatchObject({ proved: true, numeration, states });
  await expectAgreement(game, options, solution, 2, 40);
});

test.each([
  ["beta-wythoff:beta=2+sqrt(2)", {}, 2],
  ["beta-wythoff:beta=sqrt(7)", {}, 2],
  ["beta-nim:beta=1+sqrt(3)", {}, 2],
  ["beta-nim:beta=(7+sqrt(5))/2", {}, 2],
  ["wythoff-hofstadter", { value: 1 }, 2],
  ["nim:heaps=3", { value: 2 }, 3],
  ["nim:heaps=3", { misere: true }, 3],
  ["n -> n-2 | n-3 | n/2", { value: 2 }, 1],
  ["n -> n-2 | n-5 | () if n%4=0", { block: 2 }, 1],
  ["n -> n-2 | n-5 | () if n%4=0", { misere: true }, 1],
  ["n -> n-2 | n-5 | () if n%4=0", { value: 1 }, 1],
  ["subtraction:1", { numeration: "tribonacci" }, 1],
  ["subtraction:1,2", { value: 3 }, 1],
])("%s %j is proved, and agrees with the reference", async (game, options, heaps) => {
  const solution = await solve(game, { ...options, to: 4096 });
  expect(solution.proved).toBe(true);
  await expectAgreement(game, options, solution, heaps, [100, 40, 9][heaps - 1]);
});

test("whatever is proved of a random rule from few data agrees with the reference beyond them", async () => {
  const play = fc.constantFrom({}, {}, { misere: true }, { block: 2 }, { value: 1 });
  let proofs = 0;
  await fc.assert(
    fc.asyncProperty(
      randomRule({ heaps: [1, 2], moves: ["vectors", "vectors", "ray", "loop"] }),
      play,
      async ({ text, heaps }, options) => {
        const solution = await solve(text, {
          ...options,
          to: heaps === 1 ? 127 : 63,
          numeration: 2,
          memory: "2MB",
        }).catch((error) => {
          if (!(error instanceof NimberError)) throw error;
        });
        if (!solution?.proved) return;
        proofs++;
        await expectAgreement(
          text,
          options,
          { ...solution, places: [...solution.places, 256, 512] },
          heaps,
          heaps === 1 ? 600 : 70,
        );
      },
    ),
    { numRuns: Number(process.env.RUNS ?? 40) },
  );
  expect(proofs).toBeGreaterThan(8);
}, 120_000);

test("a counterexample leads to more data, and is reported if those are not allowed", async () => {
  const game = "n -> n-1 | n-2 if n>1000";
  const early = await solve(game, { to: 600, numeration: 2 });
  expect(early).toMatchObject({ proved: false, states: null, automaton: null, counterexample: [1002n] });
  const late = await solve(game, { to: 2 ** 20, numeration: 2 });
  expect(late.proved).toBe(true);
  expect(late).not.toHaveProperty("counterexample");
});

test.each([
  ["f-wythoff", {}, /divides by a number that varies/],
  ["kayles", {}, /splits a position/],
  [{ name: "own", moves: ([n]) => (n > 0 ? [[n - 1]] : []), rule: "n -> n-1" }, {}, /no rule/],
  ["n -> n+1 if n<5 | n-1 if n>6", {}, /may not end/],
  ["wythoff", { block: 2, memory: "2MB", to: 1024 }, /--memory/],
])("a guess for %j that cannot be proved is a conjecture", async (game, options, reason) => {
  const solution = await solve(game, { to: 300, ...options });
  expect(solution).toMatchObject({ proved: false, reason: expect.stringMatching(reason) });
  expect(solution.states).toBeGreaterThan(0);
});

test.each([
  ["wythoff", { value: 1 }],
  ["wythoff", { value: 2 }],
  ["wythoff", { numeration: 2 }],
  ["beta-wythoff:beta=pi", {}],
  ["subtraction:squares", {}],
])("%s %j has no guess", async (game, options) => {
  expect(await solve(game, { ...options, to: 2000 })).toMatchObject({ proved: false, states: null, checkedTo: 2000 });
});

test("it can be cancelled", async () => {
  const stop = new AbortController();
  const solving = solve("wythoff", { value: 1, signal: stop.signal, onProgress: () => stop.abort() });
  await expect(solving).rejects.toMatchObject({ code: "ABORTED" });
});
