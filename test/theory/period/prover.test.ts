import { expect, test } from "vitest";
import { parseGame } from "../../../src/games/spec.js";
import { period } from "../../../src/index.js";
import { oneHeapTable } from "../../../src/reference/one-heap.js";
import { Job } from "../../../src/runtime/job.js";
import { PeriodProver } from "../../../src/theory/period/index.js";

const tableOf = (name) => Uint8Array.from(oneHeapTable(parseGame(name).shape, 1200));

async function watch(name, blocks, settings = {}) {
  const prover = await PeriodProver.watch(parseGame(name), new Job(settings), false);
  let found = null;
  for (const block of blocks) found ??= await prover.feed(block);
  const end = { found, hasGivenUp: prover.hasGivenUp, saved: prover.save() };
  prover.close();
  return end;
}

function* blocksOf(values, size) {
  for (let at = 0; at < values.length; at += size) yield values.subarray(at, at + size);
}

test.each(["0.45", "subtraction:4,6,11,14", "allbut:3,4,7"])(
  "watching %s finds what the search finds, wherever the blocks end",
  async (name) => {
    const { proved, checkedTo, theorem, ...wanted } = await period(name, { engine: "reference" });
    const values = tableOf(name);
    const head = values.slice(0, wanted.preperiod + wanted.period);
    for (const size of [1, 50, 1201]) {
      expect((await watch(name, blocksOf(values, size))).found).toMatchObject({ ...wanted, head });
    }
  },
);

test("what it saves restores it", async () => {
  const values = tableOf("0.45");
  const { found, saved } = await watch("0.45", blocksOf(values.subarray(0, 700), 50));
  expect(found).toBeUndefined();
  expect((await watch("0.45", [saved, values.subarray(700)])).found).toMatchObject({ period: 20, preperiod: 498 });
});

test("it gives up at the same heap past its memory, wherever the blocks end", async () => {
  const values = tableOf("0.45");
  for (const size of [70, 1201]) {
    const end = await watch("0.45", blocksOf(values, size), { memory: 32 * 600 });
    expect(end).toEqual({ found: undefined, hasGivenUp: true, saved: values.slice(0, 600) });
  }
});

test("a cancellation does not make it drop a block", async () => {
  expect((await watch("0.45", [tableOf("0.45")], { signal: AbortSignal.abort() })).found.period).toBe(20);
});

test("it does not start without a theorem", async () => {
  expect(await PeriodProver.watch(parseGame("kayles"), new Job(), true)).toBeUndefined();
  expect(await PeriodProver.watch(parseGame("subtraction:squares"), new Job(), false)).toBeUndefined();
});
