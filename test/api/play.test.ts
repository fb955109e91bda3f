import fc from "fast-check";
import { expect, test } from "vitest";
import { resolveGame } from "../../src/api/options.js";
import { tableHeaps } from "../../src/games/game.js";
import {
  cold,
  options as listOptions,
  period,
  prepare,
  stats,
  table,
  value,
  verify,
  winningMoves,
} from "../../src/index.js";
import { anyPlay, bruteForce, spellMove } from "../support/play.js";
import { cellsBelow, ruleGames } from "../support/programs.js";

/** With repeated options, a move that leaves nothing, and a canonical form that would merge two options. */
const ownGame = {
  heaps: 2,
  canonical: ([x, y]) => (x <= y ? [x, y] : [y, x]),
  *moves([x, y]) {
    for (const take of [1, 3, 1]) {
      if (x >= take) yield [x - take, y];
      if (y >= take) yield { sum: [[x, y - take]] };
    }
    if (x + y === 5) yield { sum: [] };
  },
};

const NAMES = [
  "wythoff",
  "nim",
  "yama-nim",
  "delete-nim",
  "subtraction:1,3,4",
  "subtraction:squares",
  "allbut:2",
  "0.123",
];
const wholeGame = fc.oneof(
  fc.constantFrom(ownGame, ...NAMES),
  ruleGames({ heaps: [1, 2, 2, 3], moves: ["vectors", "ray", "cone", "set", "loop", "growing"] }).map(
    ({ text }) => text,
  ),
);
const anyEngine = fc.constantFrom("auto", "auto", "wasm", "reference");
const sizes = fc.array(fc.nat(1000), { minLength: 3, maxLength: 3 });

function cornerIn(game, drawn, most = [25, 6, 3]) {
  const heaps = tableHeaps(game);
  return drawn.slice(0, heaps).map((size) => size % (most[heaps - 1] + 1));
}

const rowsOf = (game, corner) => cellsBelow(corner).filter((position) => game.valid?.(position) ?? true);

test("tables, cold positions and statistics follow the definitions, in any box and under any convention", () =>
  fc.assert(
    fc.asyncProperty(wholeGame, sizes, anyPlay, anyEngine, async (input, drawn, play, engine) => {
      const game = resolveGame(input);
      const to = cornerIn(game, drawn);
      const rows = rowsOf(game, to);
      fc.pre(rows.length > 0);
      const { valueAt } = bruteForce(play);
      const wanted = rows.map((position) => valueAt([{ game, position }]));
      const options = { ...play, to, engine };
      expect([...(await table(input, options)).values]).toEqual(wanted);
      expect((await cold(input, options)).positions).toEqual(rows.filter((_, row) => wanted[row] === 0));
      const { maxAt, count } = await stats(input, options);
      expect([[maxAt].flat(), count]).toEqual([rows[wanted.indexOf(Math.max(...wanted))], rows.length]);
      expect(await verify(input, options)).toMatchObject({ agree: true, checked: rows.length });
      expect(await verify(input, { ...options, against: wanted })).toMatchObject({ agree: true });
    }),
    { numRuns: 30 },
  ));

const splitting = fc.constantFrom("kayles", "grundy", "n -> () if n>0 | a if a<n | a & b if a<b<n");
const partOf = (games) => fc.record({ input: games, drawn: sizes });

function readParts(parts) {
  const most = parts.length > 1 ? [6, 2, 1] : [9, 5, 3];
  const state = parts.map(({ input, drawn }) => {
    const game = resolveGame(input);
    return { input, game, position: cornerIn(game, drawn, most) };
  });
  fc.pre(state.every(({ game, position }) => game.valid?.(position) ?? true));
  return { state, sum: state.map(({ input, position }) => ({ game: input, position })) };
}

test("values, options and winning moves of positions and sums follow the definitions under any convention", () =>
  fc.assert(
    fc.asyncProperty(
      anyPlay.chain((play) => {
        const games = play.block > 1 ? wholeGame : fc.oneof(wholeGame, wholeGame, splitting);
        return fc.tuple(fc.constant(play), fc.array(partOf(games), { minLength: 1, maxLength: 2 }));
      }),
      anyEngine,
      async ([play, parts], engine) => {
        const { state, sum } = readParts(parts);
        const { valueAt, optionsOf } = bruteForce(play);
        const wanted = valueAt(state);
        const options = { ...play, engine, limit: 1000 };
        expect(await value(sum, options)).toMatchObject({
          value: play.misere || play.block ? null : BigInt(wanted),
          outcome: wanted === 0 ? "P" : "N",
        });
        const winning = wanted === 0 ? [] : optionsOf(state).filter((option) => option.value === 0);
        const listed = await listOptions(sum, options);
        const valued = (move) => `${spellMove(move)} ${move.value ?? Number(move.outcome === "N")}`;
        expect(listed.options.map(valued).sort()).toEqual(optionsOf(state).map(valued).sort());
        const { moves } = await winningMoves(sum, options);
        expect(moves.map(spellMove).sort()).toEqual(winning.map(spellMove).sort());
      },
    ),
    { numRuns: 60 },
  ));

