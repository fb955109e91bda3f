import { describeVariant } from "../../engines/play.js";
import type { Theme } from "../drawing/colours.js";
import { edgesOf, type Figure, frameOf, type Marks, padded, type Range, type Swatch } from "../drawing/figure.js";
import { counted } from "../drawing/text.js";
import { Bins, coldNoun, describeRange, type Picture, rangeOfHeap, type Setting, within } from "./picture.js";
import { paintDensity } from "./shading.js";
import { SlopeFinder } from "./slopes.js";

/** More cells than this are drawn as a bitmap, not as dots. */
export const MOST_DOTS: number = 8000;

export interface ColdPicture extends Picture {
  /** The heaps of one position, then those of the next, in ascending order. */
  add(positions: ArrayLike<number>): void;
  /** Where the cold positions so far are those of a Beatty pair, the simplest slope that gives them. */
  beattySlope?: string;
  /** More of the range is still to come, so the count so far says nothing of its density. */
  isUnfinished?: boolean;
}

export const coldTitle = (setting: Setting): string =>
  `${setting.name}: ${coldNoun(setting, "positions")}${setting.misere ? " in misère play" : ""}${describeVariant(setting)}`;

export function fittedCurve(points: number[], label: string, theme: Theme): Marks {
  return { kind: "marks", shape: "line", colour: theme.accent, radius: 0.6, dashed: true, points, label };
}

/** The part of the line that is in view, if any is. */
function fittedLine(slope: number, digits: number, x: Range, y: Range, theme: Theme): Marks[] {
  const [start, end] = [Math.max(x[0], y[0] / slope), Math.min(x[1], y[1] / slope)];
  if (start >= end) return [];
  return [fittedCurve([start, start * slope, end, end * slope], `slope ${slope.toPrecision(digits)}`, theme)];
}

export const fitSwatch = ({ accent }: Theme): Swatch => ({ shape: "line", colour: accent, label: "least-squares fit" });

/** Cold positions in the plane of the first two heaps. */
export class ColdPlanePicture implements ColdPicture {
  beattySlope?: string;
  private readonly shown: readonly [x: Range, y: Range];
  private readonly x: Bins;
  private readonly y: Bins;
  private readonly counts: Float64Array;
  private readonly finder: SlopeFinder;
  private total: number = 0;

  constructor(
    private readonly setting: Setting,
    private readonly heaps: number,
  ) {
    const { width, height } = frameOf(setting.size);
    this.shown = [within(rangeOfHeap(setting, 0), setting.zoom.x), within(rangeOfHeap(setting, 1), setting.zoom.y)];
    this.x = Bins.even(this.shown[0], width * 0.98);
    this.y = Bins.even(this.shown[1], height * 0.98);
    this.counts = new Float64Array(this.x.count * this.y.count);
    this.finder = new SlopeFinder(setting.heaps[1]);
  }

  add(positions: ArrayLike<number>): void {
    const { x, y, counts, finder } = this;
    const [[left, right], [bottom, top]] = this.shown;
    for (let at = 0; at < positions.length; at += this.heaps) {
      const first = positions[at];
      const second = positions[at + 1];
      finder.add(first, second);
      if (first < left || first > right || second < bottom || second > top) continue;
      counts[y.of(second) * x.count + x.of(first)]++;
      this.total++;
    }
  }

  figure(theme: Theme): Figure {
    const [x, y] = this.shown;
    // Positions stray from their line by a heap or so, so a larger box earns more digits.
    const digits = Math.max(3, Math.min(7, Math.round(Math.log10(this.setting.heaps[1]))));
    const lines = this.finder.slopes().flatMap((slope) => fittedLine(slope, digits, x, y, theme));
    const { layers, legend } = this.drawPositions(theme);
    const notes = [
      `${counted(this.total, "position")} with x from ${describeRange(x)}, y from ${describeRange(y)}`,
      ...(this.heaps > 2 ? [`the first two of ${this.heaps} heaps`] : []),
      ...(this.finder.slopes().length === 0 ? ["no slope fits"] : []),
    ];
    const fit = fitSwatch(theme);
    const label = this.beattySlope ? `fit; so far the Beatty pair of ${this.beattySlope}` : fit.label;
    return {
      title: coldTitle(this.setting),
      subtitle: notes.join("; "),
      x: { label: "first heap, x", domain: padded(x) },
      y: { label: "second heap, y", domain: padded(y) },
      layers: [...layers, ...lines],
      legend: lines.length > 0 ? [...legend, { ...fit, label }] : legend,
    };
  }

  private drawPositions(theme: Theme): Pick<Figure, "layers" | "legend"> {
    const { x, y, counts } = this;
    const label = coldNoun(this.setting, "position");
    const points: number[] = [];
    counts.forEach((count, cell) => {
      if (count > 0 && points.length <= MOST_DOTS * 2) {
        points.push(x.centre(cell % x.count), y.centre(Math.floor(cell / x.count)));
      }
    });
    if (points.length <= MOST_DOTS * 2) {
      const { width, height } = frameOf(this.setting.size);
      const radius = Math.max(1.8, Math.min(5, 0.4 * Math.min(width / x.count, height / y.count)));
      const style = { shape: "dot", colour: theme.main } as const;
      return { layers: [{ kind: "marks", ...style, radius, points }], legend: [{ ...style, label }] };
    }
    const { palette, ramp, paint, most } = paintDensity(
      `${coldNoun(this.setting, "positions")} in a cell`,
      counts,
      theme,
    );
    return {
      layers: [{ kind: "cells", x: edgesOf(x.range), y: edgesOf(y.range), columns: x.count, paint, palette }],
      legend: [most > 1 ? ramp : { shape: "box", colour: palette[palette.length - 1], label }],
    };
  }
}
