import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseGame } from "../../../src/games/spec.js";
import { audit, run, stats } from "../../../src/index.js";
import { allFilesOf, sha256, valuesFile } from "../../../src/io/record/format.js";
import { Job } from "../../../src/runtime/job.js";
import { openRecord, readerOf } from "../../../src/solve/record/opened.js";
import { readSearch, theoremOf, writeSearch } from "../../../src/solve/record/search.js";
import { countRange, summaryOf } from "../../../src/solve/record/survey.js";
import { probesSince } from "../../../src/theory/period/search-parts.js";
import { scratchFolder } from "../../support/command.js";
import { forge, indexOf, recordOf } from "./support.js";

function copyOf(record) {
  const copy = scratchFolder();
  cpSync(record, copy, { recursive: true });
  return copy;
}

/** Makes the summary fit the forged segments too, so that only computing can tell. */
async function forgeWell(record, change) {
  forge(record, change);
  const reader = readerOf(await openRecord(record), "wasm", new Job());
  const summary = await summaryOf(reader, await countRange(reader, 0, reader.end));
  forge(record, ({ index }) => Object.assign(index, { summary }));
}

async function expectMismatch(record, segment, cause, options = {}) {
  for (const settings of [{ threads: 1 }, { threads: 2 }, { threads: 1, engine: "reference" }]) {
    const { agrees, mismatch } = await audit(record, { ...settings, ...options });
    expect({ agrees, segment: mismatch?.segment }).toEqual({ agrees: false, segment });
    expect(mismatch.cause).toMatch(cause);
  }
}

test("any changed byte, and any missing file, is found", async () => {
  const record = await recordOf("0.454", 20_000);
  const names = ["record.json", ...readdirSync(join(record, "data")).map((name) => join("data", name))];
  for (const name of names) {
    const path = join(record, name);
    const bytes = readFileSync(path);
    for (const at of [0, bytes.length - 1, ...fc.sample(fc.nat(bytes.length - 1), name === "record.json" ? 40 : 1)]) {
      writeFileSync(path, bytes.with(at, bytes[at] ^ 1));
      expect((await audit(record)).mismatch.cause, `${name} at ${at}`).toMatch(/does not match its hash/);
    }
    if (name !== "record.json") {
      rmSync(path);
      expect((await audit(record)).mismatch.cause).toMatch(/is missing/);
    }
    writeFileSync(path, bytes);
  }
  expect(await audit(record)).toMatchObject({ agrees: true, heaps: 20_001 });
});

describe("with every hash made right again, the audit names the first segment that is wrong", () => {
  test.each(["0.004", "subtraction:squares", "n -> n-1 | floor(n/2)"])("a stored value of %s", async (game) => {
    const honest = await recordOf(game, 9000);
    for (const [place, at] of [
      [0, 0],
      [1, 4095],
      [2, 807],
    ]) {
      const record = copyOf(honest);
      await forgeWell(record, ({ values }) => values(place, "values", (stored) => stored[at]++));
      const heap = indexOf(record).segments[place].from + at;
      await expectMismatch(record, place, new RegExp(`^heap ${heap} has the value`));
    }
  });

  test("a stored value, where the summary still has the true one", async () => {
    const record = await recordOf("0.454", 30_000);
    forge(record, ({ values }) => values(1, "values", (stored) => stored[7]++));
    await expectMismatch(record, 1, /^heap 4104 has the value/);
  });

  test.each([2, 3])("a value in the window of segment %i", async (place) => {
    const record = await recordOf("0.454", 50_000);
    forge(record, ({ values }) =>
      values(place, "window", (window) => window.fill(window.at(-3), -1).copyWithin(0, 2, 60)),
    );
    await expectMismatch(record, place - 1, /does not arrive at the waypoint/);
  });

  test("a window that is false and consistent, from which a sample starts", async () => {
    const record = await recordOf("subtraction:1,8,31,38,39,2000", 50_000);
    forge(record, ({ values, facts }) => {
      const window = values(3, "window", (stored) => stored.reverse());
      facts(3, (written) => Object.assign(written, { recent: valuesFile(window).name }));
    });
    await expectMismatch(record, 2, /does not arrive/);
    const seed = [...Array(100).keys()].find((seed) => {
      const keys = indexOf(record).segments.map((_, place) => sha256(Buffer.from(`${seed}:${place}`)));
      return keys[3] === keys.toSorted()[0];
    });
    await expectMismatch(record, 3, /other counts/, { sample: 1, seed });
  });

  test.each([
    ["checksum", (counts) => Object.assign(counts, { checksum: `${BigInt(counts.checksum) + 1n}` })],
    ["counters", (counts) => counts.counters[counts.counters.findIndex((count) => count > 0)]++],
    ["maxAt", (counts) => counts.maxAt++],
    ["recordValues", (counts) => counts.recordValues.shift()],
  ])("the %s of a segment", async (field, edit) => {
    const record = await recordOf("0.454", 50_000);
    await forgeWell(record, ({ facts }) => facts(4, ({ counts }) => edit(counts)));
    await expectMismatch(record, 4, new RegExp(`\`${field}\` differs`));
  });

  test("a rare heap that a waypoint leaves out, even if the sample is elsewhere", async () => {
    const record = await recordOf("0.166", 70_000);
    forge(record, ({ facts }) => facts(6, ({ space }) => space.late.shift()));
    await expectMismatch(record, 6, /rare heaps of the segments before it/, { sample: 1, seed: 1 });
  });

  test("a segment that hides a value of one more bit", async () => {
    // 0.56 first has such a value at the start of its one stored segment among waypoints.
    const hidden = indexOf(await recordOf("0.56", 70_000)).segments[4].from;
    const record = await recordOf("0.56", hidden);
    forge(record, ({ index }) => Object.assign(index.segments[3], { to: index.segments.pop().to }));
    await expectMismatch(record, 3, /takes to be impossible|does not lead to the values/);
  });

  test("another game's name", async () => {
    const record = await recordOf("0.454", 20_000);
    forge(record, ({ index }) => Object.assign(index, { game: "0.154" }));
    await expectMismatch(record, 0, /has the value/);
  });
});

