import { expect, test } from "vitest";
import { Race } from "../../../src/engines/splitting/race.js";

const DRAFT_MS = 0.002;

/** The time to heap 2^24, as a multiple of the best possible, if a guess takes `guessMs(heap)`. */
function slowdown(guessMs) {
  const race = new Race();
  let [total, best] = [0, 0];
  for (let from = 4096; from < 2 ** 24; from += 1024) {
    const runner = race.leader;
    const ms = 1024 * (runner === "drafts" ? DRAFT_MS : guessMs(from));
    race.record({ runner, from, to: from + 1024, ms }, DRAFT_MS);
    total += ms;
    best += 1024 * Math.min(DRAFT_MS, guessMs(from));
  }
  return total / best;
}

test("guessing that is faster never gives way", () => {
  expect(slowdown(() => DRAFT_MS / 2)).toBe(1);
});

test.each([1.5, 3, 20])("guessing that is %d times as slow costs little", (times) => {
  expect(slowdown(() => times * DRAFT_MS)).toBeLessThan(1.12);
});

test("guessing that was slow at first is taken up again", () => {
  expect(slowdown((heap) => (heap < 2 ** 16 ? 4 : 1 / 10) * DRAFT_MS)).toBeLessThan(1.5);
});
