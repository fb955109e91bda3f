import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { expectRefusal, folderWith, nimber, nimberJson } from "../support/command.js";

describe("the examples", () => {
  test("thirds has a table, and joins a sum of other games", async () => {
    const { stdout } = await nimber("table ./examples/thirds.mjs --to 6 --format bfile");
    expect(stdout).toBe("0 0\n1 1\n2 0\n3 1\n4 0\n5 1\n6 2\n");
    const { moves } = await nimberJson("move kayles 12 + wythoff 3,7 + ./examples/thirds.mjs 40");
    expect(moves.length).toBeGreaterThan(0);
    const [{ component, to }] = moves;
    const parts = ["kayles 12", "wythoff 3,7", "./examples/thirds.mjs 40"];
    parts[component] = `${parts[component].split(" ")[0]} ${to.join(" ")}`;
    expect(await nimberJson(`value ${parts.join(" + ")}`)).toMatchObject({ value: "0" });
  });

  test("chocolate has the same table with its canonical form as the reference has without", async () => {
    const table = (engine) => nimber(`table ./examples/chocolate.mjs --to 8 --format csv --engine ${engine}`);
    const { stdout } = await table("wasm");
    expect(stdout.trim().split("\n")).toHaveLength(65);
    expect(stdout).toBe((await table("reference")).stdout);
    const { moves } = await nimberJson("move ./examples/chocolate.mjs 4,7");
    expect(moves).toContainEqual({
      component: 0,
      from: ["4", "7"],
      to: [
        ["2", "7"],
        ["2", "7"],
      ],
    });
  });

  test("conjecture runs on a kernel, and its formula first fails at 33", async () => {
    expect(await nimberJson("stats ./examples/conjecture.mjs --to 1000 --engine wasm")).toMatchObject({
      method: "kernel",
    });
    expect(await nimber("verify ./examples/conjecture.mjs --to 1000")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("at 33:"),
    });
  });
});

test.each([
  ["{ moves: ([n]) => (n === 3 ? [[5]] : n > 0 ? [[n - 1]] : []) }", "[3] -> [5] -> [4] -> [3]"],
  ["{ moves: ([n]) => [[n - 1]] }", "moves([0]) gave [-1]"],
  ["{ moves: ([n]) => [[n + 1]] }", "memory limit of 1 MB"],
  ["{ move: () => [] }", "did you mean moves?"],
])("the game file %s is refused in one line", (game, cause) =>
  expectRefusal("table ./game.mjs --to 9 --memory 1MB", cause, folderWith({ "game.mjs": `export default ${game};` })),
);

test("a module that never ends is refused", async () => {
  const folder = folderWith({});
  symlinkSync("/dev/zero", join(folder.cwd, "game.mjs"));
  await expectRefusal("table ./game.mjs --to 9", "limit of 64 MB", folder);
});

test("a poset comes from a file, and needs no position", async () => {
  const folder = folderWith({ "edges.csv": "\ufefffrom,to\r\nA,B\r\nB,C\r\na,\r\n" });
  const { stdout, stderr } = await nimber("value poset-game:@edges.csv --json", folder);
  expect(JSON.parse(stdout)).toMatchObject({ value: String(3 ^ 1) });
  expect(stderr).toMatch(/^nimber: note: edges.csv: "A" and "a" differ only in letter case/);
});
