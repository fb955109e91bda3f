import fc from "fast-check";
import { expect, test } from "vitest";
import { linesOf } from "../../../src/cli/serve/lines.js";

test("the lines, and which of them are too long, do not depend on where chunks end", () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.string({ unit: fc.constantFrom("a", "b", "c", "\n") })), async (chunks) => {
      const found = [];
      for await (const lines of linesOf(
        chunks.map((chunk) => Buffer.from(chunk)),
        3,
      ))
        found.push(...lines);
      const whole = chunks.join("").match(/.*\n|.+/g) ?? [];
      const expected = whole.map((line) => line.trimEnd()).map((line) => (line.length > 3 ? null : line));
      expect(found.map((line) => line && String(line))).toEqual(expected);
    }),
  ));
