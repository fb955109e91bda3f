import { expect, test } from "vitest";
import { oneHeapTable } from "../../../../src/reference/one-heap.js";
import { drainAndClose, firstDifference } from "../../../support/streams.js";
import { open, shapeOf, TINY } from "../support.js";
import { expectForced } from "./support.js";

// Between them: parity in the mask, one to three takes that split, a mask without its lowest bits, and unequal parts.
const FEW_RARE_HEAPS = ["0.106", "0.104", "0.167", "0.174", "0.205", "0.454", "4.045"];
const MANY_RARE_HEAPS = ["0.14", "0.364", "0.776", "officers", "grundy"];

test.each(FEW_RARE_HEAPS)("the compiled guess agrees with the direct method on %s", (name) =>
  expectForced(name, 40_003, ["compiled-guess"]),
);

test("the compiled guess waits for a new rare heap to pass a long take that leaves one heap", () =>
  expectForced("0.5200000000006", 6546, ["compiled-guess"]));

test.each(MANY_RARE_HEAPS)("rings agree with the direct method on %s", (name) =>
  expectForced(name, 30_001, ["far-rings"]),
);

// The last two have values past a byte, so some of their rare heaps cannot be checked as bytes.
test.each(["0.106", "0.14", "0.161", "grundy", "officers", "0.014"])(
  "a screen agrees with the direct method on %s",
  (name) => expectForced(name, 50_001, ["far-screened"]),
);

test("a screened part can be shared, and can hold late rare heaps", () =>
  expectForced("0.16", 40_000, ["far-screened", "far-shared", "all-threads", "sliding-window"], {
    ...TINY,
    threads: 3,
  }));

test.each([2, 7, 16])("the far tier can be divided for %i threads", (threads) =>
  expectForced("0.364", 20_000, ["far-rings", "far-shared", "all-threads"], { threads }),
);

test("the compiled guess goes on in a table that slides, with a helper to prove it", () =>
  expectForced("0.106", 60_000, ["compiled-guess", "sliding-window", "all-threads"], { ...TINY, threads: 2 }));

test("the compiled guess gives way to late rare heaps, and serves their replay", () =>
  expectForced("0.16", 40_000, ["compiled-guess", "sliding-window"], TINY));

test.each([
  ["takes 16 apart", `0.6${"0".repeat(15)}4`],
  ["a take of 16 that leaves one heap", `0.106${"0".repeat(12)}2`],
  ["takes further apart than a step", `0.167${"0".repeat(140)}6`],
])("every guess agrees with the reference on a code with %s", async (_, name) => {
  const wanted = oneHeapTable(shapeOf(name), 5000);
  for (const method of ["compiled-guess", "far-rings", "far-decoded"]) {
    const values = await drainAndClose(open(name, 5000, { forcedMethods: ["guess-and-prove", method] }));
    expect(firstDifference(values, wanted), method).toBeNull();
  }
});
