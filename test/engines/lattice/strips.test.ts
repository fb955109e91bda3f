import fc from "fast-check";
import { expect, test } from "vitest";
import { openWorkspace } from "../../../src/engines/lattice/memory.js";
import { streamOf } from "../../../src/engines/lattice/stream.js";
import { STRIP_LOOPS, THREAD_METHODS, TILE_METHODS } from "../../../src/engines/lattice/strip-plan.js";
import { bytesForStrips, canMirror, planStrips, stripByStrip } from "../../../src/engines/lattice/strips.js";
import { parseGame } from "../../../src/games/spec.js";
import { openLatticeReference } from "../../../src/reference/lattice.js";
import { Job } from "../../../src/runtime/job.js";
import { drainAndClose, firstDifference } from "../../support/streams.js";
import { queenGames, stripGames, symmetricGames } from "./strip-shapes.js";
import { expectStripsEqualCells, forcing, WYTHOFF } from "./support.js";

const job = new Job({ threads: 1 });
// Most sizes lie beside the edge of a strip or a band.
const sizes = fc.oneof(fc.constantFrom(15, 16, 31, 32, 63, 64, 65), fc.nat(80));
const threadCounts = fc.integer({ min: 1, max: 3 });

function canMirrorAt(game, corner) {
  const strips = planStrips(game.shape, corner, job);
  return strips !== undefined && canMirror(strips);
}

const gamesFor = (method) => (TILE_METHODS.includes(method) ? queenGames : fc.oneof(stripGames, symmetricGames));

// A run in which the method could not serve does not count, and too many of those fail the test.
test.each([...Object.keys(STRIP_LOOPS), ...THREAD_METHODS, ...TILE_METHODS])(
  "%s agrees with the reference, mirrored or not, within the memory that it states",
  (method) =>
    fc.assert(
      fc.asyncProperty(gamesFor(method), sizes, async (game, to) => {
        const { job, ran } = forcing([method], 2);
        const whole = planStrips(game.shape, [to, to], job);
        fc.pre(whole !== undefined && ran.has(method));
        const wanted = await drainAndClose(openLatticeReference(game, { job, to }));
        for (const strips of canMirror(whole) ? [whole, { ...whole, mirrors: true }] : [whole]) {
          const workspace = await openWorkspace(strips.threads);
          const stream = streamOf(stripByStrip(workspace, strips), job, () => workspace.release());
          expect(firstDifference(await drainAndClose(stream), wanted)).toBeNull();
          expect(workspace.allocatedBytes).toBeLessThanOrEqual(bytesForStrips(strips));
        }
      }),
      { numRuns: 20, maxSkipsPerRun: 5 },
    ),
);

test("random shapes agree across bands, pieces and the ring buffer's end", () =>
  fc.assert(
    fc.asyncProperty(stripGames, fc.nat(300), fc.nat(700), async (game, x, y) => {
      fc.pre(planStrips(game.shape, [x, y], job) !== undefined);
      await expectStripsEqualCells(game, [x, y]);
    }),
    { numRuns: 40 },
  ));

test("any symmetric shape may be reflected, in a square or a wide box, on any threads", () =>
  fc.assert(
    fc.asyncProperty(symmetricGames, fc.nat(300), fc.nat(300), threadCounts, async (game, x, wider, threads) => {
      fc.pre(canMirrorAt(game, [x, x + wider]));
      await expectStripsEqualCells(game, [x, x + wider], threads, ["mirrored-strips"]);
    }),
    { numRuns: 40, maxSkipsPerRun: 5 },
  ));

test.each(TILE_METHODS)("a queen's table is the same %s, in any box and on any threads", (method) =>
  fc.assert(
    fc.asyncProperty(
      queenGames,
      fc.nat(400),
      fc.nat(900),
      threadCounts,
      fc.boolean(),
      async (game, x, y, threads, mirrors) => {
        await expectStripsEqualCells(game, [x, y], threads, [mirrors && x <= y ? "mirrored-strips" : "strips", method]);
      },
    ),
    { numRuns: 20 },
  ),
);

test("by slabs, a slab's number passes one byte, and a value 16 bits", () =>
  expectStripsEqualCells(WYTHOFF, [33, 70_000], 1, ["strips", "by-slabs"]));

// One to five bands, whole or just begun: their squares share places in other ways.
test.each([0, 15, 16, 63, 64, 127, 128, 191, 192, 255, 256, 1300])("Wythoff's table to %i may be reflected", (to) =>
  expectStripsEqualCells(WYTHOFF, [to, to], 1 + (to % 3), ["mirrored-strips"]),
);

test.each([
  "rays:(1,0),(0,1),(1,2)",
  "rays:(1,0),(0,1),vectors=(1,2)",
  "rays:(1,0):most=9,(0,1):most=10",
  "rays:(1,0):least=2,(0,1)",
  "rays:(1,0),(0,1),(1,17),(17,1)",
])("%s is not reflected", (name) => expect(canMirrorAt(parseGame(name), [200, 200])).toBe(false));

test("a box that is taller than it is wide, if only within a strip, is not reflected", () => {
  expect([canMirrorAt(WYTHOFF, [7, 6]), canMirrorAt(WYTHOFF, [6, 7])]).toEqual([false, true]);
});

test("vectors are told apart in slabs whose numbers share their low byte", () =>
  expectStripsEqualCells(parseGame("rays:(1,0),(0,1),vectors=(1,1),(1,2047),(0,2049),(3,4100)"), [40, 6500]));

test("values pass 16 bits", async () => {
  const values = await expectStripsEqualCells(parseGame("rays:(0,1),vectors=(1,0),(2,1)"), [17, 70_000]);
  expect(values[70_000]).toBe(70_000);
});

test("a small table never asks for the pool", () => {
  const threadsFor = ({ shape }, to) => planStrips(shape, [to, to], new Job({ threads: 4 })).threads;
  expect([511, 2000, 16_383].map((to) => threadsFor(WYTHOFF, to))).toEqual([1, 1, 4]);
  expect([511, 2000].map((to) => threadsFor(parseGame("beta-wythoff:beta=pi"), to))).toEqual([1, 4]);
});

// Cells that pass the condition have one general ray, or two, and a slab's list takes several chunks.
test.each(["beta-wythoff:beta=pi", "beta-nim:beta=e"])("%s is solved class by class", (name) =>
  expectStripsEqualCells(parseGame(name), [600, 700], 1, ["mirrored-strips"]),
);
