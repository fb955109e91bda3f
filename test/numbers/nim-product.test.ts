import fc from "fast-check";
import { expect, test } from "vitest";
import { nimInverse, nimProduct } from "../../src/numbers/nim-product.js";

test("small products follow Conway's definition", () => {
  const products = [];
  for (let a = 0; a < 40; a++) {
    products.push([]);
    for (let b = 0; b < 40; b++) {
      const seen = new Set();
      for (let x = 0; x < a; x++)
        for (let y = 0; y < b; y++) seen.add(products[x][b] ^ products[a][y] ^ products[x][y]);
      for (products[a][b] = 0; seen.has(products[a][b]); ) products[a][b]++;
    }
  }
  expect(products.map((row, a) => row.map((_, b) => Number(nimProduct(BigInt(a), BigInt(b)))))).toEqual(products);
});

test.each([2n, 4n, 16n, 256n, 2n ** 16n, 2n ** 32n, 2n ** 64n])(
  "the Fermat power %i multiplies as it should",
  (power) => {
    expect(nimProduct(power, power)).toBe((3n * power) / 2n);
    expect(nimProduct(power, power - 1n)).toBe(power * (power - 1n));
  },
);

test("large numbers obey the laws of a field", () => {
  const number = fc.bigInt(1n, 2n ** 100n);
  fc.assert(
    fc.property(number, number, number, (a, b, c) => {
      expect(nimProduct(a, b ^ c)).toBe(nimProduct(b, a) ^ nimProduct(c, a));
      expect(nimProduct(nimProduct(a, b), c)).toBe(nimProduct(a, nimProduct(b, c)));
      expect(nimProduct(a, nimInverse(a))).toBe(1n);
    }),
  );
});
