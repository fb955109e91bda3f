import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { folderWith } from "../../support/command.js";
import { startServer } from "./client.js";

test("an error has the protocol's code, the library's code and the cause", async () => {
  const { ask } = startServer();
  const nim = { game: "nim", position: 1 };
  for (const [method, params, rpcCode, code, cause] of [
    ["value", { ...nim, game: "kayle" }, -32602, "BAD_GAME", /nearest names are kayles/],
    ["value", { game: "wythoff", position: 1 }, -32602, "BAD_POSITION", /2 heaps, not 1/],
    ["value", { ...nim, misère: true }, -32602, "BAD_OPTION", /no parameter "misère"; it takes .*misere/],
    ["value", { ...nim, misere: "false" }, -32602, "BAD_OPTION", /misere must be true or false/],
    ["value", { ...nim, game: { rule: "n -> n-1" } }, -32602, "BAD_OPTION", /game must be a name or a rule/],
    ["value", { game: "nim" }, -32602, "BAD_OPTION", /give game and position/],
    ["value", { ...nim, sum: [nim] }, -32602, "BAD_OPTION", /or else sum/],
    ["value", { sum: [{ ...nim, misere: true }] }, -32602, "BAD_OPTION", /sum must be a list of parts/],
    ["value", ["nim", 1], -32602, "BAD_OPTION", /parameters have names/],
    ["count", { game: "nim", to: 3 }, -32602, "BAD_OPTION", /count needs the parameter heaps/],
    ["beatty", { slope: 1.618 }, -32602, "BAD_OPTION", /slope must be text/],
    ["beatty", { slope: "phi", index: 5, to: 9 }, -32602, "BAD_OPTION", /index does not go with to/],
    ["beattyPartition", { first: { slop: "e" }, second: {} }, -32602, "BAD_OPTION", /first must be a sequence/],
    ["mixedRadix", { base: 3, to: 9 }, -32602, "BAD_OPTION", /give one of/],
    ["mixedRadix", { base: 3, to: 9, test: "@moves.txt" }, -32602, "BAD_OPTION", /test must be a list of moves/],
    ["cancel", {}, -32602, "BAD_OPTION", /id of a request/],
    ["table", { game: "kayles", to: 9, pass: true }, -32000, "UNSUPPORTED", /pass/],
    ["table", { game: "0.004", to: 4e7 }, -32000, "LIMIT", /limit of 64 MB/],
    ["table", { game: "0.004", to: 2e7, format: "npy" }, -32000, "LIMIT", /limit of 64 MB/],
    ["genus", { game: "kayles", to: 1e7 }, -32000, "LIMIT", /limit of 64 MB/],
    ["beatty", { slope: "phi", to: "10^400" }, -32000, "LIMIT", /limit of 64 MB/],
    ["mixedRadix", { base: 23, system: "canonical", heaps: 22, to: 1 }, -32000, "LIMIT", /limit of 64 MB/],
    ["cold", { game: "subtraction:1", to: 1e12 }, -32000, "LIMIT", /limit of 64 MB/],
  ]) {
    const { error } = await ask(method, params);
    expect(error).toEqual({ code: rpcCode, message: expect.stringMatching(cause), data: { code } });
  }
});

test("no request makes the server read, run or write a file", async () => {
  const files = {
    "moves.txt": "1 2",
    "edges.txt": "a b",
    "b.txt": "0 0",
    "games.txt": "nim",
    "game.rule": "n -> n-1",
    "game.mjs": 'import fs from "node:fs"; fs.writeFileSync("ran", ""); export default { rule: "n -> n-1" };',
  };
  const { cwd } = folderWith(files);
  const { ask, result } = startServer([], { cwd });
  const methods = await result("methods");
  for (const { name } of methods) {
    for (const option of ["out", "checkpoint", "record", "cluster", "redis", "every", "__proto__"]) {
      const { error } = await ask(name, { [option]: "written.json" });
      expect(error.message).toMatch(name === "cancel" ? "one parameter" : `no parameter "${option}"`);
    }
  }
  const named = ["subtraction:@moves.txt", "graph:@edges.txt", "cumulative-subtraction:@moves.txt", "@games.txt"];
  const fill = { to: 3, position: 1, heaps: 2, certificate: {} };
  for (const game of [...named, "game.rule", "./game.mjs", `${cwd}/game.mjs`, "b.txt"]) {
    const requests = [
      ...methods.flatMap(({ name, needs, takes }) => {
        const known = [...needs, ...takes];
        const others = Object.entries(fill).filter(([key]) => known.includes(key));
        return known.includes("game") ? [[name, { game, ...Object.fromEntries(others) }]] : [];
      }),
      ["value", { sum: [{ game, position: 1 }] }],
      ["verify", { game: "nim", to: 3, against: game }],
    ];
    for (const [method, params] of requests)
      expect((await ask(method, params)).error?.data.code ?? "a result", `${method} ${game}`).toMatch(
        /BAD_GAME|UNSUPPORTED/,
      );
    for (const games of [game, [game]]) {
      const { error, result: [row] = [] } = await ask("sweep", { games });
      expect(error?.message ?? row.error, `sweep ${game}`).toMatch(/names a file|unknown game|no Grundy value/);
    }
  }
  expect(readdirSync(cwd).sort()).toEqual(Object.keys(files).sort());
});
