import { hasValues } from "../../engines/play.js";
import type { Values } from "../../engines/stream.js";
import type { Theme } from "../drawing/colours.js";
import { edgesOf, type Figure, frameOf, type Marks, padded, type Range, type Swatch } from "../drawing/figure.js";
import { grouped } from "../drawing/text.js";
import {
  Bins,
  describeHeaps,
  heapLabel,
  lengthOf,
  type Setting,
  type TablePicture,
  valueLabel,
  within,
} from "./picture.js";
import type { Rarity, RarityFinder } from "./rarity.js";
import { paintDensity } from "./shading.js";
import { ValueCounts } from "./value-counts.js";

/** More heaps than this are drawn as a density. */
const MOST_DOTS = 4096;
const MOST_COLUMNS = 2048;
const HEAPS_FOR_FINE_CELLS = 200_000;
/** Rare values nearer than this many pixels share one mark. */
const MARK_SPACING = 2;

type Drawn = Pick<Figure, "layers" | "legend">;

function rareMarks(points: number[], radius: number, rarity: Rarity | undefined, theme: Theme): Drawn {
  if (!rarity || points.length === 0) return { layers: [], legend: [] };
  const style = { shape: "diamond", colour: theme.accent } as const;
  return { layers: [{ kind: "marks", ...style, radius, points }], legend: [{ ...style, label: rarity.label }] };
}

/** Values against heap. */
export class ValuesPicture implements TablePicture {
  private readonly heaps: Range;
  private readonly cellPixels: number;
  private readonly counts: ValueCounts;
  /** Each heap's value, where there are few; NaN until it is known. */
  private readonly dots: Float64Array | undefined;

  constructor(
    private readonly setting: Setting,
    private readonly findRarity: RarityFinder,
  ) {
    this.heaps = within(setting.heaps, setting.zoom.x);
    const length = lengthOf(this.heaps);
    this.dots = length <= MOST_DOTS ? new Float64Array(length).fill(Number.NaN) : undefined;
    this.cellPixels = length < HEAPS_FOR_FINE_CELLS ? 2 : 1;
    const columns = this.dots ? 1 : Math.min(MOST_COLUMNS, (frameOf(setting.size).width * 0.98) / this.cellPixels);
    this.counts = new ValueCounts(new Bins(this.heaps, columns), setting.zoom.y);
  }

  add(start: number, values: Values): void {
    this.counts.add(start, values);
    if (!this.dots) return;
    const [first, end] = [Math.max(start, this.heaps[0]), Math.min(start + values.length, this.heaps[1] + 1)];
    if (first < end) this.dots.set(values.subarray(first - start, end - start), first - this.heaps[0]);
  }

  figure(theme: Theme): Figure {
    const { name, zoom } = this.setting;
    const { largest, least } = this.counts;
    const shown = zoom.y ?? [0, Math.max(1, largest)];
    const rarity = this.findRarity(this.counts);
    const record =
      zoom.y || largest < least || !hasValues(this.setting) ? "" : `; the largest value is ${grouped(largest)}`;
    return {
      title: `${name}: ${valueLabel(this.setting).plural}`,
      subtitle: describeHeaps(this.setting, this.heaps) + record,
      x: { label: heapLabel(this.setting), domain: padded(this.heaps) },
      y: { label: valueLabel(this.setting).axis, domain: padded(shown) },
      ...(this.dots ? this.drawDots(this.dots, rarity, theme) : this.drawDensity(shown, rarity, theme)),
    };
  }

  private drawDots(dots: Float64Array, rarity: Rarity | undefined, theme: Theme): Drawn {
    const [common, rare]: number[][] = [[], []];
    dots.forEach((value, at) => {
      const heap = this.heaps[0] + at;
      if (!Number.isNaN(value)) (rarity?.isRare(value, heap % 2) ? rare : common).push(heap, value);
    });
    const radius = Math.max(1.4, Math.min(4, frameOf(this.setting.size).width / dots.length / 1.6));
    const style = { shape: "dot", colour: theme.main } as const;
    const marks: Marks = { kind: "marks", ...style, radius, points: common };
    const swatch: Swatch = {
      ...style,
      label: rare.length > 0 ? "common value" : this.setting.isLine ? "one position" : "one heap",
    };
    const rares = rareMarks(rare, radius * 1.3 + 0.8, rarity, theme);
    return { layers: [marks, ...rares.layers], legend: [swatch, ...rares.legend] };
  }

  private drawDensity(shown: Range, rarity: Rarity | undefined, theme: Theme): Drawn {
    const { counts } = this;
    const { columns, least } = counts;
    const valuesInRow = 2 ** counts.shift;
    const frame = frameOf(this.setting.size);
    // A whole number of rows to a cell: an uneven share would draw stripes that are not in the game.
    const merged = Math.ceil(lengthOf(shown) / valuesInRow / ((frame.height * 0.98) / this.cellPixels));
    const rows = Math.ceil(counts.rows / merged);
    const cells = new Float64Array(rows * columns.count);
    const marks = new Map<number, Range>();
    const markRows = frame.height / MARK_SPACING / lengthOf(shown);
    for (let column = 0; column < columns.count; column++) {
      for (let row = 0; row < counts.rows; row++) {
        const cell = Math.floor(row / merged) * columns.count + column;
        for (let parity = 0; parity < 2; parity++) {
          const count = counts.count(column, row, parity);
          if (count === 0) continue;
          cells[cell] += count;
          if (!rarity?.isRare(least + row, parity)) continue;
          const spot =
            Math.floor(row * markRows) * MOST_COLUMNS + Math.floor((column * this.cellPixels) / MARK_SPACING);
          marks.set(spot, [columns.centre(column), least + row]);
        }
      }
    }
    const { palette, ramp, paint } = paintDensity("heaps in a cell", cells, theme);
    const y = edgesOf([least, least + rows * merged * valuesInRow - 1]);
    const rares = rareMarks([...marks.values()].flat(), marks.size > 3000 ? 1.5 : 2.8, rarity, theme);
    return {
      layers: [
        { kind: "cells", x: edgesOf(this.heaps), y, columns: columns.count, paint, palette, banded: true },
        ...rares.layers,
      ],
      legend: [ramp, ...rares.legend],
    };
  }
}
