import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { expectRefusal, nimber, scratchFolder } from "../support/command.js";
import { sizeOf, startNimber } from "../support/processes.js";

const args = "sweep subtraction:{a},{b},{c} --for a=1..90 --for b=a+1..90 --for c=b+1..90".split(" ");

test.each([true, false])("a sweep killed again and again ends as an unbroken one (to a file: %s)", async (toFile) => {
  const [checkpoint, out] = ["run", "rows.csv"].map((name) => join(scratchFolder(), name));
  const saving = [...args, "--checkpoint", checkpoint, "--every", 0, ...(toFile ? ["--out", out] : [])];
  const whole = (await nimber(args)).stdout;
  const ends = [];
  const sizes = fc.sample(fc.integer({ min: 1000, max: whole.length >> 2 }), 3).sort((a, b) => a - b);
  for (const [turn, size] of sizes.entries()) {
    const run = startNimber([...saving, "--threads", 1 + (turn % 2)]);
    await run.until(() => sizeOf(`${toFile ? out : `${checkpoint}.rows`}.partial`) > size);
    ends.push(await run.kill(turn === 0 ? "SIGINT" : "SIGKILL"));
  }
  expect(ends.slice(0, 2)).toEqual([130, "SIGKILL"]);
  for (let turn = 0; turn < 2; turn++) {
    const { stdout, stderr } = await nimber(saving);
    expect(stderr).toBe("");
    expect((toFile ? readFileSync(out, "utf8") : stdout) === whole).toBe(true);
  }
});

test("a larger budget gives its own rows; a smaller one, another sweep or altered rows are refused", async () => {
  const cwd = scratchFolder();
  const saving = "--checkpoint run --out rows.csv";
  await nimber(`sweep 0.? --to 20 ${saving}`, { cwd });
  await nimber(`sweep 0.? --to 200 ${saving}`, { cwd });
  expect(readFileSync(join(cwd, "rows.csv"), "utf8")).toBe((await nimber("sweep 0.? --to 200")).stdout);
  await expectRefusal(`sweep 0.? --to 20 ${saving}`, /made with --to 200/, { cwd });
  await expectRefusal(`sweep 4.? --to 200 ${saving}`, /checkpoint of sweep 0\.\?/, { cwd });
  writeFileSync(join(cwd, "rows.csv"), "game\n");
  appendFileSync(join(cwd, "rows.csv"), "0.0\n");
  await expectRefusal(`sweep 0.? --to 200 ${saving}`, /lack the rows/, { cwd });
});
