import { expect, test } from "vitest";
import { period, prepare, stats, table, value, winningMoves } from "../../../src/index.js";

// The rows of Wythoff's table are those of Dress, Flammenkamp and Pink.
test.each([
  ["0.8B", {}, [7, 7, 4]],
  ["0.FC", { to: 2000 }, [5, 7, 4]],
  ["0.28", {}, [53, 1, 16]],
  ["nim", {}, [1, 0, 1]],
  ["lasker", {}, [4, 1, 4]],
  ["n -> n-t if t%4=1 | n-2", {}, null],
  ["wythoff", { along: "2,n" }, [3, 0, 3]],
  ["wythoff", { along: "n,4" }, [12, 9, 12]],
  ["wythoff", { along: "3,2n+1" }, null],
  ["0.8B", { along: "3n+2" }, null],
  ["nim:heaps=3", { along: "2,n,1" }, [4, 0, 4]],
  ["0.FC", { of: "outcome" }, [1, 3, 0]],
  ["n -> n-t if t%6=1", { of: "outcome" }, [2, 0, 0]],
])("the period of %s %j is proved, and is the least that its table has", async (game, options, expected) => {
  const found = await period(game, options);
  expect(found).toMatchObject({ proved: true, theorem: "automaton" });
  if (expected) expect([found.period, found.preperiod, found.saltus]).toEqual(expected);
  const { values } = await table(game, { along: options.along, to: 300, engine: "wasm" });
  const terms = Array.from(values, (term) => (options.of ? Math.sign(term) : term));
  const steps = (shift) =>
    new Set(terms.slice(found.preperiod + shift).map((term, n) => term - terms[found.preperiod + n]));
  expect([...steps(found.period)]).toEqual([found.saltus]);
  for (let shorter = 1; shorter < found.period; shorter++) expect(steps(shorter).size).toBeGreaterThan(1);
  const before = found.preperiod - 1;
  if (before >= 0) expect(terms[before + found.period] - terms[before]).not.toBe(found.saltus);
});

test("a false period stays apparent, and a search with no end stops where no proof can come", async () => {
  const late = await period("n -> n-1 | n-2 if n>5000 and n%2=0 | n-t if t%7=1", { to: 2000 });
  expect(late).toMatchObject({ proved: false, theorem: "automaton", apparent: { preperiod: 2 } });
  expect(await period("n -> n-2 | n-3 | n/2")).toMatchObject({
    proved: false,
    theorem: "automaton",
    checkedTo: 2 ** 16,
  });
});

test.each([
  ["n -> n-t^2", {}],
  ["wythoff", { along: "n,n" }],
  ["lasker", { pass: true }],
])("%s %j is refused at once", (game, options) =>
  expect(period(game, options)).rejects.toMatchObject({ code: "UNSUPPORTED" }),
);

test("a saltus gives values, moves, tables and statistics at any heap", async () => {
  const heap = 10n ** 20n;
  const at = (n) => ((n - 7n) / 7n) * 4n + [3n, 4n, 4n, 5n, 5n, 6n, 6n][Number(n % 7n)];
  expect(await value("0.8B", heap)).toMatchObject({ value: at(heap), method: "period" });
  const { moves } = await winningMoves("0.8B", heap, { limit: 20 });
  expect(moves).toHaveLength(20);
  for (const { to } of moves) {
    expect([1n, 2n]).toContain(to.reduce((rest, [part]) => rest - part, heap));
    expect((await value(to.map((position) => ({ game: "0.8B", position })))).value).toBe(0n);
  }
  const far = await table("0.8B", { from: 10 ** 9, to: 10 ** 9 + 9 });
  expect(Array.from(far.values, BigInt)).toEqual(Array.from(far.values, (_, n) => at(10n ** 9n + BigInt(n))));
  expect((await stats("0.8B", { to: 10 ** 5 })).max).toBe(Number(at(10n ** 5n)));
});

test("a prepared table that came from a saltus has every winning move", async () => {
  const [bySaltus, computed] = await Promise.all([
    prepare("0.8B", { to: 20_000 }),
    prepare("0.8B", { to: 300, engine: "wasm" }),
  ]);
  for (const heap of [45, 100, 251])
    expect(bySaltus.winningMoves(heap, 10_000)).toEqual(computed.winningMoves(heap, 10_000));
  expect(bySaltus.value(10n ** 20n)).toBe((await value("0.8B", 10n ** 20n)).value);
  expect(() => bySaltus.winningMoves(10n ** 20n)).toThrow(/too large/);
});

test("a saltus out of reach, or values that rise with none, end the search with the cause", async () => {
  expect(await period("0.3F3")).toMatchObject({
    proved: false,
    apparent: { saltus: 5 },
    notes: [expect.stringMatching(/power of 2/), expect.stringMatching(/keep rising/)],
  });
  expect(await period("0.F6")).toMatchObject({ proved: false, checkedTo: 4096 });
  expect(await period("C.0")).toMatchObject({ proved: false, checkedTo: 512 });
  await expect(value("0.2048", 10n ** 20n)).rejects.toThrow(/keep rising up to heap 4096/);
});

test("a rule that is searched for small heaps has its period for huge ones", async () => {
  const game = "n -> n-4 & 2 if n%4!=2 and n>2 | 3 if n>3 and n%2=1 | 3 if n>3 and n%4=2";
  expect(await value(game, 10n ** 30n + 3n)).toMatchObject({ value: (await value(game, 803)).value, method: "period" });
});
