import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { period, stats, sweep, verify } from "../../src/index.js";
import { rowsOf, TRIPLE, textOf, triples } from "./support.js";

describe("which games there are", () => {
  test("loops nest in order, and may be empty, listed or filtered", async () => {
    const loops = ["a=1..3,9,7", "b=a/2..4", "c=b+2..5"];
    const wanted = [];
    for (const a of [1, 2, 3, 9, 7]) {
      for (let b = Math.ceil(a / 2); b <= 4; b++)
        for (let c = b + 2; c <= 5; c++) if (c !== a + 2) wanted.push({ a, b, c });
    }
    expect(await rowsOf(TRIPLE, { for: loops, where: "c != a+2" })).toMatchObject(wanted);
  });

  test.each([
    ["1<a<b", ["2,3", "2,4", "3,4"]],
    ["4>=a>b>=2", ["3,2", "4,2", "4,3"]],
    ["a=b=2", ["2,2"]],
    ["a!=b and 3/(a-b)=1", ["4,1"]],
    ["b=4 and (a=b or 3/(b-a)=1)", ["1,4", "4,4"]],
    ["(a<3)=(b<2)=0 and a=b", ["3,3", "4,4"]],
  ])("%s reads as in a paper", async (where, pairs) => {
    const rows = await rowsOf("subtraction:{a},{b}", { for: ["a=1..4", "b=1..4"], where });
    expect(rows.map(({ a, b }) => `${a},${b}`)).toEqual(pairs);
  });

  test("a list may choose each game from the row before", async () => {
    let give = (_period) => {};
    async function* doubling() {
      for (let move = 1; move < 20; ) {
        const period = new Promise((resolve) => {
          give = resolve;
        });
        yield `subtraction:${move}`;
        move = await period;
      }
    }
    const periods = [];
    for await (const row of sweep(doubling(), { threads: 1 })) {
      periods.push(row.period);
      give(row.period);
    }
    expect(periods).toEqual([2, 4, 8, 16, 32]);
  });

  test("a list that stalls holds up neither its rows nor a cancellation", async () => {
    async function* stalling() {
      yield* ["0.1", "0.2", "0.3"];
      await new Promise(() => {});
    }
    const stop = new AbortController();
    const rows = sweep(stalling(), { threads: 1, signal: stop.signal });
    for (const game of ["0.1", "0.2", "0.3"]) expect((await rows.next()).value).toMatchObject({ game });
    setTimeout(() => stop.abort());
    await expect(rows.next()).rejects.toMatchObject({ code: "ABORTED" });
  });

  test("a question mark is every octal digit", async () => {
    const rows = await rowsOf("0.??", { to: 200 });
    expect(rows).toHaveLength(64);
    expect(rows[0o07]).toMatchObject({ game: "0.07", period: 34, preperiod: 53 });
    expect(rows[0o60]).toEqual({ game: "0.6", ...(await period("officers", { to: 200 })) });
  });

  test("an endless list is read only a bounded way ahead", async () => {
    let read = 0;
    let isClosed = false;
    function* endless() {
      try {
        for (;;) yield `subtraction:${1 + (read++ % 50)}`;
      } finally {
        isClosed = true;
      }
    }
    let seen = 0;
    for await (const row of sweep(endless(), { threads: 1 })) {
      expect(row.period).toBe(2 + 2 * (seen % 50));
      if (++seen === 3000) break;
    }
    expect(read).toBeLessThan(50_000);
    expect(isClosed).toBe(true);
  });
});

describe("rows", () => {
  test("have the fields of their task, without timings", async () => {
    const { seconds: _, checksum, max, histogram } = await stats("kayles", { to: 99 });
    const [row] = await rowsOf(["Kayles"], { task: "stats", to: 99 });
    expect(row).toMatchObject({ game: "kayles", checksum: String(checksum), max, histogram });
    expect(row).not.toHaveProperty("seconds");
    expect(await rowsOf(["wythoff"], { task: "verify", to: 9 })).toEqual([await verify("wythoff", { to: 9 })]);
  });

  test("say why a game failed, and the sweep goes on", async () => {
    const broken = { name: "broken", moves: () => [[-1]] };
    expect(await rowsOf(["wythoff", broken, "0.6", "kayles"], { to: 500 })).toMatchObject([
      { game: "wythoff", error: expect.stringMatching(/one heap/) },
      { game: "broken", error: expect.any(String) },
      { game: "0.6", proved: false, checkedTo: 500 },
      { game: "kayles", period: 12 },
    ]);
    expect(await rowsOf("subtraction:{6/a}", { for: "a=0,4,2" })).toMatchObject([
      { a: 0, error: expect.stringMatching(/zero/) },
      { a: 4, game: "subtraction:3/2", error: expect.stringMatching(/whole/) },
      { a: 2, period: 6 },
    ]);
  });

  test.each(["period", "stats", "verify"])("of %s keep users' text as text in CSV", async (task) => {
    const names = ["=1+1", 'say "hi", twice', "two\nlines", "@sum", "subtraction:2,3"];
    const rows = parse(await textOf(names, { task, to: 20 }), { columns: true });
    expect(rows.map(({ game }) => game)).toEqual(["'=1+1", names[1], names[2], "'@sum", names[4]]);
    expect(rows.map(({ error }) => error !== "")).toEqual([true, true, true, true, false]);
  });

  test("are the same bytes on any number of threads", async () => {
    const options = { ...triples(22), where: "gcd(a,b)=1", engine: "reference" };
    expect(await textOf(TRIPLE, { ...options, threads: 3 })).toBe(await textOf(TRIPLE, { ...options, engine: "auto" }));
  });

  test.each([1, 2])("stop when cancelled in the middle of a game, on %i threads", async (threads) => {
    const options = { to: 1e9, threads, signal: AbortSignal.timeout(400) };
    await expect(rowsOf(["0.007", "0.06", "0.007"], options)).rejects.toMatchObject({ code: "ABORTED" });
  });
});