describe("claims about the whole record", () => {
  test("its summary", async () => {
    const record = await recordOf("0.454", 20_000);
    forge(record, ({ index }) => index.summary.rareHeaps.pop());
    await expectMismatch(record, undefined, /summary/);
  });

  test.each([
    [{ preperiod: 7314 }, 1, /contradict period 142 from heap 7314/],
    [{ preperiod: 7316 }, 1, /heaps 7315 and 7457 contradict/],
    [{ period: 71 }, 1, /contradict period 71/],
    [{ period: 284 }, undefined, /should have found the period 142|too few heaps/],
    [{ period: 142_000 }, undefined, /too few heaps/],
  ])("a period with %o", async (claim, segment, cause) => {
    const record = await recordOf("0.356", 30_000);
    expect(await audit(record)).toMatchObject({ period: { period: 142, preperiod: 7315, saltus: 0 } });
    forge(record, ({ index }) => Object.assign(index.period.proof, claim));
    await expectMismatch(record, segment, cause);
  });

  test("a multiple of the least period", async () => {
    const record = await recordOf("subtraction:1,2", 1000);
    forge(record, ({ index }) => Object.assign(index.period.proof, { period: 6 }));
    await expectMismatch(record, undefined, /should have found the period 3/);
  });

  test("no period, where there is one", async () => {
    const record = await recordOf("0.356", 30_000);
    forge(record, ({ index }) =>
      Object.assign(index, { to: index.segments.at(-1).to, period: { ...index.period, proof: undefined } }),
    );
    await expectMismatch(record, undefined, /should have found the period 142/);
  });

  test.each([
    ["a fingerprint", ({ recurrences }) => recurrences.prefixes[10]++],
    ["an edge", ({ recurrences }) => recurrences.probes[0].edges[0]++],
    ["a probe", ({ recurrences }) => recurrences.probes.shift()],
    ["a candidate", ({ answers }) => answers.push({ start: 1e12, last: 100, shift: 0 })],
  ])("%s of the search, which only a later search would use", async (_, change) => {
    const record = await recordOf("0.454", 20_000);
    const opened = await openRecord(record);
    const search = await readSearch(readerOf(opened, "wasm", new Job()), opened.index.period);
    change(search.proofs);
    const { file } = writeSearch(search);
    writeFileSync(join(record, "data", file.name), file.bytes);
    forge(record, ({ index }) => Object.assign(index.period, { search: file.name }));
    await expectMismatch(record, undefined, /other fingerprints/);
  });

  test("a bound that the heaps do not reach", async () => {
    const record = await recordOf("0.454", 20_000);
    forge(record, ({ index }) => Object.assign(index.period, { settled: 19_000 }));
    await expectMismatch(record, undefined, /does not fit its heaps/);
  });
});

