import { expect, test } from "vitest";
import { cold, table, value, winningMoves } from "../../src/index.js";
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
  [() => table("kayles", { to: 9, pass: true }), /`value --pass`/, /has no table under these rules/],
  [() => cold("chomp", { to: 1e5 }), /--to 32767 is the most/, /heaps up to 32,767$/],
  [() => value("officers", 1e15, { to: 100 }), /a larger --to/, /no period is proved up to heap 100$/],
  [
    () =>
      winningMoves(
        [
          [1e6, 1e6 + 5],
          [3, 4],
        ].map((position) => ({ game: "wythoff", position })),
      ),
    /--engine wasm/,
    /play it alone$/,
  ],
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
