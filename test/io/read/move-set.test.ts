import { expect, test } from "vitest";
import { moveSetFromFile } from "../../../src/io/read/move-set.js";

test.each([
  "1,3,4",
  "1\r\n3\r\n4\r\n",
  "# mine\n1 3\t4 # last",
  "moves\n1\n3\n4",
  "[1, 3, 4]",
  "Allowed moves\n1\n3\n4",
  "moves,,\n1,3,4",
  ",0\n0,1\n1,3\n2,4",
  "１\n3\n4",
  '"1";"3";"4";',
])("the file %j is the set 1,3,4", (text) => {
  expect(moveSetFromFile(text).text).toBe("1,3,4");
});

test.each(['1\n"1,400"\n', "1\n1 400\n", "1,050"])(
  "the grouped thousands of %j are not read as several moves",
  (text) => {
    expect(() => moveSetFromFile(text)).toThrow(/one move or several/);
  },
);

test("a b-file gives its terms, with a note", () => {
  expect(moveSetFromFile("1 2\n2 3\n3 5\n")).toEqual({ text: "2,3,5", notes: [expect.stringContaining("b-file")] });
});

test("a set that is wrapped over lines of equal length has no columns", () => {
  expect(moveSetFromFile("1 2\n5 8\n9 14\n")).toEqual({ text: "1,2,5,8,9,14", notes: [] });
});

test.each([
  ["take,cost\n2,5\n6,7", /line 1: the columns "take" and "cost"/],
  ["2,1\n6,1\n7,1", /line 1: .*2 columns/],
  ["1,2\n2,3\n3,5", /line 1: .*2 columns/],
  ["0 0\n1 1\n2 4", /line 1: "0" is not a move/],
  ["3\n12-10", /line 2: "12-10" is not a move/],
  ["move\nNA\n3", /line 2: "NA" is not a move/],
])("%j is refused", (text, cause) => {
  expect(() => moveSetFromFile(text)).toThrow(cause);
});
