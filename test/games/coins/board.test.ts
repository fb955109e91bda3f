import fc from "fast-check";
import { expect, test } from "vitest";
import { options, value, winningMoves } from "../../../src/index.js";
import { anyPlay, bruteForce } from "../../support/play.js";
import { boardGame, firstPlace, MAY_TURN, spellBoard } from "./support.js";

const name = fc.constantFrom(...Object.keys(MAY_TURN));
const boards = (names, height, width) =>
  fc
    .tuple(names, height, width)
    .chain(([names, height, width]) =>
      fc
        .array(fc.nat(1), { minLength: height * width, maxLength: height * width })
        .map((coins) => ({ names, height, width, coins })),
    );
const between = (min, max) => fc.integer({ min, max });
const row = (most) => boards(fc.tuple(name), fc.constant(1), between(1, most));
const grid = fc.oneof(
  boards(fc.tuple(name, name), between(1, 2), between(2, 4)),
  boards(fc.tuple(name, name), between(3, 4), fc.constant(2)),
  boards(fc.tuple(name, name), fc.constant(3), fc.constant(3)),
);

async function expectAsOnCoins(boards, play) {
  const typed = boards.map(({ names, width, coins }) => ({
    game: names.length > 1 ? `tartan:${names}` : names[0],
    position: spellBoard(coins, width),
  }));
  const state = boards.map(({ names, height, width, coins }) => ({
    game: boardGame(names, height, width),
    position: coins,
  }));
  const rules = bruteForce(play);
  const wanted = rules.optionsOf(state).map(({ pass, component, to, value }) => {
    if (pass) return { move: "pass", value };
    const { names, width, coins } = boards[component];
    const placeOf = (at) =>
      [Math.floor(at / width), at % width].slice(-names.length).map((index, axis) => index + firstPlace(names[axis]));
    const turn = coins.flatMap((coin, at) => (coin === to[0][at] ? [] : [placeOf(at)]));
    return { move: `${component} ${spellBoard(to[0], width)} ${turn.join(" ")}`, value };
  });
  const spell = ({ pass, component, text, turn }) => (pass ? "pass" : `${component} ${text.to} ${turn.join(" ")}`);
  const hasValues = !play.misere && !play.block;
  const claim = (value) => `${hasValues ? value : null} ${value > 0 ? "N" : "P"}`;
  const settings = { ...play, threads: 1 };

  const found = await value(typed, settings);
  expect(`${found.value} ${found.outcome}`).toBe(claim(rules.valueAt(state)));
  const listed = (await options(typed, settings)).options;
  expect(listed.map((option) => `${spell(option)} ${option.value} ${option.outcome}`).sort()).toEqual(
    wanted.map(({ move, value }) => `${move} ${claim(value)}`).sort(),
  );
  const winning = found.outcome === "N" ? wanted.filter(({ value }) => value === 0) : [];
  expect((await winningMoves(typed, settings)).moves.map(spell).sort()).toEqual(winning.map(({ move }) => move).sort());
}

const play = fc.oneof(fc.constant({}), anyPlay);

test("a row has the value, options and winning moves of play on its coins", () =>
  fc.assert(fc.asyncProperty(row(8), play, (board, play) => expectAsOnCoins([board], play))));

test("so has a grid of a tartan product", () =>
  fc.assert(fc.asyncProperty(grid, play, (board, play) => expectAsOnCoins([board], play))));

test("so has a sum of two rows", () =>
  fc.assert(
    fc.asyncProperty(row(4), row(5), play, (a, b, play) => {
      fc.pre(a.width + b.width > 2);
      return expectAsOnCoins([a, b], play);
    }),
    { numRuns: 50 },
  ));

test("coins may be typed in small letters, with spaces, and a grid as lines or a list", async () => {
  expect(await winningMoves("ruler", " ht th ")).toEqual(await winningMoves("ruler", "HTTH"));
  const wanted = await winningMoves("tartan:ruler,turnips", "HTT/THH");
  expect(wanted.moves).not.toEqual([]);
  for (const grid of ["HTT\r\nTHH\n", ["HTT", "THH"]])
    expect(await winningMoves("tartan:ruler,turnips", grid)).toEqual(wanted);
});

test("in misere play, heads that are given by their places do not cancel, and a note says so", async () => {
  const misere = true;
  const [heaps, coins] = [
    await value("mock-turtles", [2, 3, 4], { misere }),
    await value("mock-turtles", "THHH", { misere }),
  ];
  expect(heaps.outcome).not.toBe(coins.outcome);
  expect([heaps.notes, coins.notes]).toEqual([[expect.stringMatching(/do not cancel/)], undefined]);
});

test.each([
  ["ruler", "HXT", "BAD_POSITION", /H for heads/],
  ["ruler", "HT/TH", "BAD_POSITION", /one row/],
  ["ruler", ["H", "T", "H"], "BAD_POSITION", /as one word/],
  ["tartan:ruler,ruler", "HT/T", "BAD_POSITION", /one length/],
  ["ruler", "H".repeat(10_001), "LIMIT", /at most 10000 coins/],
  ["tartan:ruler", "H", "BAD_GAME", /name two of/],
  ["tartan:ruler,nim", "H", "BAD_GAME", /name two of/],
])("a bad position or game is refused (%#)", (game, position, code, cause) =>
  expect(value(game, position)).rejects.toMatchObject({ code, message: expect.stringMatching(cause) }),
);
