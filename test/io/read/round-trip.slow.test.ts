// Whatever `table` and `cold` write, `verify` reads back, and it notices a change.
import { describe, expect, test } from "vitest";
import { resolveGame } from "../../../src/api/options.js";
import { tableHeaps } from "../../../src/games/game.js";
import { cold, table, verify, writeCold, writeTable } from "../../../src/index.js";
import { coldEncoder, formatsWith, tableEncoder } from "../../../src/io/formats/index.js";
import { readExpected } from "../../../src/io/read/expected/index.js";
import { fileWith } from "./support.js";

const evenHeaps = {
  name: "even",
  valid: ([n]) => n % 2 === 0,
  moves: ([n]) => [[n - 2], [n - 6]].filter(([m]) => m >= 0),
};
const lopsided = { name: "lopsided", heaps: 2, moves: ([x, y]) => (y > 0 ? [[x, y - 1]] : x > 2 ? [[x - 3, 0]] : []) };

const CASES = [
  ["kayles", { to: 0 }],
  ["kayles", { to: 2 }],
  ["grundy", { from: 3, to: 300 }],
  ["subtraction:1,3,4", { from: 2 ** 40, to: 2 ** 40 + 50 }],
  ["subtraction:2,5", { from: 4, to: 45, misere: true }],
  [evenHeaps, { from: 3, to: 41 }],
  [lopsided, { to: 1 }],
  [lopsided, { to: 2 }],
  [lopsided, { to: 7 }],
  ["wythoff", { to: 5, misere: true }],
  ["nim:heaps=3", { to: 3 }],
  ["nim:heaps=4", { to: 1 }],
  ["euclid", { to: 2 }],
  ["euclid", { to: 9, misere: true }],
].map(([input, range]) => ({
  input,
  range,
  game: resolveGame(input),
  title: `${input.name ?? input} ${JSON.stringify(range)}`,
}));

async function written(write, input, options) {
  const chunks = [];
  await write(input, { ...options, out: (chunk) => chunks.push(chunk) });
  return Buffer.concat(chunks);
}

function encoded(encoder, batch, to) {
  const body = Buffer.from(encoder.encode(batch));
  return Buffer.concat([
    encoder.header ?? Buffer.of(),
    body,
    encoder.footer?.({ to, method: "kernel" }) ?? Buffer.of(),
  ]);
}

function readBack(input, bytes, { from, misere }, as) {
  const game = resolveGame(input);
  const request = { heaps: tableHeaps(game), hasHoles: Boolean(game.valid), misere, cold: as === "cold" };
  return verify(input, { from, misere, as, against: readExpected(fileWith(bytes), request) });
}

describe.each(formatsWith("table"))("a table as %s", (format) => {
  test.each(CASES)("$title", async ({ input, game, range }) => {
    const { values } = await table(input, range);
    const bytes = await written(writeTable, input, { ...range, format });
    expect(await readBack(input, bytes, range)).toMatchObject({ agree: true, checked: values.length });

    const row = Math.floor(values.length * 0.7);
    const changed = values.with(row, values[row] ? 0 : 1);
    const layout = { game, from: 0, misere: false, ...range, rowCount: values.length, written: 0 };
    const wrong = encoded(tableEncoder(format, layout), changed, range.to);
    expect(await readBack(input, wrong, range)).toMatchObject({ agree: false, checked: row + 1 });
  });

  test("that takes several reads", async () => {
    const range = { from: 7, to: ["json", "npy", "oeis"].includes(format) ? 40_000 : 17_000 };
    const bytes = await written(writeTable, "kayles", { ...range, format });
    expect(bytes.length).toBeGreaterThan(2 ** 16);
    // These do not say where they start.
    const verdict = await readBack("kayles", bytes, ["npy", "oeis"].includes(format) ? range : {});
    expect(verdict).toMatchObject({ agree: true, checked: range.to - 6 });
  });
});

describe.each(formatsWith("cold"))("cold positions as %s", (format) => {
  const cases = CASES.filter(({ game }) => !["bfile", "oeis"].includes(format) || tableHeaps(game) === 1);
  test.each(cases)("$title", async ({ input, game, range }) => {
    const { positions } = await cold(input, range);
    const bytes = await written(writeCold, input, { ...range, format });
    expect(await readBack(input, bytes, range, "cold")).toMatchObject({ agree: true, checked: positions.length });

    if (positions.length < 2) return;
    const encoder = coldEncoder(format, { game, from: 0, misere: false, ...range }, 2 ** 20);
    const wrong = encoded(encoder, Float64Array.from(positions.slice(1).flat()), range.to);
    expect((await readBack(input, wrong, range, "cold")).mismatch.position).toEqual(positions[0]);
  });

  test("of a range that has none", async () => {
    const range = { from: 1, to: 30 };
    const against = readExpected(fileWith(await written(writeCold, "kayles", { ...range, format })), {
      heaps: 1,
      cold: true,
    });
    expect(await verify("kayles", { ...range, against, as: "cold" })).toMatchObject({ agree: true, checked: 0 });
  });

  test("get a hint where they are taken for values", async () => {
    const bytes = await written(writeCold, "grundy", { to: 60, format });
    const said = await readBack("grundy", bytes, {}).then(({ notes }) => notes.join(), String);
    expect(said).toMatch(/list of heaps.* --as cold/);
  });
});

test("cold positions as JSON are held against the range that they state", async () => {
  const bytes = await written(writeCold, "grundy", { from: 3, to: 25, format: "json" });
  expect(await readBack("grundy", bytes, {}, "cold")).toMatchObject({ agree: true });
  const cut = String(bytes).replace(",[23]", "");
  expect((await readBack("grundy", cut, {}, "cold")).mismatch.position).toEqual([23]);
});
