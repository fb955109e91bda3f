import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { solve } from "../../src/index.js";
import { WYTHOFF } from "../support/automata.js";
import { expectRefusal, folderWith, nimber, nimberJson } from "../support/command.js";

const read = ({ cwd }, name) => readFileSync(join(cwd, name), "utf8");

test("a proof is printed with its automaton, and --json is the library's result", async () => {
  const { status, stdout } = await nimber(["solve", WYTHOFF]);
  expect(stdout).toMatch(/^proved for all heaps: an automaton of 7 states.*\nnumeration: zeckendorf.*\n\nstate/);
  expect(stdout).toMatch(/^0 +yes +0,0 -> 0 /m);
  expect(status).toBe(0);
  expect(await nimberJson("solve nim:heaps=2 --value 2 --numeration 4")).toEqual(
    await solve("nim:heaps=2", { value: 2, numeration: 4 }),
  );
});

test.each([
  ["solve f-wythoff", /^conjecture, which fits all heaps up to 4096: an automaton of 8 states.*not proved: the rule/s],
  ["solve wythoff --value 1 --to 500", /^not solved: no automaton was found that fits the data up to heap 500\n$/],
])("%s has no proof, and exits with 1", async (args, text) => {
  expect(await nimber(args)).toEqual({ status: 1, stdout: expect.stringMatching(text), stderr: "" });
});

test("a drawing has each state, and keeps a game's name as text", async () => {
  const name = '<b>"a" &lt; \\N';
  const folder = folderWith({ "own.mjs": `export default ${JSON.stringify({ name, rule: WYTHOFF })};` });
  for (const out of ["a.dot", "a.svg"])
    expect((await nimber(`solve ./own.mjs --out ${out}`, folder)).stdout).toMatch(/^proved/);
  expect(read(folder, "a.dot").match(/doublecircle/g)).toHaveLength(3);
  expect(read(folder, "a.svg").match(/class="node"/g)).toHaveLength(7 + 1);
  expect(read(folder, "a.svg")).toContain("&lt;b&gt;&quot;a&quot; &amp;lt; \\N");
  expect((await nimber("solve ./own.mjs --format dot", folder)).stdout).toBe(read(folder, "a.dot"));
});

test("with nothing to write, files stay as they are", async () => {
  const folder = folderWith({ "a.svg": "mine" });
  for (const flags of ["--out a.svg", "--format walnut --out proof"]) {
    const { status, stdout } = await nimber(`solve subtraction:squares --to 500 ${flags}`, folder);
    expect([status, stdout]).toEqual([1, expect.stringMatching(/nothing was written\n$/)]);
  }
  expect([readdirSync(folder.cwd), read(folder, "a.svg")]).toEqual([["a.svg"], "mine"]);
});

test("Walnut's files define whatever their commands use", async () => {
  const folder = folderWith({});
  await nimber("solve beta-nim:beta=1+sqrt(2) --format walnut --out proof", folder);
  const commands = read(folder, "proof/Command Files/nimber.txt");
  for (const { 1: name, index } of commands.matchAll(/\$(\w+)\(/g)) {
    const isDefined = commands.slice(0, index).includes(`def ${name} `);
    expect(isDefined || existsSync(join(folder.cwd, `proof/Automata Library/${name}.txt`)), name).toBe(true);
  }
  const [, base] = /\?(\w+)/.exec(commands);
  expect(readdirSync(join(folder.cwd, "proof/Custom Bases"))).toEqual([`${base}.txt`, `${base}_addition.txt`]);
  expect(read(folder, "proof/Automata Library/nimber_cold.txt")).toMatch(
    new RegExp(`^${base} ${base}\n\n0 1\n0 0 -> 0\n`),
  );
});

test("value and move say that they rest on an automaton", async () => {
  expect((await nimber(["move", WYTHOFF, "10^100,10^100+5"])).stdout).toMatch(/-> 8,13\n.*by automaton/s);
  expect((await nimber(["value", WYTHOFF, "10^100,10^100"])).stdout).toMatch(/^N.*by automaton/);
});

test.each([
  ["solve nim:heaps=4", /one to 3 heaps/],
  ["solve wythoff --numeration roman", /--numeration must be/],
  ["solve wythoff --numeration 1", /at least 2/],
  ["solve wythoff --numeration ostrowski:pi", /quadratic irrational/],
  ["solve wythoff --numeration ostrowski:sqrt(10001)", /continued fraction/],
  ["solve wythoff --value 1 --misere", /outcomes only/],
  ["solve wythoff --value 256", /at most 255/],
  ["solve wythoff --format csv", /--format must be one of/],
  ["solve wythoff --format walnut", /needs --out/],
  ["solve wythoff --format walnut --out package.json", /is a file/],
  ["solve wythoff --out nowhere/a.svg", /nowhere/],
  ["solve n->n+1", /for ever/],
])("%s is refused", (args, cause) => expectRefusal(args, cause));
