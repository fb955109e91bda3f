import fc from "fast-check";
import { expect, test } from "vitest";
import { cellByCell } from "../../../src/engines/lattice/cells.js";
import { openWorkspace } from "../../../src/engines/lattice/memory.js";
import { planFor } from "../../../src/engines/lattice/plan.js";
import { streamOf } from "../../../src/engines/lattice/stream.js";
import { planStrips, stripByStrip } from "../../../src/engines/lattice/strips.js";
import { parseGame } from "../../../src/games/spec.js";
import { Job } from "../../../src/runtime/job.js";
import { drainAndClose, firstDifference } from "../../support/streams.js";
import { latticeGames, WYTHOFF } from "./support.js";

// These boxes are beyond the reference, so the two kernels, which share no arithmetic, check each other.
const job = new Job({ threads: 1 });

async function tableBy(method, [x, y], threads = 1) {
  const workspace = await openWorkspace(threads);
  const stream = streamOf(method(workspace), job, () => workspace.release());
  const values = new Uint32Array((x + 1) * (y + 1));
  for (let block = await stream.next(); block; block = await stream.next())
    values.set(block, stream.position - block.length);
  stream.close();
  return values;
}

async function expectAgreement({ shape }, corner, threads = 1) {
  const strips = { ...planStrips(shape, corner, job), threads };
  const byStrips = await tableBy((workspace) => stripByStrip(workspace, strips), corner, threads);
  const byCells = await tableBy((workspace) => cellByCell(workspace, planFor(shape, corner), job), corner);
  expect(firstDifference(byStrips, byCells)).toBeNull();
  return byStrips;
}

test("random shapes agree across bands, pieces and the ring's end", () =>
  fc.assert(
    fc.asyncProperty(latticeGames(2), fc.nat(300), fc.nat(700), async (game, x, y) => {
      fc.pre(planStrips(game.shape, [x, y], job) !== undefined);
      await expectAgreement(game, [x, y]);
    }),
    { numRuns: 60 },
  ));

test.each([
  ["rays:(1,0),(0,1),(1,1)", 2],
  ["rays:(1,0),(0,1),(1,1),(1,2),(2,1),(3,1),(2,2)", 3],
  ["rays:(1,0),(0,1),(1,1):thickness=2,vectors=(70,1),terminal=40", 4],
])("%s is the same on %i threads", (name, threads) => expectAgreement(parseGame(name), [1500, 1200], threads));

test("a reflected table is the same as a whole one, at any size and on any threads", () =>
  fc.assert(
    fc.asyncProperty(fc.nat(700), fc.nat(70), fc.integer({ min: 1, max: 3 }), async (to, terminal, threads) => {
      const game = parseGame(`rays:(1,0),(0,1),(1,1),terminal=${terminal}`);
      fc.pre(planStrips(game.shape, [to, to], job).mirrors);
      await expectAgreement(game, [to, to], threads);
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
  const values = await expectAgreement(parseGame("rays:(0,1),vectors=(1,0),(2,1)"), [17, 70_000]);
  expect(values[70_000]).toBe(70_000);
});

test("a small table never asks for the pool", () => {
  const threadsFor = (to) => planStrips(WYTHOFF.shape, [to, to], new Job({ threads: 4 })).threads;
  expect([threadsFor(2047), threadsFor(16_383)]).toEqual([1, 4]);
});

test("both kernels give the same values at addresses past 2^31", async () => {
  const workspace = await openWorkspace();
  workspace.allocate(2 ** 31);
  for (const name of ["rays:(1,0),(0,1),(1,1)", "rays:(1,0):most=9,(0,1),(1,1):thickness=2,vectors=(3,1)"]) {
    const game = parseGame(name);
    const corner = [150, 150];
    const wanted = await expectAgreement(game, corner);
    const byStrips = stripByStrip(workspace, planStrips(game.shape, corner, job));
    for (const blocks of [byStrips, cellByCell(workspace, planFor(game.shape, corner), job)]) {
      expect(firstDifference(await drainAndClose(streamOf(blocks, job)), wanted)).toBeNull();
    }
  }
  workspace.release();
});
