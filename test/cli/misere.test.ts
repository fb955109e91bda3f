import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { genus } from "../../src/index.js";
import { expectRefusal, folderWith, nimber, nimberJson } from "../support/command.js";

const saved = readFileSync("test/fixtures/quotient-1/0.123.json", "utf8");

test("quotient prints the presentation, the P-portion and the pretending function", async () => {
  const { status, stdout } = await nimber("quotient 0.75");
  expect(status).toBe(0);
  expect(stdout).toContain("Q = <a,b,c | a^2=1, b^3=b, bc=ab, c^2=b^2>\nP = {a, b^2}\n");
  expect(stdout).toMatch(/heaps 8 to 9 repeat for ever\n +1: +a +b +a +b +c +b\n +7: +c +b +ab\^2\n/);
});

test("an unsolved game has status 0 only at the heap that was asked for, and is never called infinite", async () => {
  const [reached, stopped] = await Promise.all([
    nimber("quotient 0.31011 --to 4"),
    nimber("quotient 0.31011 --verbose"),
  ]);
  expect([reached.status, stopped.status]).toEqual([0, 1]);
  expect(stopped.stdout).toMatch(/not solved: the partial quotient to heap 4 has order 14.*\nstopped: .*--max-order/);
  expect(stopped.stdout).not.toMatch(/infinite/);
  expect(stopped.stderr).toMatch(/^heap 5: order \d+, P-portion of \d+, wrong at 5\+/m);
});

test("--check reads what --out wrote, also as Windows saves it, and says no to another game", async () => {
  const folder = folderWith({});
  await nimber("quotient kayles --out k.json", folder);
  const path = join(folder.cwd, "k.json");
  writeFileSync(path, `\ufeff${readFileSync(path, "utf8")}`, "utf16le");
  expect(await nimberJson("quotient 0.77 --check k.json", folder)).toMatchObject({
    valid: true,
    solved: true,
    order: 40,
  });
  const { status, stdout } = await nimber("quotient 0.76 --check k.json", folder);
  expect([status, stdout]).toEqual([1, expect.stringMatching(/^k.json does not hold for 0.76: it calls /)]);
});

test.each([
  ["quotient 0.123 --check missing.json", /missing.json/],
  ["quotient 0.123 --check cut.json", /cut.json is no saved quotient, since it is not whole JSON/],
  ["quotient 0.123 --check q.json --to 5", /cannot be used with/],
  ["quotient 0.123 --check q.json --out q.json", /would replace/],
  ["quotient 0.123 --format csv", /text or json/],
  ["genus kayles", /--to/],
  ["genus kayles --to 1e9", /2\^22/],
  ["sweep 0.7? --task quotient --pass", /no --pass/],
])("%s is refused", async (args, cause) => {
  const folder = folderWith({ "q.json": saved, "cut.json": saved.slice(0, 200) });
  await expectRefusal(args, cause, folder);
  expect(readFileSync(join(folder.cwd, "q.json"), "utf8")).toBe(saved);
});

test("genus writes CSV, and as JSON what the library returns", async () => {
  expect((await nimber("genus nim:heaps=1 --from 7 --to 8 --format csv")).stdout).toBe(
    'n,value,misereValue,outcome,class,genus\n7,7,7,N,tame,7^75\n8,8,8,N,tame,"8^(8,10)"\n',
  );
  expect(await nimberJson("genus wythoff --to 4,2")).toEqual(await genus("wythoff", { to: [4, 2] }));
});

test("genus shows the rows that it had before its memory ran out", async () => {
  const { status, stdout, stderr } = await nimber("genus kayles --to 99 --memory 200kB --format csv");
  const [, fits] = /--to (\d+) fits/.exec(stderr);
  expect([status, stdout]).toEqual([2, (await nimber(`genus kayles --to ${fits} --format csv`)).stdout]);
});
