import { expect, test } from "vitest";
import { moveSetFromFile } from "../../../src/io/read/move-set.js";

test.each([
  "1,3,4",
  "1\r\n3\r\n4\r\n",
  "# mine\n1 3\t4 # last",
  "moves\n1\n3\n4",
  "[1, 3, 4]",
  "１\n3\n4",
  '"1";"3";"4";',
])("the file %j is the set 1,3,4", (text) => {
  expect(moveSetFromFile(text)).toBe("1,3,4");
});

test.each(['1\n"1,400"\n', "1\n1 400\n", "1,050"])(
  "the grouped thousands of %j are not read as several moves",
  (text) => {
    expect(() => moveSetFromFile(text)).toThrow(/one move or several/);
  },
);

test("a b-file is not read as a set of moves", () => {
  expect(() => moveSetFromFile("1 2\n2 3\n3 5\n")).toThrow(/row numbers/);
});
