import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { sweep } from "../../src/index.js";
import { expectRefusal, nimber, scratchFolder } from "../support/command.js";

const gamesOf = ({ stdout }) =>
  stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("a template gives a header and one row a game", async () => {
  expect(await nimber("sweep subtraction:{a},{b},{a+b} --for a=1..2 --for b=a+1..4 --where gcd(a,b)=1")).toEqual({
    status: 0,
    stderr: "",
    stdout: `a,b,game,proved,period,preperiod,saltus,checkedTo,apparentPeriod,apparentFrom,apparentSaltus,notes,error
1,2,"subtraction:1,2,3",true,4,0,0,6,,,,,
1,3,"subtraction:1,3,4",true,7,0,0,10,,,,,
1,4,"subtraction:1,4,5",true,8,0,0,12,,,,,
2,3,"subtraction:2,3,5",true,7,0,0,11,,,,,
`,
  });
});

test.each([
  ["subtraction:{a}", /needs --for a=/],
  ["subtraction:{a} --for a=1..b --for b=1..2", /needs --for b=/],
  ["subtraction:{a} --for a", /must look like/],
  ["subtraction:{a} --for a=1..2 --for a=3", /repeats/],
  ["subtraction:{period} --for period=1..2", /result column/],
  ["subtraction:{a} --for a=1..1e30", /10\^14/],
  ["subtraction:{a} --for a=1..2 --where a>", /ends too soon/],
  ["subtraction:{a} --for a=1..2 --where gdc(a,2)=1", /gdc/],
  ["subtractoin:{a} --for a=1..2", /nearest names are subtraction/],
  ["0.? --task table", /--task must be/],
  ["0.? --format npy", /--format must be/],
  ["0.? --out missing/rows.npy", /writes .csv or .jsonl, not .npy/],
  ["@missing.txt", /cannot read missing.txt/],
  ["0.? --reddis=x://:secret@host", /unknown option '--reddis=x:\/\/\*\*\*@host'/],
  ["0.? --threads --redis=x://:secret@host", /--threads "--redis=x:\/\/\*\*\*@host"/],
  ["subtraction:{a --for a=1..2", /brace with no partner/],
  ["subtraction:{a} --for a=1..2 --where 0<(1<a<3)<2", /chains comparisons of conditions/],
  ["0.? --redis localhost", /--redis must be/],
])("sweep %s is refused", (args, cause) => expectRefusal(`sweep ${args}`, cause));

describe("a file of games", () => {
  test.each([
    ["lines", "\uFEFF# mine\r\n\r\nKayles # pins\r\nsubtraction:1, 3, 4\r\n"],
    ["a spreadsheet's column", 'game\n"kayles"\n"subtraction:1,3,4"'],
    ["a table", 'My games\nn;Game;note\n1;kayles;x\n;;\n2;subtraction:1,3,4;"a;b"\n'],
    ["UTF-16", Buffer.from("\uFEFFkayles\rsubtraction:1,3,4", "utf16le")],
  ])("may be %s", async (_, contents) => {
    const path = join(scratchFolder(), "games.txt");
    writeFileSync(path, contents);
    expect(gamesOf(await nimber(["sweep", `@${path}`, "--json"]))).toMatchObject([{ period: 12 }, { period: 7 }]);
  });

  test("must quote a set in a table", async () => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, "games.csv"), "n,game\n1,subtraction:1,3,4\n");
    await expectRefusal("sweep games.csv", /put its game in quotes/, { cwd });
  });

  test("may name files, and a mismatch is exit 1", async () => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, "set.txt"), "2 3");
    writeFileSync(
      join(cwd, "own.mjs"),
      "export default { moves: ([n]) => n ? [[n - 1]] : [], formula: { value: ([n]) => n } }",
    );
    writeFileSync(join(cwd, "games.txt"), "subtraction:@set.txt\n./missing.mjs\n./own.mjs\n");
    const run = await nimber("sweep games.txt --task verify --json", { cwd });
    expect(gamesOf(run)).toMatchObject([
      { game: "subtraction:2,3", agree: true },
      { game: "./missing.mjs", error: expect.stringMatching(/no such file/) },
      { agree: false, mismatch: { position: [2] } },
    ]);
    expect(run.status).toBe(1);
  });
});

describe("checkpoints", () => {
  test("a resumed list runs only its new games, and must begin as it did", async () => {
    const checkpoint = join(scratchFolder(), "run");
    let calls = 0;
    const own = { name: "own", moves: ([heap]) => (++calls && heap > 0 ? [[heap - 1]] : []) };
    const namesOf = async (games) => {
      const names = [];
      for await (const { game } of sweep(games, { checkpoint, to: 30 })) names.push(game);
      return names;
    };
    await namesOf([own, "0.1"]);
    calls = 0;
    expect(await namesOf([own, "0.1", "0.2"])).toEqual(["own", "0.1", "0.2"]);
    expect(calls).toBe(0);
    await expect(namesOf([own, "0.3", "0.2"])).rejects.toThrow(/another list/);
  });
});
