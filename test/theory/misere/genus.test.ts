import fc from "fast-check";
import { expect, test } from "vitest";
import { genus } from "../../../src/index.js";
import { Job } from "../../../src/runtime/job.js";
import { Budget } from "../../../src/theory/misere/budget.js";
import { Forms } from "../../../src/theory/misere/forms.js";
import { directSearch, heapGame } from "../../support/misere.js";

const TWOS = 7;

/** The first misere values that a genus symbol stands for. */
function digitsOf(symbol) {
  const [, spelt] = symbol.split("^");
  const digits = (spelt.startsWith("(") ? spelt.slice(1, -1).split(",") : [...spelt]).map(Number);
  while (digits.length < TWOS) digits.push(digits.at(-2));
  return digits.slice(0, TWOS);
}

async function expectGenusOfSearch(game, to) {
  const { misereValue, grundyValue } = directSearch(game);
  const { rows } = await genus(game, { to });
  expect(rows.map((row) => [row.position, row.value, row.misereValue, digitsOf(row.genus)])).toEqual(
    rows.map(({ position }) => [
      position,
      grundyValue([position]),
      misereValue([position]),
      Array.from({ length: TWOS }, (_, twos) => misereValue([position], twos)),
    ]),
  );
  return rows;
}

test("the genus is that of a direct search", async () => {
  const classes = new Set();
  await fc.assert(
    fc.asyncProperty(heapGame, async (game) => {
      for (const row of await expectGenusOfSearch(game, 11)) classes.add(row.class);
    }),
    { numRuns: Number(process.env.RUNS ?? 40) },
  );
  expect(classes).toEqual(new Set(["tame", "restive", "restless", "wild"]));
});

test.each([
  ["wythoff", 6],
  ["nim:heaps=3", 3],
  ["chomp", 5],
  ["x,y -> x-1,y+1 | x,y-t | 0,x & 0,y if x>0 and y>1", 3],
])("so is that of %s, which has several heaps", async (game, to) => {
  expect((await expectGenusOfSearch(game, to)).length).toBeGreaterThan(15);
});

test("symbols and classes are written as in the literature", async () => {
  const { rows } = await genus("kayles", { from: 1, to: 9 });
  expect(rows.map((row) => row.genus).join(" ")).toBe("1^031 2^20 3^31 1^031 4^146 3^31 2^20 1^13 4^046");
  expect(rows[4]).toEqual({ position: [5], value: 4, misereValue: 1, outcome: "N", genus: "4^146", class: "restless" });
  expect((await genus("0.75", { from: 5, to: 5 })).rows).toMatchObject([{ genus: "1^431", class: "restive" }]);
  expect((await genus("nim:heaps=1", { from: 8, to: 8 })).rows).toMatchObject([{ genus: "8^(8,10)", class: "tame" }]);
});

test("the canonical forms born by days 0 to 4 number 1, 2, 3, 5 and 22, as Conway counts", () => {
  const forms = new Forms(new Budget(new Job(), "the test"));
  let born = [];
  const counts = [0, 1, 2, 3, 4].map(() => {
    const subsets = Array.from({ length: 2 ** born.length }, (_, set) => born.filter((_, at) => (set >> at) & 1));
    born = [...new Set(subsets.map((options) => forms.withOptions(options)))];
    return born.length;
  });
  expect(counts).toEqual([1, 2, 3, 5, 22]);
});

test("a deep game needs no deep call stack", async () => {
  const { rows } = await genus("subtraction:1,2", { from: 30_001, to: 30_001 });
  expect(rows).toMatchObject([{ value: 1, outcome: "P" }]);
});

test("limits and endless play are refused, with the way out", async () => {
  await expect(genus("kayles", { to: 1e9 })).rejects.toThrow(/at most 2\^22 positions/);
  const cycle = { name: "cycle", moves: ([heap]) => [[(heap + 1) % 3]] };
  await expect(genus(cycle, { to: 2 })).rejects.toThrow(/has a cycle.*\[0\] -> \[1\] -> \[2\] -> \[0\]/);
  const { message } = await genus("kayles", { to: 100, memory: "200kB" }).catch((error) => error);
  const to = Number(/--to (\d+) fits/.exec(message)[1]);
  expect((await genus("kayles", { to, memory: "200kB" })).rows).toHaveLength(to + 1);
});
