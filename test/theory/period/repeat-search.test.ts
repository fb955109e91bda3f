import { expect, test } from "vitest";
import { repeatedState } from "../../../src/games/shapes/periodicity.js";
import { PeriodKernel } from "../../../src/theory/period/kernel.js";
import { proofSchedule } from "../../../src/theory/period/probes.js";
import { RepeatSearch } from "../../../src/theory/period/repeat-search.js";

test("fingerprints do not depend on where blocks end, or on how wide they are", async () => {
  const values = new Uint8Array(3_000_000).map((_, heap) => ((heap % 700_001) ** 2 % 1_000_003) % 256);
  const kernel = await PeriodKernel.open();
  const answersFor = (whole, size) => {
    const search = new RepeatSearch(kernel, proofSchedule(repeatedState(5000, false)), "value");
    for (let start = 0; start < whole.length; start += size) search.feed(whole.subarray(start, start + size));
    return search.answers;
  };
  const answers = answersFor(values, values.length);
  expect(answers.at(-1).shift).toBe(700_001);
  expect(answersFor(values, 1777)).toEqual(answers);
  expect(answersFor(new Uint16Array(values), 99_991)).toEqual(answers);
  kernel.close();
});
