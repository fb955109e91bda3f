import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { CLI } from "../support/command.js";

test.each([
  "stats 0.004 --to 2^28",
  "stats delete-nim --to 1e7",
  "sweep subtraction:{a},{b},{c} --for a=1..300 --for b=1..300 --for c=1..1e6",
])("nimber %s says that it will take long, though stderr is a pipe", async (words) => {
  const run = spawn(process.execPath, [CLI, ...words.split(" "), "--threads", "1"], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  onTestFinished(() => run.kill("SIGKILL"));
  const [line] = await once(run.stderr, "data");
  expect(String(line)).toMatch(/^nimber: note: this run will take about [\d.]+\w? (min|h|days|years)\b[^\n]*\n$/);
});
