// Real games seldom have a rare heap with a large value, or a rare partner for one. A made-up table can have many, and
// the engine goes on from it as from a saved state.
import fc from "fast-check";
import { expect, test } from "vitest";
import { takesLeaving } from "../../../../src/engines/splitting/rules.js";
import { drainAndClose, firstDifference } from "../../../support/streams.js";
import { open, shapeOf } from "../support.js";

const HEAD = 3000;
const LENGTH = 5000;

const hasOddBits = (value) => value.toString(2).replaceAll("0", "").length % 2 === 1;

/**
 * Random values of this many bits. One in `spacing` is rare, with an even number of bits, as are a few of the largest.
 */
function madeUpHead(bits, spacing, seed) {
  const numbers = fc.sample(fc.noBias(fc.nat(2 ** bits * spacing - 1)), { numRuns: HEAD, seed });
  return Uint16Array.from(numbers, (number, heap) => {
    const hasLastRank = heap % 700 === 0;
    const value = (hasLastRank ? 2 ** bits - 1 : number) % 2 ** bits;
    const isRare = hasLastRank || number < 2 ** bits;
    return heap === 0 ? 0 : value ^ Number(hasOddBits(value) === isRare);
  });
}

function continued(shape, head) {
  const values = new Uint16Array(LENGTH);
  values.set(head);
  for (let heap = HEAD; heap < LENGTH; heap++) {
    const seen = new Uint8Array(2 ** 13);
    for (const take of takesLeaving(shape, 1)) seen[values[heap - take]] = 1;
    for (const take of takesLeaving(shape, 2)) {
      const rest = heap - take;
      for (let part = 1; 2 * part <= rest - (shape.unequal ? 1 : 0); part++)
        seen[values[part] ^ values[rest - part]] = 1;
    }
    values[heap] = seen.indexOf(0);
  }
  return values.subarray(HEAD);
}

test.each([
  ["far-rings", ["0.6", "0.774", "grundy"], [3, 6, 9, 11]],
  ["far-decoded", ["0.6", "0.774", "grundy"], [3, 6, 9, 11]],
  ["far-screened", ["0.6", "0.106", "grundy"], [6, 9, 10]],
  ["compiled-guess", ["0.6", "0.774", "grundy"], [3, 5, 6]],
])("%s goes on from a made-up table as the rules do", async (method, names, widths) => {
  const check = async (bits, name, spacing, seed) => {
    const head = madeUpHead(bits, spacing, seed);
    const used = new Set();
    const settings = { forcedMethods: ["guess-and-prove", method], onMethod: (one) => used.add(one) };
    const values = await drainAndClose(open(name, LENGTH - 1, settings, { resume: { position: HEAD, head } }));
    expect(firstDifference(values, continued(shapeOf(name), head))).toBeNull();
    expect(used).toContain(method);
  };
  for (const bits of widths) {
    const spacings = fc.integer({ min: 16, max: 40 });
    const property = fc.asyncProperty(fc.constant(bits), fc.constantFrom(...names), spacings, fc.nat(), check);
    await fc.assert(property, { numRuns: 2, endOnFailure: true });
  }
});
