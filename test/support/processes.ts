import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";
import { CLI } from "./command.js";

/** A running program and what it has written so far. It does not outlive the test. */
export function start(program, args) {
  const child = spawn(program, args.map(String));
  const running = {
    stdout: "",
    stderr: "",
    hasEnded: false,
    /** The exit status, or the signal's name. */
    ended: once(child, "close").then(([status, signal]) => {
      running.hasEnded = true;
      return status ?? signal;
    }),
    signal: (signal) => child.kill(signal),
    kill(signal = "SIGKILL") {
      child.kill(signal);
      return running.ended;
    },
    /** Resolves once the condition holds or the program has ended. */
    async until(condition) {
      while (!running.hasEnded && !condition()) await sleep(2);
    },
  };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      running[name] += text;
    });
  }
  onTestFinished(() => running.kill());
  return running;
}

export const startNimber = (args) => start(process.execPath, [CLI, ...args]);

export const sizeOf = (path) => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

/** Runs a program that uses the built library, and gives what it prints. It must end by itself. */
export async function runWithLibrary(source) {
  const args = ["--input-type=module", "-e", `import * as nimber from "./dist/node/index.js"; ${source}`];
  return JSON.parse((await promisify(execFile)(process.execPath, args)).stdout);
}
