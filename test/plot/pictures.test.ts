// What a picture says, before it is drawn, against a count made directly from the table.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseGame } from "../../src/games/spec.js";
import { cold, stats, table } from "../../src/index.js";
import { COLD_COLOUR, themes } from "../../src/plot/drawing/colours.js";
import { coldPicture, tablePicture } from "../../src/plot/kinds.js";
import { Bins } from "../../src/plot/pictures/picture.js";
import { ValueCounts } from "../../src/plot/pictures/value-counts.js";

const settingFor = (name, to, more = {}) => ({
  ...{ name, heaps: [0, to], size: { width: 848, height: 900 }, zoom: {}, misere: false },
  ...more,
});

/** The figure of a table that comes in blocks of this length. */
async function figureOf(name, kind, to, { fold = 1, block = 997, ...more } = {}) {
  const { values } = await table(name, { to });
  const picture = tablePicture(parseGame(name), kind, settingFor(name, to, more), fold);
  for (let start = 0; start < values.length; start += block) picture.add(start, values.subarray(start, start + block));
  return { values, ...picture.figure(themes.light) };
}

async function coldFigureOf(name, to, more = {}) {
  const picture = coldPicture(parseGame(name), settingFor(name, to, more));
  picture.add((await cold(name, { to })).positions.flat());
  return picture.figure(themes.light);
}

const pairs = (points) => Array.from({ length: points.length / 2 }, (_, at) => points.slice(2 * at, 2 * at + 2));
const labelsOf = ({ layers }) => layers.flatMap((layer) => (layer.shape === "line" ? layer.label : []));

test("bins cover their range, far from zero too", () => {
  const whole = (max) => fc.integer({ min: 1, max });
  fc.assert(
    fc.property(fc.nat(2 ** 31 - 1), whole(1e9), whole(2048), (start, length, most) => {
      const first = start * 2 ** 20;
      const bins = new Bins([first, first + length - 1], most);
      expect([bins.first(0), bins.first(bins.count)]).toEqual([first, first + length]);
      expect([bins.of(first), bins.of(first + length - 1)]).toEqual([0, bins.count - 1]);
    }),
  );
});

test("counts stay right while the rows grow and merge, wherever the blocks end", () => {
  const blocks = fc.array(
    fc.integer({ min: 0, max: 31 }).chain((bits) => fc.uint32Array({ max: 2 ** (bits + 1) - 1 })),
  );
  fc.assert(
    fc.property(blocks, fc.integer({ min: 1, max: 5 }), (given, most) => {
      const values = given.flatMap((block) => [...block]);
      const columns = new Bins([7, 7 + values.length], most);
      const counts = new ValueCounts(columns);
      given.reduce((start, block) => {
        counts.add(start, block);
        return start + block.length;
      }, 7);
      const wanted = new Map();
      for (const [at, value] of values.entries()) {
        const key = [columns.of(7 + at), Math.floor(value / 2 ** counts.shift), (7 + at) % 2].join();
        wanted.set(key, (wanted.get(key) ?? 0) + 1);
      }
      for (const [key, count] of wanted) expect(counts.count(...key.split(",").map(Number))).toBe(count);
      expect(counts.totals().reduce((sum, count) => sum + count)).toBe(values.length);
      expect(counts.rows).toBeLessThanOrEqual(2048);
    }),
  );
});

describe("values", () => {
  test.each(["kayles", "0.106", "0.16", "0.56"])("each heap of %s is a dot, or rare as stats says", async (name) => {
    const { values, layers } = await figureOf(name, "values", 4000);
    const [common, rare] = layers.map((layer) => pairs(layer.points));
    const { rareCount, lastRare } = await stats(name, { to: 4000 });
    expect([rare.length, rare.at(-1)[0]]).toEqual([rareCount, lastRare]);
    expect([...common, ...rare].sort((a, b) => a[0] - b[0])).toEqual([...values.entries()]);
  });

  test("a density paints the cells that hold a heap and no others, and marks the last rare heap of Officers", async () => {
    const { values, layers } = await figureOf("officers", "values", 30_000);
    const [{ columns, paint }, marks] = layers;
    const bins = new Bins([0, 30_000], columns);
    const wanted = new Set(Array.from(values, (value, heap) => value * columns + bins.of(heap)));
    expect(new Set([...paint.keys()].filter((cell) => paint[cell] > 0))).toEqual(wanted);
    expect(pairs(marks.points).at(-1)).toEqual([bins.centre(bins.of(20_627)), 277]);
  });

  test("heaps past 2^32 keep their places", () => {
    const first = 2 ** 32 + 1;
    const picture = tablePicture(
      parseGame("lasker"),
      "values",
      settingFor("lasker", 0, { heaps: [first, first + 1] }),
      1,
    );
    picture.add(first - 1, Uint8Array.of(9, 1, 2, 9));
    expect(picture.figure(themes.light).layers[0].points).toEqual([first, 1, first + 1, 2]);
  });
});

