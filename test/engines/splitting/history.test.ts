import { describe, expect, test } from "vitest";
import { drainAndClose, firstDifference } from "../../support/streams.js";
import { expectSame, open, savedAt, TINY } from "./support.js";

describe("a table that slides", () => {
  test.each([
    ["0.106", 100_000, "never looks back"],
    ["0.454", 100_000, "never looks back"],
    ["0.16", 60_000, "finds rare heaps after it has slid"],
    ["0.376", 60_000, "keeps finding rare heaps"],
  ])("%s to %i, which %s", async (name, to) => {
    await expectSame(name, to, name === "0.376" ? { memory: 250_000 } : TINY);
  });

  test("heap numbers pass 2^32", async () => {
    // 0.356 has period 142 from heap 7315, so a state is also the state of a later heap.
    const { resume } = await savedAt("0.356", 30_000, TINY);
    const leap = 142 * Math.floor((2 ** 32 - 10_000 - resume.position) / 142);
    const later = { ...resume, position: resume.position + leap };
    const values = await drainAndClose(open("0.356", later.position + 30_000, TINY, { resume: later }));
    const wanted = await drainAndClose(open("0.356", resume.position + 30_000));
    expect(firstDifference(values, wanted.slice(resume.position))).toBeNull();
  });

  test("a dense game stops when its table is full", async () => {
    await expect(drainAndClose(open("0.06", 1e6, { memory: 100_000 }))).rejects.toMatchObject({
      code: "LIMIT",
      message: expect.stringContaining("whole table"),
    });
  });
});
