import { expect, test } from "vitest";
import { verify } from "../../../src/index.js";

const rows = (text) => text.split(" ").map((row) => row.split(",").map(Number));

test.each([
  [{ column: "b", against: rows("1000,2618 1,2 2,5") }, 3],
  [{ column: "b", from: 1, against: [2, 5, 7] }, 3],
  [{ column: "a", shift: 1, against: rows("1,0 2,1 3,3") }, 3],
  [{ column: "b", terms: 2, against: [0, 2, 99] }, 2],
  [{ pairs: true, against: rows("0,0 1,2 3,5") }, 3],
  [{ pairs: true, to: 5, against: rows("0,0,0 1,1,2 2,3,5 3,4,7") }, 3],
  [{ value: 1, against: rows("0,1 2,2 1,0") }, 3],
  [{ as: "cold", order: "triangle", against: rows("0,0 2,1 5,3") }, 3],
])("Wythoff's game agrees with %j", async (options, checked) => {
  expect(await verify("wythoff", options)).toMatchObject({ agree: true, checked });
});

test.each([
  [
    { column: "b", against: [0, 2, 6] },
    { position: [2], column: "b", claims: { computed: 5, expected: 6 } },
  ],
  [
    { pairs: true, against: rows("0,0 1,2 4,7") },
    { position: [2], column: "a", claims: { computed: 3, expected: 4 } },
  ],
  [
    { pairs: true, to: 4, against: rows("0,0 1,2 3,4") },
    { position: [2], column: "a", claims: { computed: null, expected: 3 } },
  ],
  [
    { value: 1, against: rows("0,1 1,0 1,1") },
    { position: [1, 1], claims: { computed: 2, expected: 1 } },
  ],
  [
    { value: 1, to: 2, against: rows("0,1 1,0") },
    { position: [2, 2], claims: { computed: 1, expected: null } },
  ],
])("%j has a mismatch", async (options, mismatch) => {
  expect(await verify("wythoff", options)).toMatchObject({ agree: false, mismatch });
});

test.each([
  [{ pairs: true, against: [1, 2] }, /does not fit/],
  [{ column: "b", against: ["P"] }, /does not fit/],
  [{ column: "b", against: [] }, /nothing to compare/],
])("%j is refused", (options, cause) => expect(verify("wythoff", options)).rejects.toThrow(cause));
