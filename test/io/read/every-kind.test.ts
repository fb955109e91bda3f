// The same clutter gets the same treatment from every kind of file.
import { describe, expect, test } from "vitest";
import { readExpected } from "../../../src/io/read/expected/index.js";
import { readGameArguments } from "../../../src/io/read/game-arguments.js";
import { readGameNames } from "../../../src/io/read/game-list.js";
import { readMoveList } from "../../../src/io/read/move-list.js";
import { readSweepRows } from "../../../src/io/read/sweep-rows.js";
import { all, fileWith } from "./support.js";

const sweepRows = async (path) => (await all(readSweepRows(path))).map(({ remark, ...fields }) => fields);

const KINDS = [
  ["a set", (path) => readGameArguments("subtraction", path), "move 5 7 12"],
  ["an edge list", (path) => readGameArguments("poset-game", path), "from,to a,b a,c c,d"],
  ["numbered arcs", (path) => readGameArguments("myopic-col", path), "u,v 5,6 5,7 7,8"],
  ["vectors", (path) => readMoveList(`@${path}`), "x,y 5,0 0,7 2,2"],
  ["a table", (path) => all(readExpected(path, { heaps: 1 })), "n,value 5,4 6,3 9,4"],
  ["a table under other names", (path) => all(readExpected(path, { heaps: 1 })), "heap,g 5,4 6,3 9,4"],
  ["cold positions", (path) => all(readExpected(path, { heaps: 2, cold: true })), "x,y 0,0 1,2 2,1"],
  ["games", (path) => all(readGameNames(path)), "game kayles 4.137 nim"],
  ["a sweep's rows", sweepRows, "a,b,game,period,notes 1,2,g,3,x 1,3,g,2,x 2,3,g,5,x"],
];

const inQuotes = (line) => line.replace(/[^,]+/g, '"$&"');
const barred = (line) => `| ${line.replaceAll(",", " | ")} |`;

const HARMLESS = {
  "a text column": (header, rows) => [`${header},remark`, ...rows.map((row) => `${row},as in the book`)],
  "a fence": (header, rows) => ["```csv", header, ...rows, "```"],
  "a fence of tildes": (header, rows) => ["~~~", header, ...rows, "~~~"],
  "a bulleted list": (header, rows) => [header, ...rows.map((row) => `- ${row}`)],
  "a numbered list": (header, rows) => [header, ...rows.map((row, at) => `${at + 1}. ${row}`)],
  "a Markdown table": (header, rows) => [barred(header), barred(header.replace(/\w+/g, ":-")), ...rows.map(barred)],
  "R's row names": (header, rows) => [`"",${inQuotes(header)}`, ...rows.map((row, at) => `"${at + 1}",${row}`)],
  "R's row names with no corner": (header, rows) => [inQuotes(header), ...rows.map((row, at) => `"${at + 1}",${row}`)],
  "pandas' index": (header, rows) => [`,${header}`, ...rows.map((row, at) => `${at},${row}`)],
};

const DAMAGE = [
  ["#REF!", "a spreadsheet's error"],
  ["#N/A", "a spreadsheet's error"],
  ["#WERT!", "a spreadsheet's error"],
  ["2031-10-11", "a date"],
  ["03/04/2031", "a date"],
  ["2.000", "between thousands"],
];

describe.each(KINDS)("%s", (kind, read, clean) => {
  const [header, ...rows] = clean.split(" ");
  const readLines = (lines) => read(fileWith(lines.join("\n")));

  test.each(Object.keys(HARMLESS))("reads the same with %s", async (name) => {
    expect(await readLines(HARMLESS[name](header, rows))).toEqual(await readLines([header, ...rows]));
  });

  // 4.137 is the name of a game.
  test.each(DAMAGE.filter(([cell]) => kind !== "games" || cell !== "2.000"))("refuses %s", async (cell, cause) => {
    for (const damaged of [0, 2]) {
      const lines = rows.map((row, at) => (at === damaged ? row.replace(/[^,]+/, cell) : row));
      await expect(readLines([header, ...lines])).rejects.toThrow(new RegExp(`rows, line ${damaged + 2}: .*${cause}`));
    }
  });

  test("refuses a binary file", () => expect(readLines(["PK\x03\x04\0\0"])).rejects.toThrow(/not a text file/));

  test("refuses a file that never ends", () => expect(read("/dev/zero")).rejects.toThrow(/limit of \d+ MB/));
});