test.each([
  ["a head that is too short", ({ facts }) => facts(2, ({ space }) => Object.assign(space, { head: 1 }))],
  ["a head past the segment", ({ facts }) => facts(2, ({ space }) => Object.assign(space, { head: 2 ** 40 }))],
  ["too many bits", ({ facts }) => facts(2, ({ space }) => Object.assign(space, { valueBits: 31 }))],
  ["too few bits", ({ facts }) => facts(2, ({ space }) => Object.assign(space, { valueBits: 2, mask: 1 }))],
  ["no space", ({ facts }) => facts(2, (written) => Object.assign(written, { space: undefined }))],
  ["no counts", ({ facts }) => facts(2, (written) => Object.assign(written, { counts: null }))],
  ["wide values in a window", ({ values }) => values(2, "window", (window) => window.fill(70_000))],
  ["a value past any histogram", ({ values }) => values(1, "values", (stored) => stored.fill(2 ** 32 - 1, -1))],
  ["no summary", ({ index }) => Object.assign(index, { summary: null })],
  [
    "a period as text",
    ({ index }) => Object.assign(index.period, { proof: { period: "12", preperiod: 0, saltus: 0 } }),
  ],
  ["a gap", ({ index }) => index.segments.splice(1, 1)],
  ["a path for a name", ({ index }) => Object.assign(index.segments[1], { values: "../record.json" })],
  ["a longer segment", ({ index }) => [index.segments[0].to++, index.segments[1].from++]],
])("a record with %s fails its audit, and gives no value", async (_, change) => {
  const record = await recordOf("0.454", 20_000);
  forge(record, change);
  expect(await audit(record)).toMatchObject({ agrees: false });
  await expect(stats("0.454", { record, to: 9000 })).rejects.toThrow(/^the record is damaged or altered: /);
});

test("a sample follows from its seed, and says nothing of periods", async () => {
  const record = await recordOf("0.454", 150_000);
  const [first, again, other, random] = await Promise.all(
    ["referee", "referee", 7, undefined].map((seed) => audit(record, { sample: 3, seed, threads: 1 })),
  );
  expect(first).toEqual(again);
  expect(first.sample).toHaveLength(3);
  expect(first.sample).not.toEqual(other.sample);
  expect(first).not.toHaveProperty("excludedTo");
  expect(await audit(record, { sample: 3, seed: random.seed, threads: 1 })).toEqual(random);
  expect(await audit(record, { sample: 1000 })).toMatchObject({
    heaps: 150_001,
    excludedTo: indexOf(record).period.settled,
  });
});

test("a waypoint is refused among the first heaps, where an audit starts from heap 0 and would not read it", async () => {
  const record = await recordOf("subtraction:1,8,31,38,39,2000", 20_000);
  forge(record, ({ index }) => {
    index.segments[1].to = 8000;
    index.segments[2].from = 8001;
  });
  const reader = readerOf(await openRecord(record), "wasm", new Job());
  await expect(reader.factsOf(reader.segments[2])).rejects.toThrow(/does not fit the game/);
});

test.each(["0.356", "allbut:5,6,11,30", "subtraction:3,77,202,301,378"])(
  "the search of %s is rebuilt rightly at the edges of its probes",
  async (game) => {
    const record = scratchFolder();
    const probes = probesSince(theoremOf(parseGame(game)), 0, 100);
    const edges = probes.flatMap(({ start, last }) => [start - 1, start, last - 1, last, last + 1]);
    for (const to of [0, ...edges].sort((a, b) => a - b)) {
      await run(game, { to, record });
      expect((await audit(record, { threads: 1 })).mismatch, `to ${to}`).toBeUndefined();
    }
  },
);

test("a record is audited as it was when the audit began, though a run has saved since", async () => {
  const record = await recordOf("0.454", 20_000);
  const opened = await openRecord(record, true);
  await run("0.454", { to: 30_000, record });
  const reader = readerOf(opened, "wasm", new Job());
  for (const name of allFilesOf(opened.index)) expect(await reader.file(name)).toMatchObject({ name });
});

test("an index whose line ends were changed says so", async () => {
  const path = join(await recordOf("kayles", 100), "record.json");
  writeFileSync(path, readFileSync(path, "utf8").replaceAll("\n", "\r\n"));
  expect((await audit(path)).mismatch.cause).toMatch(/line ends/);
});
