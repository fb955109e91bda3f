import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { openSubtraction } from "../../../src/engines/subtraction/index.js";
import { Job } from "../../../src/runtime/job.js";
import { finite, shapeOf } from "./support.js";

test.each([
  ["squares", undefined, 2 ** 19],
  ["squares", "normal", 2 ** 24],
  ["finite", undefined, 2 ** 18],
])("threads change nothing: %s, outcomes %s", async (set, outcomes, count) => {
  const squares = shapeOf("subtraction:squares");
  const shape = set === "finite" ? finite(squares.movesUpTo(200_000)) : squares;
  const digests = [];
  for (const threads of [1, 2, 3]) {
    const stream = await openSubtraction(shape, { to: 16 * count, job: new Job({ threads }), outcomes });
    const hash = createHash("sha1");
    while (stream.position < count) {
      const wanted = count - stream.position;
      const block = (await stream.next()).subarray(0, wanted);
      hash.update(outcomes ? block : Uint16Array.from(block));
    }
    stream.close();
    digests.push(hash.digest("hex"));
  }
  expect(new Set(digests).size).toBe(1);
});
