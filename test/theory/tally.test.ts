import fc from "fast-check";
import { expect, test } from "vitest";
import binary, { FEW_CHUNK, FEW_LARGEST_VALUE, FEW_MOST_VALUES } from "../../src/generated/tally.js";
import { Job } from "../../src/runtime/job.js";
import { Workspace } from "../../src/runtime/wasm/workspace.js";
import { PIECE_BYTES, TALLY_METHODS, Tally } from "../../src/theory/tally.js";

function plainCount(values, from, byParity) {
  const max = values.reduce((a, b) => Math.max(a, b));
  const counters = new Float64Array((max + 1) * (byParity ? 4 : 1));
  let [total, weighted] = [0, 0];
  for (let index = 0; index < values.length; index++) {
    const at = byParity ? 4 * values[index] + 2 * ((from + index) % 2) : values[index];
    counters[at]++;
    if (byParity) counters[at + 1] = from + index;
    total += values[index];
    weighted += index * values[index];
  }
  const checksum = BigInt.asUintN(64, BigInt(from + 1) * BigInt(total) + BigInt(weighted));
  return { position: from + values.length, max, maxRow: from + values.indexOf(max), checksum, counters };
}

/** Tallies the values in two blocks that lie in another kernel's memory, unless `inKernel` is false. */
async function tallied(values, { from = 0, cut = 0, method, inKernel = true }) {
  const lender = await Workspace.open(binary);
  const lent = lender.view(values.constructor, lender.allocate(values.byteLength), values.length);
  lent.set(values);
  const ran = [];
  const job = new Job({ forcedMethods: [method], onMethod: (name) => ran.push(name) });
  const tally = await Tally.open(job, from, method === "by-parity");
  for (const block of [[0, cut], [cut]]) tally.add((inKernel ? lent : values).subarray(...block));
  const state = tally.save();
  expect(Buffer.compare(bytesOf(lent), bytesOf(values))).toBe(0);
  tally.close();
  lender.release();
  return { state, ran };
}

const bytesOf = (array) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
// Comparing bytes is far quicker than comparing long arrays item by item.
const comparable = (state) => ({ ...state, counters: Buffer.from(bytesOf(state.counters)).toString("hex") });

const few = fc.tuple(fc.constant(Uint8Array), fc.oneof(fc.nat(FEW_LARGEST_VALUE), fc.constant(FEW_LARGEST_VALUE)));
const any = fc.oneof(few, fc.constantFrom([Uint8Array, 255], [Uint16Array, 300], [Uint32Array, 70_000]));
const chunks = fc.oneof(
  fc.integer({ min: FEW_CHUNK, max: 4 * FEW_CHUNK }),
  fc.constantFrom(FEW_CHUNK, PIECE_BYTES, PIECE_BYTES + FEW_CHUNK + 1),
);
const from = fc.constantFrom(0, 7, 2 ** 32 - 3, 2 ** 52);
const valuesOf = ([Type, most], length, seed) =>
  new Type(length).map((_, at) => (seed === null ? most : (Math.imul(at + seed, 0x9e3779b1) >>> 8) % (most + 1)));

test.each(TALLY_METHODS)("the method %s agrees with a plain count", (method) => {
  const isFew = method.startsWith("few");
  const [kind, length] = isFew ? [few, chunks] : [any, fc.oneof(chunks, fc.integer({ min: 1, max: 200 }))];
  const seed = fc.option(fc.nat());
  const property = fc.asyncProperty(kind, length, fc.nat(99), from, seed, async (kind, length, cut, from, seed) => {
    const values = valuesOf(kind, cut + length, seed);
    const { state, ran } = await tallied(values, { from, cut, method });
    expect(comparable(state)).toEqual(comparable(plainCount(values, from, method === "by-parity")));
    expect(ran).toContain(method);
    // The vector methods leave over only the short first block and what follows the last whole chunk.
    const leftOver = isFew ? [cut, length % FEW_CHUNK].filter(Boolean).map(() => "each-value") : [];
    expect(ran.filter((name) => name !== method)).toEqual(leftOver);
  });
  const fullest = [[Uint8Array, 15], FEW_MOST_VALUES, 0, 0, null];
  const longest = [[Uint8Array, 7], FEW_MOST_VALUES + FEW_CHUNK + 1, 5, 7, 1];
  return fc.assert(property, { numRuns: 30, examples: [fullest, longest] });
});

test.each(["few-in-place", "few-copied"])("%s hands a value that is too large to each-value", async (method) => {
  const values = valuesOf([Uint8Array, 3], 2 * FEW_CHUNK, 1);
  values[3000] = FEW_LARGEST_VALUE + 1;
  expect(await tallied(values, { method })).toEqual({ state: plainCount(values, 0), ran: [method, "each-value"] });
});

test("a long run of one value overflows no lane", async () => {
  const values = new Uint8Array(FEW_MOST_VALUES).fill(2);
  values[9] = 4;
  expect((await tallied(values, { method: "few-in-place" })).state).toEqual(plainCount(values, 0));
});

test("values outside a kernel's memory are copied", async () => {
  const values = valuesOf([Uint8Array, 5], FEW_CHUNK, 1);
  const { state, ran } = await tallied(values, { method: "few-in-place", inKernel: false });
  expect([state, ran.at(-1)]).toEqual([plainCount(values, 0), "few-copied"]);
});
