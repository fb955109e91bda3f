import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { nimber, scratchFolder } from "../support/command.js";
import { sizeOf, startNimber } from "../support/processes.js";

test("a search that is killed again and again ends as an unbroken one does", async () => {
  const checkpoint = join(scratchFolder(), "run");
  const args = ["period", "subtraction:13,24,42,53,66", "--of", "outcome", "--memory", "1MB", "--json"];
  const saving = [...args, "--checkpoint", checkpoint, "--every", 0];
  const ends = [];
  for (const [turn, delay] of fc.sample(fc.nat(60), 4).entries()) {
    const run = startNimber(saving);
    await run.until(() => sizeOf(`${checkpoint}.partial`) > 0);
    await sleep(delay);
    ends.push(await run.kill(turn === 0 ? "SIGTERM" : "SIGKILL"));
  }
  expect(ends.slice(0, 2)).toEqual([130, "SIGKILL"]);
  expect(await nimber([...args, "--checkpoint", checkpoint])).toEqual(await nimber(args));
});
