import fc from "fast-check";
import { expect, test } from "vitest";
import { planStrips } from "../../../src/engines/lattice/strips.js";
import { parseGame } from "../../../src/games/spec.js";
import { Job } from "../../../src/runtime/job.js";
import { expectStripsEqualCells, latticeGames, WYTHOFF } from "./support.js";

const job = new Job({ threads: 1 });

test("random shapes agree across bands, pieces and the ring buffer's end", () =>
  fc.assert(
    fc.asyncProperty(latticeGames(2), fc.nat(300), fc.nat(700), async (game, x, y) => {
      fc.pre(planStrips(game.shape, [x, y], job) !== undefined);
      await expectStripsEqualCells(game, [x, y]);
    }),
    { numRuns: 60 },
  ));

test("a reflected table is the same as a whole one, at any size and on any threads", () =>
  fc.assert(
    fc.asyncProperty(fc.nat(700), fc.nat(70), fc.integer({ min: 1, max: 3 }), async (to, terminal, threads) => {
      const game = parseGame(`rays:(1,0),(0,1),(1,1),terminal=${terminal}`);
      await expectStripsEqualCells(game, [to, to], threads, ["mirrored-strips"]);
    }),
    {
      numRuns: 33,
      examples: [
        [1300, 0, 2],
        [0, 0, 1],
        [15, 0, 1],
        [16, 0, 1],
        // One to five bands, whole or just begun: their squares share places in other ways.
        ...[63, 64, 127, 128, 191, 192, 255, 256].map((to) => [to, 0, 1 + (to % 3)]),
      ],
    },
  ));

test("values pass 16 bits", async () => {
  const values = await expectStripsEqualCells(parseGame("rays:(0,1),vectors=(1,0),(2,1)"), [17, 70_000]);
  expect(values[70_000]).toBe(70_000);
});

test("a small table never asks for the pool", () => {
  const threadsFor = (to) => planStrips(WYTHOFF.shape, [to, to], new Job({ threads: 4 })).threads;
  expect([threadsFor(2047), threadsFor(16_383)]).toEqual([1, 4]);
});
