import { expect, test } from "vitest";
import { linesOf, REMARKS } from "../../../src/io/read/lines.js";
import { openTable, splitList } from "../../../src/io/read/rows.js";
import { readBytes } from "../../../src/io/read/text.js";
import { readAll } from "./support.js";

async function* numberedCells(path) {
  const table = await openTable(readBytes(path), {
    remark: REMARKS.wholeLine,
    isFirst: ({ cells }) => cells[0] === "id",
  });
  for await (const rows of table.rows()) yield* rows.map(({ line, cells }) => [line, ...cells]);
}

test.each([",", ";", "\t", "|"])(
  "a table separated by %j begins at its header, and keeps its line numbers",
  async (mark) => {
    const contents = 'A title; or, two\n\n# remark\nid_note\n1_"two\nlines"\n_\n2_"say ""x"", y"\n'.replaceAll(
      "_",
      mark,
    );
    expect(await readAll(numberedCells, contents)).toEqual([
      [4, "id", "note"],
      [5, "1", "two\nlines"],
      [8, "2", 'say "x", y'],
    ]);
  },
);

// A file is read 65,536 bytes at a time.
test.each([1, 2, 3, 4, 5, 6, 7, 8, 9])(
  "a read may end %i bytes into a row with CRLF and a quoted line break",
  async (bytes) => {
    const start = "id,note\r\n#".padEnd(2 ** 16 - 2 - bytes - 3000, "x") + "\r\n0".repeat(1000);
    const rows = await readAll(numberedCells, `${start}\r\n1,"a\r\nb"\r\n2,c\r\n`);
    expect(rows.slice(-2)).toEqual([
      [1003, "1", "a\nb"],
      [1005, "2", "c"],
    ]);
  },
);

test("a quote that never closes is refused at its line", async () => {
  await expect(readAll(numberedCells, 'id,note\n1,a\n2,"b\n3,c\n')).rejects.toThrow(/line 3: a quote is not closed/);
});

test.each([
  ["a b\n{1, 2}  c", "a/b {1, 2}/c"],
  ["a b,c\nd;e", "a b/c d/e"],
  ['"a,b" ,5"\n"c,d', 'a,b/5" "c/d'],
])("the list %j has the cells %s", (text, expected) => {
  const { rows } = splitList(linesOf(text, REMARKS.anywhere), () => true);
  expect(rows.map(({ cells }) => cells.join("/")).join(" ")).toBe(expected);
});