test.each([
  ["nim", [[2], [3], [4]]],
  ["nim", [[2, 5], [3]]],
  ["nim:heaps=3", [[5, 4]]],
  ["moore-nim:k=2", [[1, 2, 0, 3]]],
])("%s at %j has a kernel under a pass or a block, whatever heaps its tables have", async (name, positions) => {
  const state = positions.map((position) => ({ game: resolveGame(name), position }));
  const sum = positions.map((position) => ({ game: name, position }));
  for (const play of [{ pass: true }, { block: 2, misere: true }]) {
    const wanted = bruteForce(play).optionsOf(state);
    const valued = (move) => `${spellMove(move)} ${move.value ?? Number(move.outcome === "N")}`;
    const { options, outcome, method } = await listOptions(sum, play);
    expect(options.map(valued).sort()).toEqual(wanted.map(valued).sort());
    expect(method).toMatch(/^kernel/);
    const winning = outcome === "P" ? [] : wanted.filter((option) => option.value === 0);
    expect((await winningMoves(sum, play)).moves.map(spellMove).sort()).toEqual(winning.map(spellMove).sort());
  }
});

test("a prepared solver takes a bound for each heap and a block, and refuses a pass", async () => {
  const game = resolveGame("wythoff");
  const solver = await prepare("wythoff", { to: [9, 4], block: 2 });
  const { valueAt } = bruteForce({ block: 2 });
  for (const position of cellsBelow([9, 4])) expect(solver.value(position)).toBe(valueAt([{ game, position }]));
  expect(() => solver.value([4, 9])).toThrow(/outside the table to 9,4/);
  await expect(prepare("wythoff", { to: 9, pass: true })).rejects.toThrow(/whether the pass is used/);
});

test("no formula or period of the plain game answers with a pass or a block", async () => {
  await expect(value("nim", ["10^30", 1], { pass: true })).rejects.toMatchObject({ code: "LIMIT" });
  await expect(value("subtraction:1,3,4", "10^30", { pass: true })).rejects.toMatchObject({ code: "LIMIT" });
  // In plain Nim this position is hot.
  expect(await value("nim", ["10^30", "10^30+1"], { block: 2 })).toMatchObject({ outcome: "P", method: "automaton" });
  for (const variant of [{ pass: true }, { block: 2 }]) {
    await expect(period("allbut:2", variant)).rejects.toThrow(/no theorem can prove a period of allbut:2 with /);
  }
});

test("a table whose moves split is refused with a pass, and any question with a block", async () => {
  const halving = { moves: ([n]) => (n > 1 ? [{ sum: [[1], [n - 1]] }] : []) };
  for (const game of ["kayles", halving]) {
    for (const engine of ["auto", "reference"] as const) {
      await expect(table(game, { to: 9, pass: true, engine })).rejects.toThrow(/a pass does not add over a sum/);
      await expect(cold(game, { to: 9, block: 2, engine })).rejects.toThrow(/--block does not add over a sum/);
      await expect(value(game, 9, { block: 2, engine })).rejects.toThrow(/--block does not add over a sum/);
    }
  }
});

test("`to` comes back as it was given, and a list that does not fit is refused", async () => {
  expect((await table("wythoff", { to: 3 })).to).toBe(3);
  expect((await stats("wythoff", { to: "1e1,3" })).to).toEqual([10, 3]);
  await expect(table("wythoff", { to: "1,000" })).rejects.toThrow(/write a number without one/);
  await expect(table("kayles", { to: "1,500" })).rejects.toThrow(/2 bounds, and \S+ has 1 heap;/);
  await expect(table("wythoff", { to: [1, 2, 3] })).rejects.toThrow(/3 bounds, and wythoff has 2 heaps/);
  await expect(table("wythoff", { to: [4] })).rejects.toThrow(/1 bound, and wythoff has 2 heaps/);
  await expect(table("wythoff", { to: "4," })).rejects.toMatchObject({ code: "BAD_OPTION" });
});
