import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";

export const CLI = fileURLToPath(new URL("../../dist/node/cli.js", import.meta.url));

/** Runs the built command. One string is split at its spaces. */
export function nimber(args, options = {}) {
  const words = typeof args === "string" ? args.split(" ") : args.map(String);
  return new Promise((resolve) => {
    execFile(process.execPath, [CLI, ...words], { maxBuffer: 2 ** 28, ...options }, (error, stdout, stderr) =>
      resolve({ status: error ? error.code : 0, stdout, stderr }),
    );
  });
}

export async function nimberJson(args, options = {}) {
  const { stdout, stderr } = await nimber(typeof args === "string" ? `${args} --json` : [...args, "--json"], options);
  expect(stderr).toBe("");
  return JSON.parse(stdout);
}

/** Bad input gets exit 2, and one line that names the cause. It has no output but that cause, under --json. */
export async function expectRefusal(args, cause, options = {}) {
  const { status, stdout, stderr } = await nimber(args, options);
  expect(stderr).toMatch(/^nimber: [^\n]+\n$/);
  expect(stderr).toMatch(cause);
  expect(status).toBe(2);
  if (!/(^|[ ,])--(json|format[ ,]json)\b/.test(String(args))) expect(stdout).toBe("");
  else expect(`nimber: ${JSON.parse(stdout).error.message}\n`).toBe(stderr);
}

/** A folder that lasts as long as the test. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "nimber-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The options for running the command in a scratch folder that holds these texts, by file name. */
export function folderWith(files) {
  const cwd = scratchFolder();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  return { cwd };
}
