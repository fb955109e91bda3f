import { linkSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectRefusal, folderWith, nimber } from "../../support/command.js";

const FILES = {
  "g.rule": "n -> n-1 | n-2\n",
  "g.mjs": "export default 'n -> n-1 | n-2';\n",
  "set.txt": "1,2\n",
  "set.partial": "1,2\n",
  "edges.txt": "a b\nb c\n",
  "values.txt": "0 0\n1 1\n2 2\n",
  "list.txt": "kayles\nsubtraction:@set.txt\ng.rule\n",
  "c.rows": "kayles\n",
  "rows.csv": "a,b,period\n1,2,3\n1,3,2\n",
};

function contentsOf(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, readFileSync(join(folder, name), "latin1")]));
}

async function expectUntouched(words, options) {
  const before = contentsOf(options.cwd);
  await expectRefusal(words, /would replace .*, which this command reads/, options);
  expect(contentsOf(options.cwd)).toMatchObject(before);
}

test.each([
  "table g.rule --to 9 --out g.rule",
  "table g.rule --to 9 --out g.rule --checkpoint c",
  "stats g.rule --to 9 --checkpoint g.rule",
  "value ./g.mjs 9 --out g.mjs",
  "solve g.rule --format dot --out g.rule",
  "cold subtraction:@set.txt --to 9 --out ./set.txt",
  "stats subtraction:@set.partial --to 9 --checkpoint set",
  "table graph:@edges.txt --out edges.txt",
  "verify g.rule --against values.txt --out values.txt",
  "verify kayles --to 9 --against g.rule --out g.rule",
  "sweep @list.txt --out list.txt",
  "sweep @list.txt --out set.txt",
  "sweep @list.txt --out g.rule --checkpoint c",
  "sweep @c.rows --checkpoint c",
  "plot rows.csv --format svg --out rows.csv",
])("nimber %s is refused, and its input is kept", (words) => expectUntouched(words, folderWith(FILES)));

test.each([symlinkSync, linkSync])("an input is known through a link, either way round (%#)", async (link) => {
  const options = folderWith(FILES);
  link(join(options.cwd, "g.rule"), join(options.cwd, "link.rule"));
  await expectUntouched("stats g.rule --to 9 --out link.rule", options);
  await expectUntouched("value link.rule 9 --out g.rule", options);
});

test("a record's files are inputs, but a new file beside them is not", async () => {
  const options = folderWith({});
  expect(await nimber("run officers --to 2000 --record r", options)).toMatchObject({ status: 0 });
  const [data] = readdirSync(join(options.cwd, "r/data"));
  await expectUntouched("stats --record r --out r/record.json", options);
  await expectUntouched(`audit r --out r/data/${data}`, options);
  expect(await nimber("stats --record r --out r/stats.json", options)).toMatchObject({ status: 0 });
});

test("a file that is not read is replaced, even one with an input's contents", async () => {
  const options = folderWith({ ...FILES, "copy.txt": FILES["set.txt"] });
  await nimber("table subtraction:@set.txt --to 2 --format bfile --out copy.txt", options);
  expect(contentsOf(options.cwd)["copy.txt"]).toBe(FILES["values.txt"]);
});
