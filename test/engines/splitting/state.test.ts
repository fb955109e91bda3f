import { expect, test } from "vitest";
import { drainAndClose, firstDifference } from "../../support/streams.js";
import { open, savedAt, TINY } from "./support.js";

test.each([
  ["0.3102", 1000, {}, {}],
  ["0.3F", 300, {}, {}],
  ["0.007", 3000, {}, {}],
  ["officers", 30_000, {}, { threads: 2 }],
  ["0.106", 30_001, TINY, {}],
  ["0.16", 10_000, TINY, TINY],
  ["0.16", 50_000, TINY, TINY],
  ["0.16", 100_000, { memory: 800_000 }, TINY],
])("%s resumes after heap %i", async (name, until, saving, resuming) => {
  const { before, resume } = await savedAt(name, until, saving);
  const to = before.length + until;
  const after = await drainAndClose(open(name, to, resuming, { resume }));
  expect(firstDifference(before.concat(after), await drainAndClose(open(name, to)))).toBeNull();
});

test("a run that is cancelled in a replay still saves its place", async () => {
  const { before, resume } = await savedAt("0.16", 50_000, TINY);
  // A job looks at its signal all the time, so this one is cancelled a few steps into the replay.
  let looks = 0;
  const signal = {
    get aborted() {
      return ++looks > 20;
    },
  };
  const stream = await open("0.16", 1e6, { ...TINY, signal }, { resume });
  const block = stream.next();
  await expect(block).rejects.toMatchObject({ code: "ABORTED" });
  expect(stream.position).toBe(before.length);
  expect(stream.save()).toEqual(resume);
  stream.close();
});
