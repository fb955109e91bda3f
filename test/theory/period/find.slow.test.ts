import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { valuesTypeFor } from "../../../src/engines/stream.js";
import { factsOf } from "../../../src/games/shapes/kinds.js";
import { neededHeap } from "../../../src/games/shapes/periodicity.js";
import { parseGame } from "../../../src/games/spec.js";
import { oneHeapFiller, oneHeapTable } from "../../../src/reference/one-heap.js";
import { Job } from "../../../src/runtime/job.js";
import { findPeriod } from "../../../src/theory/period/index.js";

/** Streams `valueAt` in blocks of uneven length, each as narrow as it can be. */
function streamOf(valueAt, { to, resume }, { blockSize = 37, saves = true } = {}) {
  let position = resume?.position ?? 0;
  return {
    get position() {
      return position;
    },
    async next() {
      const length = Math.min(to + 1 - position, blockSize + (position % 7));
      if (length <= 0) return undefined;
      const values = Array.from({ length }, (_, at) => valueAt(position + at));
      position += length;
      return valuesTypeFor(Math.max(...values)).from(values);
    },
    save: saves ? () => ({ position }) : undefined,
    close() {},
  };
}

const ROOM = 40_000;

function referenceOpener(game, settings) {
  return async (request) => {
    const values = new Uint32Array(ROOM);
    const fill = oneHeapFiller(game.shape, ROOM, request.outcomes === "misere");
    let filled = 0;
    const valueAt = (heap) => {
      if (heap >= filled) fill(values, filled, heap + 1);
      filled = Math.max(filled, heap + 1);
      return request.outcomes ? Math.sign(values[heap]) : values[heap];
    };
    return streamOf(valueAt, request, settings);
  };
}

async function search(name, { memory, signal, blockSize, saves, ...request } = {}) {
  const game = parseGame(name);
  const open = referenceOpener(game, { blockSize, saves });
  const defaults = { to: Number.POSITIVE_INFINITY, of: "value", open, job: new Job({ memory, signal }) };
  return findPeriod(game, { ...defaults, ...request });
}
const resultOf = async (name, request) => (await search(name, request)).result;

/** The least heap from which `terms` has this period, with any one saltus where that is allowed. */
function holdsFrom(terms, period, anySaltus) {
  let heap = terms.length - period;
  const saltus = anySaltus ? terms.at(-1) - terms[heap - 1] : 0;
  while (heap > 0 && terms[heap - 1 + period] === terms[heap - 1] + saltus) heap--;
  return { period, preperiod: heap, saltus };
}

/** Tries every period against the theorem, on the table up to `to` alone. */
function provedByTrial(terms, theorem, to) {
  for (let period = 1; neededHeap(theorem, 0, period) <= to; period++) {
    const found = holdsFrom(terms.subarray(0, to + 1), period, theorem.likeness !== "value");
    const checkedTo = neededHeap(theorem, found.preperiod, period);
    if (checkedTo <= to) return { proved: true, ...found, checkedTo };
  }
  return { proved: false, checkedTo: to };
}

const setOf = (max) => fc.uniqueArray(fc.integer({ min: 1, max }), { minLength: 1, maxLength: 5 });
const codeOf = (lead, digits) =>
  fc.array(fc.constantFrom(...digits), { minLength: 1, maxLength: 4 }).map((code) => `${lead}.${code.join("")}`);
const unsplit = fc.oneof(
  setOf(14).map((set) => `subtraction:${set}`),
  setOf(9).map((set) => `allbut:${set}`),
  codeOf(0, "0123"),
);
const splitting = fc.oneof(codeOf(0, "01234567"), codeOf(4, "01234567"), codeOf(0, "0123456789abcdef"));

describe("published periods", () => {
  test.each([
    ["kayles", 12, 71],
    ["0.07", 34, 53],
    ["0.4", 34, 54],
    ["0.31", 2, 3],
    ["4.0", 2, 1],
    ["0.644", 442, 3256],
    ["subtraction:1,2", 3, 0],
    ["subtraction:1,3", 2, 0],
    ["subtraction:1,2,5", 3, 0],
    ["subtraction:2,5,7", 22, 0],
    ["subtraction:4,6,11,14", 34, 18],
    ["subtraction:1..511", 512, 0],
  ])("%s has period %i from heap %i", async (name, period, preperiod) => {
    const { result, table } = await search(name);
    expect(result).toMatchObject({ proved: true, period, preperiod, saltus: 0 });
    expect([...table]).toEqual([...oneHeapTable(parseGame(name).shape, preperiod + period - 1)]);
  });

  test("outcomes can have a shorter period than values", async () => {
    expect(await resultOf("subtraction:4,6,11,14", { of: "outcome" })).toMatchObject({ period: 17, preperiod: 12 });
    expect(await resultOf("kayles", { of: "outcome" })).toMatchObject({ period: 1, preperiod: 1, checkedTo: 167 });
  });

  test.each([
    ["0.4", 2],
    ["0.31", 4],
    ["kayles", 166],
    ["subtraction:1,2,10000000", 1000],
  ])("%s has no proof up to %i", async (name, to) => {
    expect(await resultOf(name, { to })).toMatchObject({ proved: false, checkedTo: to });
  });
});

