import type { Theme } from "../drawing/colours.js";
import { type Figure, frameOf, padded, type Range } from "../drawing/figure.js";
import { counted } from "../drawing/text.js";
import { coldTitle, MOST_DOTS } from "./cold.js";
import { describeRange, type Picture, type Setting } from "./picture.js";
import { paintDensity } from "./shading.js";

/** The side of a cell of the density, in pixels. */
const CELL_PIXELS = 2;

/** A column of the pairs against n, which runs through `setting.heaps`. Its terms may be any real numbers. */
export class ColumnPicture implements Picture {
  constructor(
    private readonly setting: Setting,
    private readonly label: string,
    private readonly terms: readonly number[],
  ) {}

  figure(theme: Theme): Figure {
    const { setting, label, terms } = this;
    const bounds: Range = [terms.reduce((a, b) => Math.min(a, b)), terms.reduce((a, b) => Math.max(a, b))];
    const [least, most] = bounds.map((bound) => Number(bound.toFixed(4)));
    const margin = (bounds[1] - bounds[0]) / 50 || 0.5;
    const y: Range = [bounds[0] - margin, bounds[1] + margin];
    return {
      title: coldTitle(setting),
      subtitle: `${counted(terms.length, "pair")} with n from ${describeRange(setting.heaps)}; ${label} from ${least} to ${most}`,
      x: { label: "n", domain: padded(setting.heaps) },
      y: { label, domain: y, isReal: true },
      ...(terms.length <= MOST_DOTS ? this.drawDots(theme) : this.drawDensity(y, theme)),
    };
  }

  private drawDots(theme: Theme): Pick<Figure, "layers" | "legend"> {
    const { setting, terms } = this;
    const points = terms.flatMap((term, at) => [setting.heaps[0] + at, term]);
    const radius = Math.max(1.8, Math.min(4, (0.6 * frameOf(setting.size).width) / terms.length));
    const style = { shape: "dot", colour: theme.main } as const;
    return { layers: [{ kind: "marks", ...style, radius, points }], legend: [{ ...style, label: "one pair" }] };
  }

  private drawDensity(y: Range, theme: Theme): Pick<Figure, "layers" | "legend"> {
    const { setting, terms } = this;
    const { width, height } = frameOf(setting.size);
    const [columns, rows] = [width, height].map((pixels) => Math.floor(pixels / CELL_PIXELS));
    const counts = new Float64Array(columns * rows);
    for (let at = 0; at < terms.length; at++) {
      const row = Math.floor(((terms[at] - y[0]) / (y[1] - y[0])) * rows);
      counts[row * columns + Math.floor((at / terms.length) * columns)]++;
    }
    const { palette, ramp, paint } = paintDensity("pairs in a cell", counts, theme);
    return { layers: [{ kind: "cells", x: setting.heaps, y, columns, paint, palette }], legend: [ramp] };
  }
}
