import fc from "fast-check";
import { expect, test } from "vitest";
import { openLattice } from "../../../src/engines/lattice/index.js";
import { openWorkspace } from "../../../src/engines/lattice/memory.js";
import { countingPlan, countStrips } from "../../../src/engines/lattice/strip-counts.js";
import { bytesForStrips, canMirror, planStrips } from "../../../src/engines/lattice/strips.js";
import { parseGame } from "../../../src/games/spec.js";
import { stats } from "../../../src/index.js";
import { openLatticeReference } from "../../../src/reference/lattice.js";
import { Job } from "../../../src/runtime/job.js";
import { drainAndClose } from "../../support/streams.js";
import { queenGames, stripGames, symmetricGames } from "./strip-shapes.js";
import { forcing, tableBy, WYTHOFF } from "./support.js";

function plainCount(values) {
  const max = values.reduce((a, b) => Math.max(a, b));
  const counters = new Array(max + 1).fill(0);
  let checksum = 0n;
  for (let row = 0; row < values.length; row++) {
    counters[values[row]]++;
    checksum += BigInt((row + 1) * values[row]);
  }
  return { position: values.length, max, maxRow: values.indexOf(max), checksum, counters };
}

/** Counts the box with and, if it can, without the mirror. */
async function expectCounts(game, corner, threads, values) {
  const { job } = forcing([threads > 1 ? "wavefront" : "one-thread"], threads);
  const whole = planStrips(game.shape, corner, job);
  const wanted = plainCount(values);
  for (const mirrors of canMirror(whole) ? [false, true] : [false]) {
    const strips = countingPlan({ ...whole, mirrors }, job);
    const workspace = await openWorkspace(threads);
    const counts = await countStrips(workspace, strips, job);
    expect({ ...counts, counters: [...counts.counters] }).toEqual(wanted);
    expect(workspace.allocatedBytes).toBeLessThanOrEqual(bytesForStrips(strips));
    workspace.release();
  }
}

const job = new Job({ threads: 1 });
const games = fc.oneof(queenGames, stripGames, symmetricGames);
const threadCounts = fc.integer({ min: 1, max: 3 });

test("the counts are those of the reference's table", () =>
  fc.assert(
    fc.asyncProperty(
      games,
      fc.oneof(fc.constantFrom(15, 16, 47, 48, 64), fc.nat(80)),
      threadCounts,
      async (game, to, threads) => {
        fc.pre(planStrips(game.shape, [to, to], job) !== undefined);
        await expectCounts(game, [to, to], threads, await drainAndClose(openLatticeReference(game, { job, to })));
      },
    ),
    { numRuns: 30 },
  ));

const sides = fc.oneof(fc.constantFrom(255, 256, 511, 512), fc.noBias(fc.nat(600)));

test("they are the compiled table's in wide and tall boxes, across bands and pieces", () =>
  fc.assert(
    fc.asyncProperty(games, sides, sides, threadCounts, async (game, x, y, threads) => {
      fc.pre(planStrips(game.shape, [x, y], job) !== undefined);
      await expectCounts(game, [x, y], threads, await tableBy(["compiled"], game, [x, y]));
    }),
    { numRuns: 25 },
  ));

test("values just below 2^16 are counted by tiles, and larger ones are left to the reader", async () => {
  const game = parseGame("rays:(0,1),vectors=(1,0)");
  await expectCounts(game, [31, 65_500], 1, await tableBy(["compiled"], game, [31, 65_500]));
  expect(countingPlan(planStrips(game.shape, [31, 65_600], job), job)).toBeUndefined();
});

test.each([
  ["count-tiles", 100 * 100],
  ["count-rows", 0],
])("with %s, a stream counts %i rows itself, and can give the others", async (method, counted) => {
  const stream = await openLattice(WYTHOFF, { to: 99, job: forcing([method]).job });
  const counts = await stream.count();
  expect(counts?.position ?? 0).toBe(counted);
  if (counts) stream.close();
  else expect((await drainAndClose(stream)).length).toBe(100 * 100);
});

test.each([{ to: 110 }, { to: [100, 130] }, { to: [130, 100] }])("stats with %j are the reference's", async (range) => {
  const [fast, plain] = await Promise.all(
    ["wasm", "reference"].map((engine) => stats("wythoff", { ...range, engine })),
  );
  for (const field of ["count", "max", "maxAt", "histogram", "checksum"]) expect(fast[field]).toEqual(plain[field]);
});

test("a count reports its progress up to the last row, and can be cancelled", async () => {
  const reports = [];
  await stats("wythoff", { to: 600, engine: "wasm", onProgress: (progress) => reports.push(progress) });
  expect(reports.at(-1)).toMatchObject({ done: 601 ** 2, total: 601 ** 2 });
  const controller = new AbortController();
  const cancelled = { to: 4000, engine: "wasm", signal: controller.signal, onProgress: () => controller.abort() };
  await expect(stats("wythoff", cancelled)).rejects.toMatchObject({ code: "ABORTED" });
});
