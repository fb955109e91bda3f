import fc from "fast-check";
import { expect } from "vitest";
import { coldSubtraction, openSubtraction } from "../../../src/engines/subtraction/index.js";
import { parseGame } from "../../../src/games/spec.js";
import { oneHeapFiller, oneHeapTable } from "../../../src/reference/one-heap.js";
import { Job } from "../../../src/runtime/job.js";
import { drain, drainAndClose, firstDifference } from "../../support/streams.js";

export const shapeOf = (name) => parseGame(name).shape;
export const ascending = (list) => [...new Set(list)].sort((a, b) => a - b);
export const conventions = fc.constantFrom(undefined, "normal", "misere");
export const setOf = (most, maxLength, minLength = 1) =>
  fc.array(fc.integer({ min: 1, max: most }), { minLength, maxLength, size: "max" }).map(ascending);
export const rangesOf = (most, longest) =>
  fc
    .array(fc.tuple(fc.integer({ min: 1, max: most }), fc.integer({ min: 1, max: longest })), {
      minLength: 1,
      maxLength: 4,
    })
    .map((ranges) => ascending(ranges.flatMap(([first, length]) => Array.from({ length }, (_, at) => first + at))));

export function expected(shape, to, outcomes) {
  const values = oneHeapTable(shape, to, outcomes === "misere");
  return outcomes ? values.map((value) => Math.min(value, 1)) : values;
}

/** Runs to `pause`, saves, and goes on to `to` in a new stream. */
export async function expectAgreement(shape, { to, pause = to, outcomes, ...settings }) {
  const job = new Job({ threads: 1, ...settings });
  const first = await openSubtraction(shape, { to: pause, job, outcomes });
  const head = await drain(first);
  const resume = first.save();
  first.close();
  const tail = await drainAndClose(openSubtraction(shape, { to, job, outcomes, resume }));
  expect(firstDifference(head.concat(tail), expected(shape, Math.max(to, pause), outcomes))).toBeNull();
}

export const finite = (moves) => ({ kind: "subtraction", moves });
export const endless = (moves) => ({
  kind: "infinite-subtraction",
  movesUpTo: (limit) => moves.filter((move) => move <= limit),
});
export const allBut = (excluded) => ({ kind: "all-but", excluded });

export const membersWhere = (holds, to) => Array.from({ length: to }, (_, at) => at + 1).filter(holds);

export async function coldList(shape, request) {
  const cold = [];
  for await (const batch of coldSubtraction(shape, request)) for (const heap of batch) cold.push(heap);
  return cold;
}

/** Goes on from a made-up window, which reaches states that a run from heap 0 would take too long to. */
export async function expectContinuation(moves, recent, { position = 2 ** 32 - 100, count, outcomes, ...settings }) {
  const wanted = new Uint32Array(recent.length + count);
  wanted.set(recent);
  oneHeapFiller(finite(moves), 0)(wanted, recent.length, wanted.length);
  const request = {
    to: position + 2 ** 20,
    job: new Job({ threads: 1, ...settings }),
    outcomes,
    resume: { position, recent },
  };
  const stream = await openSubtraction(finite(moves), request);
  const got = (await drain(stream, position + count)).slice(0, count);
  stream.close();
  const tail = wanted.subarray(recent.length).map((value) => (outcomes ? Math.min(value, 1) : value));
  expect(firstDifference(got, tail)).toBeNull();
}

/**
 * A window of random values below `bound`, and so many moves that a heap lacks only a value or two: a mark that is lost
 * or misplaced then shows. No move is shorter than `countFor(moveCount)` heaps, so all their options are in the window.
 */
export function spreadWindow(bound, seed, countFor) {
  const moveCount = Math.round(bound * Math.log(bound / 2));
  const count = countFor(moveCount);
  const moves = Array.from({ length: moveCount + (seed % 64) }, (_, at) => count + 2 * at);
  return { moves, count, draws: fc.sample(fc.noBias(fc.nat(bound - 1)), { seed, numRuns: moves.at(-1) }) };
}
