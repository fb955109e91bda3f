import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { oneHeapTable } from "../../src/reference/one-heap.js";
import { SparseSpaceChecker } from "../../src/reference/sparse-space.js";

test("any mask gives the values of the definition", () => {
  const code = fc.tuple(fc.constantFrom(0, 4), fc.array(fc.nat(7), { maxLength: 5 }));
  fc.assert(
    fc.property(code, fc.nat(63), fc.boolean(), fc.boolean(), ([first, rest], mask, wantsParity, isGrundys) => {
      const digits = isGrundys && rest.length === 0 ? [4] : [first, ...rest, 4];
      const shape = { kind: "splitting", digits, unequal: digits.length === 1 };
      const parities = new Set(digits.flatMap((digit, take) => (digit & 4 ? [take % 2] : [])));
      const checker = new SparseSpaceChecker({ ...shape, mask, parity: wantsParity && parities.size === 1 });
      const values = new Uint32Array(301);
      for (let heap = 1; heap <= 300; heap++) {
        values[heap] = checker.valueOf(heap, values, values, heap, false);
        checker.note(heap, values[heap]);
      }
      expect(values).toEqual(oneHeapTable(shape, 300));
    }),
    { numRuns: 300 },
  );
});

test("with few values at hand it is right or says nothing", () => {
  const shape = { kind: "splitting", digits: [0, 7, 7] };
  const values = oneHeapTable(shape, 1000);
  const silences = ([first, recent]) => {
    const checker = new SparseSpaceChecker({ ...shape, mask: 15, parity: false });
    for (let heap = 1; heap < 200; heap++) checker.note(heap, values[heap]);
    let count = 0;
    for (let heap = 200; heap < 1000; heap++) {
      const value = checker.valueOf(heap, values.subarray(0, first), values.subarray(heap - recent), recent, false);
      if (value === undefined) count++;
      else expect(value).toBe(values[heap]);
    }
    return count;
  };
  // The last rare heap is 70.
  expect([silences([100, 100]), silences([100, 60])]).toEqual([0, 800]);
  expect(silences([1, 100])).toBeGreaterThan(0);
});

test("the heap's parity is refused where takes of both parities split", () => {
  expect(() => new SparseSpaceChecker({ digits: [0, 7, 7], mask: 1, parity: true })).toThrow(/parity/);
});

test("it stands alone, for a referee to read", () => {
  expect(readFileSync(new URL("../../src/reference/sparse-space.ts", import.meta.url), "utf8")).not.toMatch(
    /^import /m,
  );
});
