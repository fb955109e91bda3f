import fc from "fast-check";
import { expect, test } from "vitest";
import { parseGame } from "../../src/games/spec.js";
import { count } from "../../src/index.js";
import { oneHeapGame, valuesByRules } from "../support/games.js";

/** Adds one heap at a time, and keeps how many lists have each value. */
function countPlainly(values, heaps) {
  let lists = new Map([[0, 1n]]);
  for (let length = 0; length < heaps; length++) {
    const longer = new Map();
    for (const [sum, ways] of lists)
      for (const value of values) longer.set(sum ^ value, (longer.get(sum ^ value) ?? 0n) + ways);
    lists = longer;
  }
  return lists.get(0) ?? 0n;
}

test("the count is that of adding heap after heap, also from a least heap and modulo any number", () => {
  const modulus = fc.oneof(fc.bigInt(1n, 64n), fc.bigInt(1n, 10n ** 30n));
  const range = fc.tuple(fc.nat(30), fc.nat(30)).map((ends) => ends.sort((a, b) => a - b));
  return fc.assert(
    fc.asyncProperty(
      oneHeapGame,
      range,
      fc.integer({ min: 1, max: 25 }),
      modulus,
      async (name, [from, to], heaps, mod) => {
        const wanted = countPlainly(valuesByRules(parseGame(name), to).slice(from), heaps);
        expect(await count(name, { from, to, heaps })).toMatchObject({ from, to, heaps: BigInt(heaps), count: wanted });
        expect(await count(name, { from, to, heaps, mod })).toMatchObject({ mod, count: wanted % mod });
      },
    ),
  );
});

test("with Nim heaps below a power of two, all but the last are free", async () => {
  expect((await count("nim", { to: 2 ** 17 - 1, heaps: 5 })).count).toBe(2n ** 68n);
  // By Fermat, 8^(K-1) is 1 modulo a prime p where p-1 divides K-1.
  expect((await count("nim", { to: 7, heaps: "10^50*(1e9+6)+1", mod: "1e9+7" })).count).toBe(1n);
});

test("heaps that a game rules out are not counted", async () => {
  expect((await count("n -> n-2; valid n%2=0", { to: 6, heaps: 2 })).count).toBe(8n);
});

test("a period counts a range that no table could hold", async () => {
  expect(await count("subtraction:1", { to: 10 ** 12 - 1, heaps: 3 })).toMatchObject({
    count: 10n ** 36n / 2n,
    method: "period",
  });
});

test.each([
  ["kayles", { to: 5 }, /--heaps/],
  ["kayles", { to: 5, heaps: 0 }, /--heaps must be at least 1/],
  ["kayles", { to: 5, heaps: 2, mod: 0 }, /--mod must be at least 1/],
  ["kayles", { to: 5, heaps: 1e9 }, /give --mod/],
  ["nim", { to: 5, heaps: 2, misere: true }, /do not add/],
  ["nim", { to: 5, heaps: 2, pass: true }, /do not add/],
  ["wythoff", { to: 5, heaps: 2 }, /single heaps/],
  ["moore-nim:k=2,heaps=1", { to: 5, heaps: 2 }, /single heaps/],
])("%s with %j is refused", (game, options, cause) => expect(count(game, options)).rejects.toThrow(cause));