test("the histogram's bars are those of stats", async () => {
  const { layers } = await figureOf("officers", "histogram", 30_000);
  expect([...layers[0].heights]).toEqual((await stats("officers", { to: 30_000 })).histogram);
  expect(layers[1].heights.reduce((sum, count) => sum + count)).toBe(1584);
});

test("a fold writes the values in rows, and a period stays in stripes where rows share a pixel", async () => {
  const exact = await figureOf("kayles", "fold", 100, { fold: 12, block: 7 });
  expect([...exact.layers[0].numbers].slice(0, 102)).toEqual([...exact.values, Number.NaN]);
  const { paint } = (await figureOf("subtraction:1,3,4", "fold", 699_999, { fold: 7 })).layers[0];
  expect(paint.every((code, cell) => code === paint[cell % 7])).toBe(true);
  expect(new Set(paint).size).toBe(4);
});

describe("a heat map", () => {
  test("has the first heap across and the second upwards, also when zoomed", async () => {
    const { values, layers } = await figureOf("vectors:(1,2),(3,1)", "heatmap", 30, {
      zoom: { x: [5, 9], y: [20, 30] },
    });
    const { numbers, columns, paint, palette } = layers[0];
    expect([columns, numbers.length]).toEqual([5, 55]);
    for (const [cell, value] of numbers.entries()) {
      expect(value).toBe(values[(5 + (cell % 5)) * 31 + 20 + Math.floor(cell / 5)]);
      expect(palette[paint[cell] - 1] === COLD_COLOUR).toBe(value === 0);
    }
  });

  test("leaves out what is no position", async () => {
    const { layers, legend } = await figureOf("chomp", "heatmap", 9, { block: 4 });
    const cellsWhere = (holds) => [...layers[0].numbers.keys()].filter((cell) => holds(layers[0].numbers[cell]));
    expect(cellsWhere(Number.isNaN)).toEqual(expect.arrayContaining([10, 98]));
    // Chomp on two rows is lost when the second is one shorter than the first.
    expect(cellsWhere((value) => value === 0)).toEqual([1, 12, 23, 34, 45, 56, 67, 78, 89]);
    expect(legend.at(-1).label).toBe("no value");
  });
});

test("where a game rules heaps out, each value stands at its own heap", async () => {
  const { layers } = await figureOf("divisor-game", "values", 32, { block: 5 });
  // The divisors of a power of a prime are a chain, which is a Nim heap.
  expect(pairs(layers[0].points)).toEqual(
    expect.arrayContaining([1, 2, 4, 8, 16, 32].map((heap, power) => [heap, power])),
  );
  const folded = await figureOf("divisor-game", "fold", 5, { fold: 3 });
  expect([...folded.layers[0].numbers]).toEqual([Number.NaN, 0, 1, 1, 2, 1]);
});

test("a zoomed fold names the heaps in view", async () => {
  const { subtitle } = await figureOf("kayles", "fold", 100, { fold: 12, zoom: { y: [2, 4] } });
  expect(subtitle).toMatch(/^Heaps 24 to 59;/);
});

describe("cold positions", () => {
  test.each([
    ["wythoff", 100_000, ["0.61803", "1.6180"]],
    ["k-wythoff:k=2", 10_000, ["0.4142", "2.414"]],
    ["nim:heaps=2", 100, ["1.00"]],
    ["vectors:(1,2),(3,1)", 200, []],
    ["subtraction:1,3,4", 100_000, ["0.2857"]],
    // Its 14 cold heaps end at 408.
    ["officers", 30_000, ["0.0004667"]],
  ])("of %s up to %i lie along the slopes %j", async (name, to, slopes) => {
    expect(labelsOf(await coldFigureOf(name, to))).toEqual(slopes.map((slope) => `slope ${slope}`));
  });

  test("split into two beams on each side once the moves (1,2) and (2,1) are added, as Larsson found", async () => {
    const labels = labelsOf(await coldFigureOf("rays:(1,0),(0,1),(1,1),(1,2),(2,1)", 3000));
    expect(labels.slice(2)).toEqual(["slope 1.48", "slope 2.25"]);
  });

  test("are counted, and their density taken, over the heaps shown", async () => {
    const figure = await coldFigureOf("subtraction:1,2,3", 1000, { zoom: { x: [100, 139] } });
    expect([figure.subtitle, labelsOf(figure)]).toEqual(["10 cold heaps from 100 to 139", ["slope 0.2500"]]);
  });

  test("get no power of n that the end of the range leaves behind", () => {
    const squares = Array.from({ length: 200 }, (_, root) => root * root);
    const labelsUpTo = (to) => {
      const picture = coldPicture(parseGame("nim"), settingFor("squares", to));
      picture.add(squares);
      return labelsOf(picture.figure(themes.light));
    };
    expect(labelsUpTo(39_999)).toEqual([expect.stringMatching(/n\^0\.(49|50)/)]);
    expect(labelsUpTo(399_999)).toEqual(["slope 0.0005000"]);
  });

  test("of subtract-a-square grow as about n^0.69, as Eppstein found", async () => {
    expect(labelsOf(await coldFigureOf("subtraction:squares", 200_000))).toEqual([
      expect.stringMatching(/n\^0\.6[89]/),
    ]);
  });
});
