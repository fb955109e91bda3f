import fc from "fast-check";
import { expect, test } from "vitest";
import { oneHeapTable } from "../../../src/reference/one-heap.js";
import { drain, drainAndClose, firstDifference } from "../../support/streams.js";
import { codes, expectSame, open, savedAt, shapeOf } from "./support.js";

const hexadecimal = fc
  .tuple(codes("04", "0123456789ABCDEF", 5), fc.constantFrom(..."89ABCDEF"))
  .map((parts) => parts.join(""));
const shared = (threads) => ({ threads, forcedMethods: ["all-threads"] });

test("batches on several threads agree with the reference", async () => {
  const check = async (name, threads) => {
    // The reference is cubic, so only the start of a table that is long enough for threads is read.
    const stream = await open(name, 5000, shared(threads));
    const values = await drain(stream, 400);
    stream.close();
    expect(firstDifference(values, oneHeapTable(shapeOf(name), values.length - 1))).toBeNull();
  };
  await fc.assert(fc.asyncProperty(hexadecimal, fc.constantFrom(2, 3, 16), check), { numRuns: 10 });
});

// The rows of the first widen in the middle of a batch, and the last has the longest take.
test.each(["0.3F", "0.F", `0.F${"0".repeat(254)}8`])("%s has the same values on several threads", (name) =>
  expectSame(name, 4500, shared(3)),
);

test("a run resumes on several threads", async () => {
  const { before, resume } = await savedAt("0.3F", 1000);
  const after = await drainAndClose(open("0.3F", 4200, shared(2), { resume }));
  expect(firstDifference([...before, ...after], await drainAndClose(open("0.3F", 4200)))).toBeNull();
});
