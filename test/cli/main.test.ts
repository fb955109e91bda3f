import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { nimber, scratchFolder } from "../support/command.js";

test.each([
  ["value kayle 3 --json", "BAD_GAME"],
  ["stats nim:heaps=64 --to 1 --format json", "LIMIT"],
  ["table kayles --format=json", "BAD_OPTION"],
])("nimber %s fails in JSON too, with the code %s", async (words, code) => {
  const { status, stdout, stderr } = await nimber(words);
  expect(JSON.parse(stdout)).toEqual({ error: { code, message: stderr.replace("nimber: ", "").trim() } });
  expect(status).toBe(2);
});

test("after part of a table, the failure has a line of its own", async () => {
  const file = join(scratchFolder(), "breaks.mjs");
  writeFileSync(file, "export default { moves: ([heap]) => (heap < 200 ? [] : null) };");
  const { stdout } = await nimber(["table", file, "--to", 300, "--json"]);
  const [start, failure] = stdout.trim().split("\n").slice(-2);
  expect(start).toMatch(/0,0,0$/);
  expect(JSON.parse(failure).error.code).toBe("BAD_RULES");
});
