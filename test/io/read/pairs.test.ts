import { expect, test } from "vitest";
import { readExpected } from "../../../src/io/read/expected/index.js";
import { readAll } from "./support.js";

const read = (request, text) => readAll((path) => readExpected(path, { pairs: true, ...request }), text);
const PAIRS = { heaps: 2, cold: true };
const COLUMN = { heaps: 1, column: "a-b" };

test.each([
  [PAIRS, "A title\nb;n;a\n2;1;1\n5;2;3\n", "1,1,2 2,3,5"],
  [PAIRS, "1 2\n3 5\n", "1,2 3,5"],
  [COLUMN, "value,n\n-1,1\n-2,2\n", "1,-1 2,-2"],
  [COLUMN, "n;value\n1;−1,5\n2;2.5E+00\n", "1,-1.5 2,2.5"],
  [COLUMN, "0, -1,\n-2\n", "0 -1 -2"],
  [{ ...COLUMN, offset: 5 }, "5 0\n6 -1\n", "0 -1"],
])("%j reads %j", async (request, text, entries) => expect((await read(request, text)).join(" ")).toBe(entries));

test.each([
  [PAIRS, "n,a\n0,0\n1,1\n", /lacks a column/],
  [PAIRS, "0,0,0,0\n", /line 1.*4 columns/],
  [COLUMN, "n,value\nabout 0,-1\n1,2\n", /line 2/],
  [COLUMN, "0 1\n1 99999999999999999999\n", /line 2.*2\^53/],
  [{ ...COLUMN, offset: 5 }, "5 0\n7 -1\n", /index is 7, not 6/],
])("%j refuses %j", (request, text, cause) => expect(read(request, text)).rejects.toThrow(cause));
