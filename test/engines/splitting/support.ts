import fc from "fast-check";
import { expect } from "vitest";
import { openSplitting } from "../../../src/engines/splitting/index.js";
import { parseGame } from "../../../src/games/spec.js";
import { oneHeapTable } from "../../../src/reference/one-heap.js";
import { Job } from "../../../src/runtime/job.js";
import { drain, drainAndClose, firstDifference } from "../../support/streams.js";

export const shapeOf = (name) => parseGame(name).shape;
export const open = (name, to, settings = {}, more = {}) =>
  openSplitting(shapeOf(name), { to, job: new Job({ threads: 1, ...settings }), ...more });
export const codes = (before, digits, maxLength) =>
  fc
    .tuple(fc.constantFrom(...before), fc.array(fc.constantFrom(...digits), { minLength: 1, maxLength, size: "max" }))
    .map(([first, rest]) => `${first}.${rest.join("")}`);

/** Room for 8192 heaps, so the head has 2048. */
export const TINY = { memory: 1 };

export async function expectReference(name, to, settings = {}) {
  const values = await drainAndClose(open(name, to, settings));
  expect(firstDifference(values, oneHeapTable(shapeOf(name), to)), name).toBeNull();
}

export async function expectSame(name, to, settings) {
  const values = await drainAndClose(open(name, to, settings));
  expect(firstDifference(values, await drainAndClose(open(name, to))), name).toBeNull();
}

/** The values up to the first block's edge from `until` on, and the state there. */
export async function savedAt(name, until, settings = {}) {
  const stream = await open(name, Number.POSITIVE_INFINITY, settings);
  const before = await drain(stream, until);
  const resume = structuredClone(stream.save());
  stream.close();
  return { before, resume };
}

/** The values after `head`, from the definition. */
export function continued({ digits }, head, count) {
  const values = new Uint16Array(head.length + count);
  values.set(head);
  for (let heap = head.length; heap < values.length; heap++) {
    const seen = new Uint8Array(2 ** 16);
    for (const [take, digit] of digits.entries()) {
      const rest = heap - take;
      if (digit & 2) seen[values[rest]] = 1;
      if (digit & 4) for (let part = 1; 2 * part <= rest; part++) seen[values[part] ^ values[rest - part]] = 1;
    }
    values[heap] = seen.indexOf(0);
  }
  return values.subarray(head.length);
}
