import { expect, test } from "vitest";
import { parseGame } from "../../../src/games/spec.js";
import { table } from "../../../src/index.js";

const coldOptions = (f, heap) => parseGame(`maximum-nim:f=${f}`).formula.movesTo([heap], 0n);

test("the formula lists the winning move itself where f is a small share of the heap", () => {
  expect(coldOptions("n/1000", 10n ** 9n)).toEqual([[999_584_176n]]);
  expect(coldOptions("n/1000", 10n ** 15n)).toHaveLength(1);
  expect(coldOptions("n/10000", 10n ** 9n)).toHaveLength(1);
});

test.each(["n/1000", "n/7", "99n/100", "sqrt(n)"])(
  "with f=%s, that move is to the table's last cold heap",
  async (f) => {
    const { values } = await table(`maximum-nim:f=${f}`, { to: 300_000, engine: "wasm" });
    expect(coldOptions(f, 300_000n)).toEqual([[BigInt(values.lastIndexOf(0))]]);
  },
);
