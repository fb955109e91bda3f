import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect } from "vitest";
import { CLI, nimberJson, scratchFolder } from "../support/command.js";

export const untimed = ({ seconds, ...rest }) => rest;
const stampOf = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs;

/** Starts a run, and returns once it has saved or ended. */
export async function startSaving(args, cwd) {
  const before = stampOf(join(cwd, "run"));
  const child = spawn(process.execPath, [CLI, ...`${args} --checkpoint run --every 0`.split(" ")], {
    cwd,
    stdio: "ignore",
  });
  const ended = once(child, "exit");
  while (child.exitCode === null && stampOf(join(cwd, "run")) === before) await sleep(2);
  return { child, ended };
}

export async function killAtRandomPoints(args, cwd) {
  let kills = 0;
  for (const delay of [0, ...fc.sample(fc.nat(60), 4)]) {
    const { child, ended } = await startSaving(args, cwd);
    await sleep(delay);
    child.kill("SIGKILL");
    if ((await ended)[1] === "SIGKILL") kills++;
  }
  expect(kills).toBeGreaterThan(0);
}

export async function expectSameAfterKills(args) {
  const cwd = scratchFolder();
  await killAtRandomPoints(args, cwd);
  expect(untimed(await nimberJson(`${args} --checkpoint run`, { cwd }))).toEqual(untimed(await nimberJson(args)));
  expect(readdirSync(cwd)).toEqual(["run"]);
}
