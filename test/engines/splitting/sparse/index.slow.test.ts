import fc from "fast-check";
import { expect, test } from "vitest";
import { expectForced } from "./support.js";

const SMALL = ["0.015", "0.104", "0.106", "0.127", "0.167", "0.205", "0.207", "0.324", "0.336", "0.354", "0.356"];
const LARGE = ["0.034", "0.14", "0.166", "0.245", "0.36", "0.364", "0.404", "0.444", "0.64", "0.774", "grundy"];

const LEAST_MEMORY = 1_500_000;
/** With the smaller memories, the table slides. */
const settings = fc.record({
  threads: fc.integer({ min: 1, max: 4 }),
  memory: fc.constantFrom(LEAST_MEMORY, 4_000_000, 2 ** 28),
});
const sizes = fc.integer({ min: 20_000, max: 300_000 });

const agreesWhenForced = (method) => (name, to, more) => {
  fc.pre(name !== "0.14" || more.memory > LEAST_MEMORY);
  return expectForced(name, to, [method], more);
};

test("0.14 has too many late rare heaps to slide in the least memory, and is refused", async () => {
  await expect(expectForced("0.14", 140_288, ["far-rings"], { memory: LEAST_MEMORY })).rejects.toThrow(
    "needs over 1.4 MB for heaps up to 140288, and the limit is 1.4 MB; --to 140000 fits",
  );
});

test("the compiled guess agrees with the direct method on long runs", async () => {
  const check = agreesWhenForced("compiled-guess");
  await fc.assert(fc.asyncProperty(fc.constantFrom(...SMALL), sizes, settings, check), { numRuns: 12 });
});

test.each(["far-rings", "far-decoded"])("%s agrees with the direct method on long runs", async (method) => {
  const check = agreesWhenForced(method);
  await fc.assert(fc.asyncProperty(fc.constantFrom(...SMALL, ...LARGE), sizes, settings, check), { numRuns: 12 });
});

test("a screen agrees with the direct method on long runs", async () => {
  const withOneSplit = fc.constantFrom(
    "0.015",
    "0.034",
    "0.14",
    "0.172",
    "0.207",
    "0.36",
    "0.362",
    "officers",
    "grundy",
  );
  const check = agreesWhenForced("far-screened");
  await fc.assert(fc.asyncProperty(withOneSplit, sizes, settings, check), { numRuns: 8 });
});
