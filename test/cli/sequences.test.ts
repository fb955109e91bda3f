import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectRefusal, folderWith, nimber } from "../support/command.js";

test.each([
  ["table wythoff --along n,n --terms 6 --format oeis", "0, 2, 1, 6, 7, 8\n"],
  ["table wythoff --order antidiagonals --terms 4 --format bfile --offset 1", "1 0\n2 1\n3 1\n4 2\n"],
  ["table wythoff --order triangle --to 1 --format csv", "x,y,value\n0,0,0\n1,0,1\n1,1,2\n"],
  ["table kayles --from 3 --terms 2 --format bfile", "3 3\n4 1\n"],
  ["cold wythoff --pairs --to 5 --format csv", "n,a,b\n0,0,0\n1,1,2\n2,3,5\n"],
  ["cold wythoff --column b --from 1 --terms 3 --format bfile", "1 2\n2 5\n3 7\n"],
  ["cold subtraction:1,2 --value 2 --terms 2 --format bfile --offset 0", "0 2\n1 5\n"],
])("%s", async (words, stdout) => expect(await nimber(words)).toEqual({ status: 0, stdout, stderr: "" }));

test.each([
  ["table wythoff --to 1 --format bfile", "0 0\n1 1\n2 1\n3 2\n", /--order antidiagonals/],
  ["table n->n-2;valid(n%2=0) --to 4 --format bfile", "0 0\n2 1\n4 0\n", /--offset 1/],
  ["cold wythoff --column b/2 --terms 3 --format oeis", "0, 1, 2.5\n", /whole numbers/],
])("%s is written, with a note that the OEIS would not take it", async (words, stdout, note) => {
  expect(await nimber(words)).toEqual({ status: 0, stdout, stderr: expect.stringMatching(note) });
});

const ALL = ["text", "csv", "json", "npy", "bfile", "oeis"];
const POSITIONS = ALL.slice(0, 4);
const TERMS = ALL.filter((format) => format !== "npy");

test.each([
  ["table", "wythoff --along 2,n", "--terms 25", ALL, "25 positions"],
  ["table", "wythoff --along n-3,n --from 3", "--terms 9", ALL, "9 positions"],
  ["table", "wythoff --order antidiagonals", "--terms 9", ALL, "9 positions"],
  ["table", "wythoff --order triangle", "--terms 3", ALL, "3 positions"],
  ["table", "euclid --order antidiagonals", "--terms 8", ALL, "8 positions"],
  ["table", "kayles --from 4 --offset 7", "--terms 8", ["bfile"], "8 positions"],
  ["cold", "wythoff --pairs", "--terms 6", POSITIONS, "6 cold pairs"],
  ["cold", "wythoff --value 1", "--to 9", POSITIONS, "9 positions of value 1"],
  ["cold", "wythoff --value 1 --terms 4", "", POSITIONS, "4 positions of value 1"],
  ["cold", "wythoff --value 1 --column a*phi-b --from 2", "--terms 9", TERMS, "9 terms"],
  ["cold", "wythoff --column b --offset 1", "--terms 5", ["bfile"], "5 terms"],
])("verify reads back %s %s", async (command, flags, range, formats, count) => {
  for (const format of formats) {
    const folder = folderWith({});
    const written = await nimber(`${command} ${flags} --format ${format} --out list ${range}`.trim(), folder);
    expect(written.status).toBe(0);
    const { stdout, stderr } = await nimber(`verify ${flags} --against list`, folder);
    expect(`${format}: ${stdout || stderr}`).toContain(`list agree on ${count}`);
  }
});

test("verify reads a column from an entry of the OEIS, or from a table of pairs", async () => {
  const folder = folderWith({ entry: "%S A001950 2,5,7,11\n%O A001950 1,1\n", pairs: "b,a\n0,0\n2,1\n5,3\n" });
  const said = async (words) => (await nimber(`verify wythoff ${words}`, folder)).stdout;
  expect(await said("--column b --against entry")).toBe("mismatch at term 4, in b: wythoff 10, entry 11\n");
  expect(await said("--column b --against pairs")).toMatch(/agree on 3 terms/);
  expect(await said("--pairs --against pairs")).toMatch(/agree on 3 cold pairs/);
});

test("JSON says with which flags it must be read", async () => {
  const folder = folderWith({});
  await nimber("table wythoff --order triangle --terms 9 --out t.json", folder);
  await expectRefusal("verify wythoff --against t.json", /with --order triangle/, folder);
});

test("a checkpoint extends a line, and opens for no other", async () => {
  const folder = folderWith({});
  const run = (flags) => nimber(`table wythoff ${flags} --out t.b --checkpoint t.ck`, folder);
  await run("--along 3,n --to 20");
  await run("--along 3,n --to 50");
  const whole = await nimber("table wythoff --along 3,n --to 50 --format bfile");
  expect(readFileSync(join(folder.cwd, "t.b"), "utf8")).toBe(whole.stdout);
  expect((await run("--along 4,n --to 60")).status).toBe(2);
});

test("a sweep's check sets the exit status, and is part of its checkpoint", async () => {
  const folder = folderWith({});
  const sweep = "sweep subtraction:1,{b} --for b=2..5 --checkpoint s.ck --check";
  for (const _ of ["first", "resumed"]) {
    const { status, stdout, stderr } = await nimber(`${sweep} period=b+1`, folder);
    expect([status, stdout.match(/^\d+/gm), stderr]).toEqual([
      1,
      ["3", "5"],
      "nimber: note: 2 of 4 games fail the check\n",
    ]);
  }
  await expectRefusal(`${sweep} period>1`, /checkpoint/, folder);
  expect(await nimber(`${sweep} period>1`, folderWith({}))).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/holds for 4/),
  });
});

test.each([
  ["cold wythoff --misere --to 99 --fit", /\(0,1\), \(2,2\) and \(floor\(n\*alpha\), floor\(n\*beta\)\) for n = 2\.\./],
  ["cold f-wythoff --to 99 --fit", /\(0,0\) and \(floor\(n\*alpha\) \+ 1, floor\(n\*beta\) \+ 1\)/],
  ["cold splythoff --to 999 --fit", /<= b - slope\*a <=.*slope = 1\.839/s],
])("%s says what fits, and still exits with 1", async (words, text) => {
  expect(await nimber(words)).toMatchObject({ status: 1, stdout: expect.stringMatching(text) });
});

test.each([
  ["table kayles", /--to/],
  ["table kayles --to 5 --offset 1", /b-file/],
  ["table kayles --to 5 --order triangle", /two heaps/],
  ["cold wythoff --pairs --to 5 --format oeis", /--column/],
  ["cold wythoff --terms 5 --fit", /no --terms/],
  ["verify kayles --to 5 --offset 1", /b-file/],
])("%s is refused", (words, cause) => expectRefusal(words, cause));
