import fc from "fast-check";
import { expect, test } from "vitest";
import { openSplitting } from "../../../src/engines/splitting/index.js";
import { Job } from "../../../src/runtime/job.js";
import { drainAndClose, firstDifference } from "../../support/streams.js";
import { codes, continued, expectReference, open, shapeOf } from "./support.js";

const variants = fc.constantFrom("drafts-plain", "drafts-rare-first");
const forced = (variant, threads) => ({ threads, forcedMethods: ["drafts", "all-threads", variant] });

test("takes that lie far apart, on any number of threads", async () => {
  const name = codes("04", `${"0".repeat(60)}1234567`, 255).map((code) => `${code}4`);
  const check = (name, to, variant, threads) => expectReference(name, to, forced(variant, threads));
  const threads = fc.constantFrom(1, 2, 3, 16);
  await fc.assert(fc.asyncProperty(name, fc.integer({ min: 4096, max: 5000 }), variants, threads, check), {
    numRuns: 8,
  });
});

// Real games need over 10^5 heaps to pass 4096, where two values first share the bytes that the search compares.
test("values of every width, after a made-up head", async () => {
  let largest = 0;
  const check = async (name, bits, splitsPerValue, seed, variant, threads) => {
    const shape = shapeOf(name);
    const takes = shape.digits.filter((digit) => digit & 4).length;
    const length = Math.max(4096, Math.round((2 * splitsPerValue * 2 ** bits) / takes));
    const head = Uint16Array.from(fc.sample(fc.noBias(fc.nat(2 ** bits - 1)), { numRuns: length, seed })).fill(0, 0, 1);
    const wanted = continued(shape, head, 80);
    const request = { to: length + 79, job: new Job(forced(variant, threads)), resume: { position: length, head } };
    expect(firstDifference(await drainAndClose(openSplitting(shape, request)), wanted)).toBeNull();
    largest = Math.max(largest, ...wanted.filter((value) => value < 2 ** bits));
  };
  const names = fc.constantFrom("0.4", "0.76", "4.0404", "0.7777", "0.44444444");
  const widths = fc.integer({ min: 9, max: 14 });
  const property = fc.asyncProperty(
    names,
    widths,
    fc.integer({ min: 4, max: 9 }),
    fc.nat(),
    variants,
    fc.constantFrom(1, 3),
    check,
  );
  await fc.assert(property, { numRuns: 10, examples: [["0.44444444", 14, 9, 1, "drafts-plain", 1]] });
  expect(largest).toBeGreaterThan(8192);
});

test("a job with no memory for drafts goes on directly", async () => {
  const methodsWith = async (memory) => {
    const methods = new Set();
    await drainAndClose(open("0.004", 7000, { memory, onMethod: (name) => methods.add(name) }));
    return methods.has("drafts");
  };
  expect([await methodsWith(2 ** 17), await methodsWith(2 ** 22)]).toEqual([false, true]);
});
