import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectRefusal, nimber, nimberJson, scratchFolder } from "../support/command.js";

test("writes tables", async () => {
  const out = join(scratchFolder(), "chances.csv");
  await nimber(["table", "bachet-lottery:(1/2,1/2)", "--from", 2, "--to", 2, "--out", out]);
  expect(readFileSync(out, "utf8")).toBe('n,value,decimal,lottery\n2,1/2,0.500000,"(1/2,1/2)"\n');
  expect((await nimber("table cumulative-subtraction:2,3 --from 4 --to 5 --format bfile")).stdout).toBe("4 3\n5 1\n");
  expect((await nimberJson("table cumulative-subtraction:2,3 --to 9000")).rows).toHaveLength(9001);
});

test("gives moves and periods", async () => {
  expect((await nimberJson("move cumulative-subtraction:5,7 17")).moves).toMatchObject([
    { from: ["17"], to: [["12"]] },
  ]);
  expect(await nimberJson("period cumulative-subtraction:5,7")).toMatchObject({ period: 14, convergence: 31 });
  expect((await nimber("period cumulative-subtraction:5,7 --to 20")).status).toBe(1);
});

test("reads a digraph from a file", async () => {
  const file = join(scratchFolder(), "arcs.csv");
  writeFileSync(file, "\ufefffrom,to\r\n2,10\r\n1-2\r\n");
  expect(await nimberJson(["value", `myopic-col:@${file}`, "uub"])).toMatchObject({ outcome: "R" });
});

test.each([
  ["stats cumulative-subtraction:2,3 --to 9", /no Grundy value, because it is played for a score/],
  ["value myopic-col UU + nim 3", /no Grundy value, because its players have different moves/],
  ["value bachet-lottery:1/2,1/2 4 --misere", /--misere does not apply/],
  ["table bachet-lottery:1/2,1/2 --to 1e6", /solved up to heap 33219/],
  ["value myopic-col:1-2 UUU", /2 of the letters/],
])("refuses %s", (words, cause) => expectRefusal(words, cause));
