import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { nimber, scratchFolder } from "../support/command.js";
import { expectSameAfterKills, killAtRandomPoints } from "./kills.js";

test.each([
  "stats officers --to 1e6 --threads 2",
  "stats grundy --to 3e5 --memory 4MB",
  "stats subtraction:17,40,57,91,130 --to 3e8 --engine wasm",
  "stats 0.127 --to 1e9",
  "stats wythoff --to 4000",
])("%s, killed again and again, ends as an unbroken run does", (args) => expectSameAfterKills(args));

test.each(["csv", "json", "npy", "txt"])(
  "a table in %s, killed and then extended, has an unbroken run's bytes",
  async (ending) => {
    const cwd = scratchFolder();
    const args = (to, name) => `table officers --from 7 --to ${to} --out ${name}.${ending}`;
    await killAtRandomPoints(args(3e5, "broken"), cwd);
    for (const to of [3e5, 4e5]) {
      expect(await nimber(`${args(to, "broken")} --checkpoint run`, { cwd })).toMatchObject({ status: 0, stderr: "" });
      await nimber(args(to, "whole"), { cwd });
      expect(readFileSync(join(cwd, `broken.${ending}`)).equals(readFileSync(join(cwd, `whole.${ending}`)))).toBe(true);
    }
  },
);
