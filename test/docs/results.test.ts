import { expect, test } from "vitest";
import { countResults, isTrueOf, recordingResults } from "./results.js";

test.each([
  ["6, with no allocation", [6], [6n]],
  ["-1n", [-1n], [1n]],
  ['"a, b: c"', ["a, b: c"], ["a"]],
  ["undefined: not a member", [undefined], [null]],
  ["[1n, 3n], [2n]", [[1n, 3n], [2n]], [[1n, 3n], [6n]]],
  ["[1, 2]", [[1, 2]], [[1, 2, 3]]],
  ["[1, ...]", [[1, 2]], [[2, 1]]],
  ["{ a: 1 }", [{ a: 1 }], [{ a: 1, b: 2 }]],
  ["{ a: [{ b: 1, ... }], ... }", [{ a: [{ b: 1, c: 2 }], d: 3 }], [{ a: [{ b: 2 }] }]],
  ["{ reason }", [{ reason: "any" }], [{ cause: "any" }]],
  ["a typed array", [new Uint8Array()], [[]]],
  ["a Uint16Array", [new Uint16Array()], [new Uint8Array()]],
])("the comment %s tells a right result from a wrong one", (comment, right, wrong) => {
  expect([isTrueOf(comment, right), isTrueOf(comment, wrong)]).toEqual([true, false]);
});

test("a result that cannot be read, or stands where none is recorded, does not pass for a remark", () => {
  expect(() => isTrueOf("{ a: 1", [{ a: 1 }])).toThrow(/cannot read/);
  const text = "f(); // 1\nf(); // a remark\nfor (;;) {\n  f(); // 2\n}\n";
  expect([recordingResults(text, "file").comments, countResults(text)]).toEqual([["1"], 2]);
});
