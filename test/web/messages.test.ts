import { expect, test } from "vitest";
import { table, value } from "../../src/index.js";
import { explain } from "../../web/solver/messages.js";

test.each([
  [
    () => table("officers", { to: 1e9, memory: "8MB" }),
    /--to \d+ fits/,
    /page's 8 MB of memory; heaps up to [\d,]+ fit$/,
  ],
  [() => table("chomp:heaps=3", { to: 30, memory: 2 }), /raise --memory/, /2 bytes of memory; try smaller heaps$/],
  [
    () => value("chomp", [40, 40, 40, 30, 20], { memory: "64kB" }),
    /\(--memory\)/,
    /64 kB of memory; try smaller heaps$/,
  ],
  [() => table("kayles", { to: 9, misere: true }), /`value --misere`/, /misère play has no table/],
  [() => value("divisor-game", []), /as in: divisor-game 360/, /type a number$/],
  [() => value("subset-takeaway", []), /as in: subset-takeaway 5/, /type a number$/],
])("a refusal keeps the command's words, and the page has its own: %#", async (call, forCommand, forPage) => {
  const error = await call().catch((thrown) => thrown);
  expect(error.message).toMatch(forCommand);
  expect(explain(error)).toEqual({ code: error.code, message: expect.stringMatching(forPage) });
  expect(Object.keys(error).sort()).toEqual(["code", "name"]);
});

test("what the user typed comes back as typed, though it looks like a flag", async () => {
  expect(explain(await table("--to", { to: 1 }).catch((thrown) => thrown)).message).toContain('"--to"');
});
