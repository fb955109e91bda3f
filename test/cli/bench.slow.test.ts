import { expect, test } from "vitest";
import { nimber, nimberJson } from "../support/command.js";

test("the benchmark times each contender, having compared their outputs", async () => {
  const { hardware, works } = await nimberJson("bench reference --only grundy --to 2000 --rounds 1");
  expect(hardware.node).toBe(process.version);
  expect(works).toMatchObject([
    {
      agree: true,
      timings: [{ contender: "reference", ratio: 1 }, { contender: "one thread" }, { contender: "all threads" }],
    },
  ]);
});

test("a peer with another answer fails the benchmark", async () => {
  const args = ["bench", "native", "--only", "officers", "--to", 4, "--rounds", 1, "--peer"];
  expect(await nimber([...args, "echo 11"])).toMatchObject({ status: 0, stdout: expect.stringMatching(/peer +\S+ s/) });
  expect(await nimber([...args, "echo {to}"])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/OUTPUTS DIFFER/),
  });
});

test("a work that is set against another reports its cost, and compares only its own outputs", async () => {
  const { works } = await nimberJson("bench rules --only maharaja --to 300 --rounds 1");
  expect(works).toMatchObject([
    {
      agree: true,
      timings: [{ contender: "baseline", ratio: 1 }, { contender: "one thread" }, { contender: "first call" }],
      cost: { against: "cold maharaja to 30", times: expect.any(Number), most: 13 },
    },
  ]);
});

test("a target against a release is measured only if one is given", async () => {
  const command = "bench rules --only rays --to 200 --rounds 1";
  const [[alone], [beside]] = (
    await Promise.all([command, `${command} --release .`].map((line) => nimberJson(line)))
  ).map(({ works }) => works);
  expect([alone.target, alone.missing, alone.timings[0].contender]).toEqual([undefined, "release", "baseline"]);
  expect([beside.target, beside.agree, beside.timings[0].contender]).toEqual([100, true, "release"]);
});

test("the open games are summed up by kind, and all together", async () => {
  const { works, kinds } = await nimberJson("bench open --only 0.14 --to 3000 --rounds 1");
  const ratios = works.map(({ timings }) => timings[1].ratio);
  expect(kinds.map(({ kind, count }) => [kind, count])).toEqual([
    ["thin", 2],
    ["narrow", 1],
    ["sparse", 1],
    ["all", 4],
  ]);
  expect(kinds[3].mean ** 4).toBeCloseTo(
    ratios.reduce((product, ratio) => product * ratio),
    10,
  );
  expect(kinds[3].worst.ratio).toBe(Math.min(...ratios));
});

test("the serial part is timed apart from the rest", async () => {
  const { works } = await nimberJson([
    "bench",
    "threads",
    "--only",
    "serial part of 0.004",
    "--to",
    20_000,
    "--rounds",
    1,
  ]);
  expect(works[0].serialShare).toBeGreaterThan(0);
  expect(works[0].serialShare).toBeLessThan(1);
});
