import fc from "fast-check";
import { test } from "vitest";
import { expectContinuation, spreadWindow } from "./support.js";

test.each([300, 1000, 2048, 2304])("goes on past heap 2^32 from a window of values spread below %i", (bound) => {
  const property = fc.asyncProperty(fc.nat(), fc.integer({ min: 1, max: 3 }), (seed, threads) => {
    // Long enough for workers to join.
    const { moves, draws, count } = spreadWindow(bound, seed, (moveCount) => Math.round(2e8 / moveCount));
    return expectContinuation(moves, Uint16Array.from(draws), { count, threads });
  });
  return fc.assert(property, { numRuns: 3 });
});
