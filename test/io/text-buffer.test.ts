import fc from "fast-check";
import { expect, test } from "vitest";
import { TextBuffer } from "../../src/io/text-buffer.js";

test("numbers of any length are spelt right", () => {
  const nearPower = fc.tuple(fc.nat(15), fc.integer({ min: -1, max: 1 })).map(([power, off]) => 10 ** power + off);
  const text = new TextBuffer();
  fc.assert(
    fc.property(fc.oneof(fc.maxSafeNat(), nearPower, fc.nat()), (n) => {
      text.start(20);
      text.number(n);
      expect(Buffer.from(text.bytes()).toString()).toBe(String(n));
    }),
    { numRuns: 2000 },
  );
});