describe("against brute force", () => {
  const question = fc.oneof(
    fc.record({ name: fc.oneof(unsplit, splitting), of: fc.constant("value"), misere: fc.constant(false) }),
    fc.record({ name: unsplit, of: fc.constant("outcome"), misere: fc.boolean() }),
  );
  const circumstances = fc.record({
    to: fc.nat(130),
    blockSize: fc.integer({ min: 1, max: 200 }),
    memory: fc.constantFrom(64, undefined),
  });

  test("it proves just what the theorem allows, and what it proves stays true", async () => {
    const property = fc.asyncProperty(question, circumstances, async ({ name, ...asked }, settings) => {
      const game = parseGame(name);
      const theorem = factsOf(game).theorem?.(asked.of === "outcome");
      const values = oneHeapTable(game.shape, 400, asked.misere);
      const terms = asked.of === "outcome" ? values.map(Math.sign) : values;
      const result = await resultOf(name, { ...asked, ...settings });
      expect(result).toMatchObject(provedByTrial(terms, theorem, settings.to));
      if (!result.proved) return;
      expect(result).toMatchObject(holdsFrom(terms, result.period, theorem.likeness !== "value"));
      expect(await resultOf(name, { ...asked, ...settings, to: result.checkedTo })).toEqual(result);
      expect((await resultOf(name, { ...asked, ...settings, to: result.checkedTo - 1 })).proved).toBe(false);
    });
    await fc.assert(property, { numRuns: 200 });
  });

  test.each(["0.07", "0.17", "0.15", "0.152", "0.54", "4.12", "0.044"])("the outcomes of %s", async (name) => {
    const outcomes = oneHeapTable(parseGame(name).shape, 2000).map(Math.sign);
    let period = 1;
    while (holdsFrom(outcomes, period).preperiod > 500) period++;
    for (const memory of [64, undefined]) {
      expect(await resultOf(name, { of: "outcome", memory })).toMatchObject(holdsFrom(outcomes, period));
    }
  });

  test("long false repeats cost no replay", async () => {
    const cycle = (place) => (place % 977 === 0 ? 300 : place % 4);
    const valueAt = (heap) => (heap < 170_000 ? (heap * heap) % 171_023 : cycle(heap % 100_003));
    let opened = 0;
    const open = async (request) => ++opened && streamOf(valueAt, request, { blockSize: 5000 });
    expect(await resultOf("0.7", { open, memory: 64 })).toMatchObject({ period: 100_003, preperiod: 170_000 });
    expect(opened).toBe(3);
  });
});

describe("apparent periods", () => {
  test("the factorials only seem to have period 25", async () => {
    const early = await resultOf("subtraction:factorials", { to: 5000 });
    expect(early).toMatchObject({ proved: false, theorem: null, apparent: { period: 25, saltus: 0 } });
    expect(await resultOf("subtraction:factorials", { to: 5060 })).not.toHaveProperty("apparent");
  });

  test("a saltus in a hexadecimal game is never called proved", async () => {
    expect(await resultOf("0.3F", { to: 200 })).toMatchObject({ proved: false, apparent: { period: 6, saltus: 3 } });
  });

  test("a true period is apparent before it is proved", async () => {
    const apparent = { period: 20, preperiod: 498, saltus: 0 };
    expect(await resultOf("0.45", { to: 900 })).toMatchObject({ proved: false, apparent });
  });

  test("an endless search that no theorem can end is refused", async () => {
    await expect(search("subtraction:squares")).rejects.toThrow(/no theorem/);
    await expect(search("kayles", { misere: true })).rejects.toThrow(/splits heaps/);
  });
});

describe("saved searches", () => {
  const cases = [
    ["0.044", { of: "outcome" }],
    ["0.45", { to: 900 }],
    ["allbut:2,3,9", { blockSize: 3 }],
    ["subtraction:2,8,25,33", { saves: false }],
  ];

  test.each(cases)("%s resumes from every edge", async (name, request) => {
    const states = [];
    const whole = await resultOf(name, { ...request, memory: 64, onEdge: (save) => void states.push(save()) });
    expect(states.length).toBeGreaterThan(10);
    for (const resume of states) expect(await resultOf(name, { ...request, resume })).toEqual(whole);
  });

  test("a search cancelled at any edge saves its place", async () => {
    for (let edges = 1; edges < 12; edges++) {
      const stop = new AbortController();
      let [left, resume] = [edges, undefined];
      const onEdge = (save, isLast) => {
        if (--left === 0) stop.abort();
        if (isLast) resume = save();
      };
      await expect(search("kayles", { memory: 64, blockSize: 20, signal: stop.signal, onEdge })).rejects.toThrow();
      expect(resume.reader.main.position).toBeGreaterThan(0);
      expect(await resultOf("kayles", { resume })).toMatchObject({ period: 12, preperiod: 71 });
    }
  });

  test("a finished search can go further, or answer for less", async () => {
    const states = [];
    for (const to of [100, 700, 1036, 1037, 5000, 800]) {
      const result = await resultOf("0.45", { to, resume: states.at(-1), onEdge: (save) => void states.push(save()) });
      expect(result).toEqual(await resultOf("0.45", { to }));
    }
  });
});
