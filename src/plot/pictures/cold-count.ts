import type { Theme } from "../drawing/colours.js";
import { type Figure, frameOf, type Marks, padded, type Range } from "../drawing/figure.js";
import { counted } from "../drawing/text.js";
import { type ColdPicture, coldTitle, fitSwatch, fittedCurve } from "./cold.js";
import { Bins, describeRange, lengthOf, type Setting, within } from "./picture.js";

/** The count grows by this factor from one sample of it to the next. */
const SAMPLE_RATIO = 1.03;
const LEAST_FOR_A_FIT = 8;
/** A power of the heap is fitted to the counts above this share of the total, if there are enough. */
const TAIL_SHARE = 0.1;
const LEAST_FOR_A_POWER = 100;
/** An exponent nearer to 1 than this is taken for a straight line. */
const STRAIGHT = 0.06;
const CURVE_POINTS = 100;

const sum = (samples: readonly Range[], term: (x: number, y: number) => number): number =>
  samples.reduce((total, [x, y]) => total + term(x, y), 0);

/** y = factor * x^exponent, by least squares on the logarithms. */
function fitPower(samples: readonly Range[]): { factor: number; exponent: number } {
  const logs = samples.map(([x, y]): Range => [Math.log(x), Math.log(y)]);
  const [meanX, meanY] = [sum(logs, (x) => x) / logs.length, sum(logs, (_, y) => y) / logs.length];
  const exponent = sum(logs, (x, y) => (x - meanX) * (y - meanY)) / sum(logs, (x) => (x - meanX) ** 2);
  return { factor: Math.exp(meanY - exponent * meanX), exponent };
}

/** With one heap: how many cold heaps there are up to each heap. A straight line's slope is their density. */
export class ColdCountPicture implements ColdPicture {
  private readonly x: Bins;
  /** For each bin, its last cold heap and how many there are up to that one. */
  private readonly steps: Float64Array;
  /** How many heaps, and how many of them are cold. */
  private readonly samples: Range[] = [];
  private total: number = 0;

  constructor(private readonly setting: Setting) {
    this.x = new Bins(within(setting.heaps, setting.zoom.x), frameOf(setting.size).width);
    this.steps = new Float64Array(this.x.count * 2);
  }

  add(positions: ArrayLike<number>): void {
    const { x, steps, samples } = this;
    let sampled = samples.at(-1)?.[1] ?? 0;
    for (let at = 0; at < positions.length; at++) {
      const heap = positions[at];
      if (++this.total > sampled * SAMPLE_RATIO) {
        sampled = this.total;
        samples.push([heap - this.setting.heaps[0] + 1, sampled]);
      }
      if (!x.has(heap)) continue;
      steps[x.of(heap) * 2] = heap;
      steps[x.of(heap) * 2 + 1] = this.total;
    }
  }

  figure(theme: Theme): Figure {
    const { setting, x } = this;
    const points = [...this.steps].filter((_, at) => this.steps[at | 1] > 0);
    const shown: Range = [setting.zoom.x ? (points[1] ?? 0) : 0, points.at(-1) ?? 1];
    const radius = Math.max(1.8, Math.min(4, (0.6 * frameOf(setting.size).width) / lengthOf(x.range)));
    const style = { shape: "dot", colour: theme.main } as const;
    const fits = this.total >= LEAST_FOR_A_FIT ? [this.fit(theme)] : [];
    return {
      title: coldTitle(setting),
      subtitle: `${counted(this.total, "cold heap")} from ${describeRange(setting.heaps)}`,
      x: { label: "heap", domain: padded(x.range) },
      y: { label: "cold heaps so far", domain: padded(shown) },
      layers: [{ kind: "marks", ...style, radius, points }, ...fits],
      legend: [{ ...style, label: "cold heap" }, ...fits.map(() => fitSwatch(theme))],
    };
  }

  private fit(theme: Theme): Marks {
    const { samples, total, x } = this;
    const [origin] = this.setting.heaps;
    const power = fitPower(samples.filter(([, count]) => count >= total * TAIL_SHARE));
    const isCurved = origin === 0 && total >= LEAST_FOR_A_POWER && Math.abs(power.exponent - 1) > STRAIGHT;
    const slope = sum(samples, (heaps, count) => heaps * count) / sum(samples, (heaps) => heaps * heaps);
    const { factor, exponent } = isCurved ? power : { factor: slope, exponent: 1 };
    const points = Array.from({ length: CURVE_POINTS + 1 }, (_, step) => {
      const heap = x.range[0] + ((x.range[1] - x.range[0]) * step) / CURVE_POINTS;
      return [heap, factor * (heap - origin + 1) ** exponent];
    });
    const label = isCurved ? `${factor.toPrecision(3)} n^${exponent.toFixed(3)}` : `slope ${slope.toPrecision(4)}`;
    return fittedCurve(points.flat(), label, theme);
  }
}
