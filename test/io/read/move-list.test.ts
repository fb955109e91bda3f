import { expect, test } from "vitest";
import { parseMoveList } from "../../../src/io/read/move-list.js";

test.each([
  "(1,0), (0,12)",
  "# mine\r\nx;y\r\n1;0\r\n\r\n0;12\r\n",
  "[\n  [1,\n 0],\n  [0, 12]\n]",
  "1 0\n0\t12",
  "y,x\n0,1\n12,0",
])("the moves %j are read", (text) => {
  expect(parseMoveList(text).join(" ")).toBe("1,0 0,12");
});

test.each(["x,y\nNaN,0\n0,1", "1,0\n-1,2", "x,y\n,0\n0,1", "1,0\n1,2,3"])(
  "the moves %j are refused at their line",
  (text) => {
    expect(() => parseMoveList(text)).toThrow(/^line 2/);
  },
);

test("grouped thousands beside another amount are one amount", () => {
  expect(parseMoveList('"1,400",2')).toEqual([[1400, 2]]);
});
