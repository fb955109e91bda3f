import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { nimber, scratchFolder } from "../../support/command.js";
import { startServer } from "./client.js";

const SCORING = "cumulative-subtraction:5,7";
const SUM = [
  { game: "kayles", position: 12 },
  { game: "wythoff", position: "3,7" },
];

test.each([
  ["value kayles 10^100", "value", { game: "kayles", position: "10^100" }],
  ["value kayles 5 7 --misere", "value", { game: "kayles", position: [5, 7], misere: true }],
  ["value turning-turtles HTTHT", "value", { game: "turning-turtles", position: "HTTHT", pass: null }],
  ["move kayles 12 + wythoff 3,7", "winningMoves", { sum: SUM }],
  ["move wythoff 10^20,10^20+5", "winningMoves", { game: "wythoff", position: ["10^20", "10^20+5"] }],
  ["options graph:A->b,A->c,b->c A --limit 1", "options", { game: "graph:A->b,A->c,b->c", position: "A", limit: 1 }],
  ["table wythoff --to 5,3 --pass", "table", { game: "wythoff", to: [5, 3], pass: true }],
  ["table delete-nim --to 4", "table", { game: "delete-nim", to: 4 }],
  ["cold wythoff --terms 5 --column b", "cold", { game: "wythoff", terms: 5, column: "b" }],
  ["cold wythoff --to 200 --fit", "fitBeatty", { game: "wythoff", to: 200 }],
  ["stats officers --to 1000", "stats", { game: "officers", to: 1000 }],
  ["count kayles --to 9 --heaps 30", "count", { game: "kayles", to: 9, heaps: 30 }],
  ["period 0.07 --of outcome", "period", { game: "0.07", of: "outcome" }],
  ["solve wythoff", "solve", { game: "wythoff" }],
  ["genus kayles --to 12", "genus", { game: "kayles", to: 12 }],
  ["quotient 0.123", "quotient", { game: "0.123" }],
  ["verify 0.07 --to 50 --against dawson", "verify", { game: "0.07", to: 50, against: "dawson" }],
  ["games wythoff", "games", { name: "wythoff" }],
  ["games", "games", undefined],
  ["beatty pi", "beatty", { slope: "pi" }],
  ["beatty phi --from 10^30 --to 10^30+2", "beatty", { slope: "phi", from: "10^30", to: "10^30+2" }],
  ["beatty phi --to 9000 --column upper", "beatty", { slope: "phi", to: 9000, column: "upper" }],
  ["beatty pi --index 10^100", "beatty", { slope: "pi", index: "10^100" }],
  ["beatty phi --index 0", "beatty", { slope: "phi", index: 0 }],
  ["beatty phi --digits 100", "beatty", { slope: "phi", digits: 100 }],
  ["beatty 22/7 --offset 0 --to 5", "beattySequence", { slope: "22/7", to: 5 }],
  ["beatty 22/7 --offset 1/2 --index 13", "beattySequence", { slope: "22/7", offset: "1/2", index: 13 }],
  ["beatty e --partition e/(e-1)", "beattyPartition", { first: { slope: "e" }, second: { slope: "e/(e-1)" } }],
  [
    "beatty 2 --partition 2 --other-offset 1 --over all",
    "beattyPartition",
    { first: { slope: "2" }, second: { slope: "2", offset: "1" }, over: "all" },
  ],
  ["mixed-radix 3,2,5 16,10^20", "mixedRadix", { base: [3, 2, 5], position: [16, "10^20"] }],
  ["mixed-radix 4,repeat=2,3 16,27", "mixedRadix", { base: "4,repeat=2,3", position: "16,27" }],
  ["mixed-radix 3,2,5 --system maximum --to 9", "mixedRadix", { base: "3,2,5", system: "maximum", to: 9 }],
  [
    "mixed-radix 4 --system canonical --heaps 4 --weight 3 --to 5",
    "mixedRadix",
    { base: 4, system: "canonical", heaps: 4, weight: 3, to: 5 },
  ],
  ["mixed-radix 3 --test (1,0,0) --to 2", "mixedRadix", { base: 3, test: [[1, 0, 0]], to: 2 }],
  ["alpha-tag 7/2", "alphaTag", { alpha: "7/2" }],
  ["alpha-tag 4 --cutoffs", "alphaTagCutoffs", { upTo: 4 }],
  [`value ${SCORING} 30`, "value", { game: SCORING, position: 30 }],
  [`move ${SCORING} 30`, "winningMoves", { game: SCORING, position: 30 }],
  [`period ${SCORING}`, "period", { game: SCORING }],
  [`table ${SCORING} --to 20`, "table", { game: SCORING, to: 20 }],
])("%s gives the text of --json", async (command, method, params) => {
  const [result, { stdout }] = await Promise.all([startServer().result(method, params), nimber(`${command} --json`)]);
  const timeless = (text) => text.replace(/"seconds":[^,}]*/g, "");
  expect(timeless(`${JSON.stringify(result)}\n`)).toBe(timeless(stdout));
});

test.each([
  ["table wythoff --to 9", "table", { game: "wythoff", to: 9 }, "npy"],
  ["cold wythoff --to 99", "cold", { game: "wythoff", to: 99 }, "npy"],
  ["plot kayles --to 99", "plot", { game: "kayles", to: 99 }, "png"],
])("%s gives the command's file, in base64", async (command, method, params, format) => {
  const path = join(scratchFolder(), `file.${format}`);
  await nimber([...command.split(" "), "--out", path]);
  const result = await startServer().result(method, { ...params, format });
  expect(result[format]).toBe(readFileSync(path, "base64"));
});

test("a sweep gives the command's rows as a list", async () => {
  const { result } = startServer();
  const { stdout } = await nimber("sweep subtraction:1,{a} --for a=2..5 --json");
  const rows = await result("sweep", { games: "subtraction:1,{a}", for: "a=2..5" });
  expect(rows.map((row) => `${JSON.stringify(row)}\n`).join("")).toBe(stdout);
  expect(await result("sweep", { games: [] })).toEqual([]);
});

test("data go in as JSON: a certificate, rows to verify, and edges", async () => {
  const { result } = startServer();
  const certificate = await result("quotient", { game: "0.123" });
  expect(await result("checkQuotient", { game: "0.123", certificate })).toMatchObject({ valid: true });
  const verdict = await result("verify", { game: "kayles", against: [0, 1, 2, 3, 9] });
  expect(verdict).toMatchObject({ agree: false, mismatch: { position: [4] } });
  const nodes = await result("solveGraph", {
    edges: [
      ["a", "b", "a"],
      [1, 2],
    ],
  });
  expect(nodes.map(({ node, outcome }) => node + outcome)).toEqual(["aD", "bD", "1N", "2P"]);
});
