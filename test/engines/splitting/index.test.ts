import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { openSplitting } from "../../../src/engines/splitting/index.js";
import { MAX_CODE_DIGITS } from "../../../src/games/shapes/splitting.js";
import { LONGEST_TAKE } from "../../../src/generated/splitting.js";
import { oneHeapTable } from "../../../src/reference/one-heap.js";
import { Job } from "../../../src/runtime/job.js";
import { drainAndClose, firstDifference } from "../../support/streams.js";
import { codes, expectReference, open, shapeOf } from "./support.js";

describe("against the reference", () => {
  test("short octal codes", async () => {
    await fc.assert(fc.asyncProperty(codes("04", "01234567", 5), fc.nat(6000), expectReference), { numRuns: 30 });
  });

  test("codes with many takes that split", async () => {
    const name = fc.string({ unit: fc.constantFrom(..."04567"), minLength: 16, maxLength: 40 });
    await fc.assert(
      fc.asyncProperty(name, fc.nat(2500), (digits, to) => expectReference(`0.${digits}`, to)),
      { numRuns: 10 },
    );
    await expectReference(`0.${"0".repeat(100)}${"7".repeat(156)}`, 1200);
  });

  test("long octal codes", async () => {
    const name = codes("04", `${"0".repeat(100)}1234567`, 256);
    await fc.assert(fc.asyncProperty(name, fc.nat(4000), expectReference), { numRuns: 15 });
  });

  // Between them: parity in the mask, several takes that split, late rare heaps, and values past a byte.
  test.each(["grundy", "officers", "0.007", "0.106", "0.16", "0.127", "0.376", "0.454", "4.045"])("%s", (name) =>
    expectReference(name, 12_000),
  );

  test("hexadecimal codes", async () => {
    await fc.assert(fc.asyncProperty(codes("04", "0123456789ABCDEF", 4), fc.nat(300), expectReference));
    await expectReference("0.8", 1000);
  });

  test("codes that never split, in both conventions", async () => {
    const check = async (name, to) => {
      await expectReference(name, to);
      const outcomes = oneHeapTable(shapeOf(name), to, true).map((value) => Math.min(value, 1));
      expect(firstDifference(await drainAndClose(open(name, to, {}, { outcomes: "misere" })), outcomes)).toBeNull();
    };
    const name = fc.oneof(codes("0", "0123", 6), codes("0", "0123", 256));
    await fc.assert(fc.asyncProperty(name, fc.nat(2000), check), { numRuns: 30 });
    await check(`0.${"3".repeat(256)}`, 40_000);
  });

  test("values past 16 bits", async () => {
    // No code gets there in a test's time, so the head is made up, with splits of every value that fits.
    const shape = { kind: "splitting", digits: [4, ...Array(256).fill(4)] };
    for (const bits of [15, 16]) {
      const head = Uint16Array.from(fc.sample(fc.noBias(fc.nat(2 ** bits - 1)), 12_000)).fill(0, 0, 1);
      const wanted = new Uint32Array(head.length + 4);
      wanted.set(head);
      for (let heap = head.length; heap < wanted.length; heap++) {
        const seen = new Uint8Array(2 ** 18);
        for (let rest = heap - 256; rest <= heap; rest++) {
          for (let part = 1; 2 * part <= rest; part++) seen[wanted[part] ^ wanted[rest - part]] = 1;
        }
        wanted[heap] = seen.indexOf(0);
      }
      const request = { to: wanted.length - 1, job: new Job(), resume: { position: head.length, head } };
      expect(await drainAndClose(openSplitting(shape, request))).toEqual([...wanted.subarray(head.length)]);
      expect(wanted[head.length]).toBe(2 ** bits);
    }
  });
});

test.each([
  ["officers", 10_344],
  ["0.007", 9168],
])("%s first passes a byte at heap %i", async (name, heap) => {
  const values = await drainAndClose(open(name, 11_000));
  expect([values.findIndex((value) => value > 255), values[heap]]).toEqual([heap, 256]);
});

test("a code that splits in three is refused at once if its table cannot fit", async () => {
  await expect(open("0.3F", 1e9)).rejects.toMatchObject({ code: "LIMIT" });
});

test("the kernels have room for the longest code", () => {
  expect(LONGEST_TAKE).toBe(MAX_CODE_DIGITS);
});
