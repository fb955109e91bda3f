// Forces each method by name, so that no threshold decides what is tested.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { SUBTRACTION_METHODS } from "../../../src/engines/subtraction/index.js";
import {
  allBut,
  ascending,
  conventions,
  endless,
  expectAgreement,
  expectContinuation,
  finite,
  membersWhere,
  rangesOf,
  setOf,
  spreadWindow,
} from "./support.js";

const valuesOnly = fc.constant(undefined);
const outcomesOnly = fc.constantFrom("normal", "misere");
const between = (min, max) => fc.noBias(fc.integer({ min, max }));
const eitherKind = (sets) => fc.oneof(sets.map(finite), sets.map(endless));

/** Taking 1..k gives the values 0..k, so these sets pass every ceiling up to k. */
const reaching = (min, max, others) =>
  fc.tuple(between(min, max), others).map(([k, moves]) => ascending([...membersWhere(() => true, k), ...moves]));
const anySet = fc.oneof(setOf(200, 12), setOf(3000, 400), rangesOf(1500, 100), reaching(1, 400, setOf(3000, 20)));
/** A few residues of one modulus, and some exceptions. */
const denseSet = fc
  .tuple(between(5, 40), setOf(40, 3), setOf(500, 4, 0))
  .map(([modulus, residues, exceptions]) =>
    membersWhere((n) => exceptions.includes(n) || residues.some((one) => one % modulus === n % modulus), 12_000),
  );

/** This memory makes a finite set's window slide within the run. */
const SLIDING = { to: 12_000, memory: 2 ** 19 };
/** Several of the sieve's segments. */
const SIEVED = { to: 140_000, shapes: setOf(140_000, 150).map(endless), outcomes: outcomesOnly };

/** For each method, games on which it is possible. `also` has the other names to force. */
const CASES = {
  constant: [{ ...SLIDING, shapes: fc.oneof(eitherKind(setOf(12_000, 3)), rangesOf(3, 600).map(allBut)), to: 3000 }],
  runs: [{ ...SLIDING, shapes: eitherKind(anySet) }],
  "all-but": [{ to: 2000, memory: 2 ** 13, shapes: fc.oneof(setOf(40, 12), rangesOf(100, 50)).map(allBut) }],
  "simd-one-hot": [
    { ...SLIDING, shapes: eitherKind(fc.oneof(setOf(400, 12), reaching(1, 36, setOf(400, 3)))), outcomes: valuesOnly },
  ],
  "simd-five-bits": [{ ...SLIDING, shapes: eitherKind(fc.oneof(setOf(20, 5), setOf(400, 5))), outcomes: valuesOnly }],
  "simd-outcomes": [{ ...SLIDING, shapes: eitherKind(fc.oneof(setOf(20, 8), setOf(400, 24))), outcomes: outcomesOnly }],
  gather: [{ ...SLIDING, shapes: eitherKind(anySet) }],
  "gather-outcomes": [{ ...SLIDING, shapes: eitherKind(anySet), outcomes: outcomesOnly }],
  scatter: [{ ...SLIDING, shapes: eitherKind(anySet) }],
  "scatter-listed": [{ to: 4000, shapes: eitherKind(reaching(256, 450, setOf(3000, 20))), outcomes: valuesOnly }],
  "move-bitset": [{ to: 12_000, shapes: fc.oneof(denseSet, anySet).map(endless) }],
  "tile-by-tile": [{ to: 6000, shapes: eitherKind(anySet), also: ["scatter"] }],
  passes: [
    { to: 12_000, shapes: eitherKind(fc.oneof(anySet, denseSet, setOf(9000, 2000, 1200))), also: ["scatter"] },
    {
      to: 9000,
      shapes: eitherKind(reaching(256, 450, setOf(8000, 900))),
      outcomes: valuesOnly,
      also: ["scatter-listed"],
    },
  ],
  sieve: [SIEVED],
  table: [SIEVED],
  "single-thread": [
    { to: 6000, shapes: eitherKind(anySet), also: ["scatter"] },
    { ...SIEVED, also: ["sieve"] },
  ],
  "multi-thread": [
    { to: 6000, shapes: eitherKind(anySet), also: ["scatter"] },
    { ...SIEVED, also: ["sieve"] },
  ],
};

/** Runs `check` with job settings that force these methods, and fails unless the engine took up each of `required`. */
async function forcing(required, others, check) {
  const taken = new Set();
  await check({ forcedMethods: [...required, ...others], onMethod: (name) => taken.add(name) });
  for (const name of required) expect([...taken]).toContain(name);
}

test.each(SUBTRACTION_METHODS)("%s agrees with the reference, across a save", async (method) => {
  for (const { shapes, to, memory, outcomes = conventions, also = [] } of CASES[method]) {
    const run = fc.record({
      to: between(to / 2, to),
      pause: between(0, to / 2),
      outcomes,
      threads: between(method === "multi-thread" ? 2 : 1, 3),
    });
    // The sieve and a single thread come first where they are forced too.
    const others = ["table", "multi-thread"];
    const property = fc.asyncProperty(shapes, run, (shape, settings) =>
      forcing([method, ...also], others, (forced) => expectAgreement(shape, { ...settings, memory, ...forced })),
    );
    await fc.assert(property, { numRuns: 16 / CASES[method].length });
  }
});

describe("from a window in which every option counts", () => {
  test.each([
    ["simd-one-hot", 30, 1],
    ["gather", 60, 1],
    ["scatter", 250, 1],
    ["scatter", 300, 2],
    ["scatter", 100, 4],
    ["scatter-listed", 300, 2],
    ["scatter-listed", 2040, 2],
    ["scatter passes", 250, 1],
    ["scatter passes", 100, 4],
    ["scatter-listed passes", 500, 2],
    ["runs", 250, 1],
    ["runs", 300, 2],
    ["runs", 100, 4],
  ])("%s, on values below %i of width %i", (method, bound, width) => {
    const property = fc.asyncProperty(fc.nat(), between(1, 3), (seed, threads) => {
      const { moves, draws, count } = spreadWindow(bound, seed, () => 300);
      const recent = Uint32Array.from(draws);
      // The table's width follows its largest value.
      if (width === 4) recent[0] = 2 ** 16;
      return forcing(method.split(" "), ["multi-thread"], (forced) =>
        expectContinuation(moves, recent, { count, threads, ...forced }),
      );
    });
    return fc.assert(property, { numRuns: 2 });
  });
});
