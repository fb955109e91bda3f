import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Job } from "../../../src/runtime/job.js";
import { firstDifference } from "../../support/streams.js";
import { coldList, conventions, expectContinuation, membersWhere, setOf, shapeOf } from "./support.js";

describe("goes on from any window, past heap 2^32", () => {
  test("in loops written for the set", () => {
    const sets = fc.oneof(setOf(20, 8), setOf(140, 10), setOf(140, 60), setOf(1000, 120));
    const property = fc.asyncProperty(sets, fc.integer({ min: 1, max: 31 }), conventions, (moves, top, outcomes) => {
      const recent = Uint8Array.from({ length: moves.at(-1) }, (_, at) => (at * at) % (outcomes ? 2 : top));
      return expectContinuation(moves, recent, { count: 5000, outcomes });
    });
    return fc.assert(property, { numRuns: 120 });
  });

  test.each([255, 65_535])("as values pass %i", (top) => {
    const moves = membersWhere((n) => n % 2 === 0, 2 * top + 40);
    const recent = Uint16Array.from({ length: moves.at(-1) }, (_, at) => Math.min(top, at >> 1));
    return expectContinuation(moves, recent, { count: 300 });
  });

  test("in the sieve", async () => {
    const position = 2 ** 32 - 40_000;
    const to = 2 ** 32 + 40_000;
    const shape = shapeOf("subtraction:cubes");
    const moves = shape.movesUpTo(to);
    const start = position - (position % 2 ** 15);
    const cold = [5, 2 ** 31, start - 1];
    const hot = new Set();
    const markFrom = (heap) => {
      for (const move of moves) if (heap + move >= start && heap + move <= to) hot.add(heap + move);
    };
    cold.forEach(markFrom);
    for (let heap = start; heap <= to; heap++) if (!hot.has(heap)) markFrom(cold[cold.push(heap) - 1]);
    const resume = { position, cold: Float64Array.from(cold.filter((heap) => heap < position)) };
    const got = await coldList(shape, { to, job: new Job({ threads: 1 }), resume });
    expect(firstDifference(got, cold.slice(resume.cold.length))).toBeNull();
  });
});
