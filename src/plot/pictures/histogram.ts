import type { Values } from "../../engines/stream.js";
import type { Theme } from "../drawing/colours.js";
import { type Bars, type Figure, frameOf, padded, type Swatch } from "../drawing/figure.js";
import { counted, grouped } from "../drawing/text.js";
import { Bins, describeRange, lengthOf, type Setting, type TablePicture, valueLabel } from "./picture.js";
import type { RarityFinder } from "./rarity.js";
import { ValueCounts } from "./value-counts.js";

/** On a linear scale, a bar this many times shorter than the tallest would be hard to see. */
const LOG_RATIO = 200;

/** How often each value comes. */
export class HistogramPicture implements TablePicture {
  private readonly counts: ValueCounts;

  constructor(
    private readonly setting: Setting,
    private readonly findRarity: RarityFinder,
    private readonly noun: "heap" | "position",
  ) {
    this.counts = new ValueCounts(new Bins([0, Number.MAX_SAFE_INTEGER - 1], 1), setting.zoom.x);
  }

  add(start: number, values: Values): void {
    this.counts.add(start, values);
  }

  figure(theme: Theme): Figure {
    const { counts, setting, noun } = this;
    const shown = setting.zoom.x ?? [0, Math.max(0, counts.largest)];
    const rarity = this.findRarity(counts);
    const merged = Math.ceil(lengthOf(shown) / 2 ** counts.shift / (frameOf(setting.size).width * 0.98));
    const step = merged * 2 ** counts.shift;
    const all = new Float64Array(Math.ceil(counts.rows / merged));
    const rare = all.slice();
    counts.totals().forEach((count, at) => {
      const row = at >> 1;
      all[Math.floor(row / merged)] += count;
      if (rarity?.isRare(counts.least + row, at & 1)) rare[Math.floor(row / merged)] += count;
    });
    const tallest = Math.max(1, ...all);
    const log = [...all, ...rare].some((count) => count > 0 && count * LOG_RATIO < tallest);
    const bars = (heights: Float64Array, colour: string, label: string): Bars & Swatch => {
      return { kind: "bars", start: counts.least - 0.5, step, heights, colour, shape: "box", label };
    };
    const drawn = [
      bars(all, theme.main, `${noun}s with ${step > 1 ? `one of ${grouped(step)} values` : "this value"}`),
    ];
    if (rarity && rare.some((count) => count > 0)) drawn.push(bars(rare, theme.accent, rarity.label));
    const total = all.reduce((sum, count) => sum + count, 0);
    const which = setting.zoom.x ? ` with values ${describeRange(shown)}` : "";
    return {
      title: `${setting.name}: histogram of ${valueLabel(setting).plural}`,
      subtitle: `${counted(total, noun)}${which}, ${setting.isLine ? "with n from" : "from heaps"} ${describeRange(setting.heaps)}`,
      x: { label: valueLabel(setting).axis, domain: padded(shown) },
      y: {
        label: `${noun}s${log ? " (log scale)" : ""}`,
        domain: log ? [0.5, tallest * 1.5] : [0, tallest * 1.05],
        log,
      },
      layers: drawn,
      legend: drawn,
    };
  }
}
