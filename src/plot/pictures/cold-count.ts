import type { Theme } from "../drawing/colours.js";
import { type Figure, frameOf, padded, type Range } from "../drawing/figure.js";
import { counted } from "../drawing/text.js";
import { type ColdPicture, coldTitle, fitSwatch, fittedCurve } from "./cold.js";
import { Bins, coldNoun, describeRange, heapLabel, lengthOf, type Setting, within } from "./picture.js";

/** The count grows by this factor from one sample of it to the next. */
const SAMPLE_RATIO = 1.03;
const LEAST_FOR_A_FIT = 8;
/** A power of the heap is fitted to the counts above this share of the total, if there are enough. */
const TAIL_SHARE = 0.1;
const LEAST_FOR_A_POWER = 100;
/** An exponent nearer to 1 than this is taken for a straight line. */
const STRAIGHT = 0.06;
/** A power is drawn only if the count never strays from it by more than this share of the total. */
const MOST_STRAY = 0.1;
const CURVE_POINTS = 100;

const sum = (samples: readonly Range[], term: (x: number, y: number) => number): number =>
  samples.reduce((total, [x, y]) => total + term(x, y), 0);

/** y = factor * x^exponent. */
interface Power {
  readonly factor: number;
  readonly exponent: number;
}

/** By least squares on the logarithms. */
function fitPower(samples: readonly Range[]): Power {
  const logs = samples.map(([x, y]): Range => [Math.log(x), Math.log(y)]);
  const [meanX, meanY] = [sum(logs, (x) => x) / logs.length, sum(logs, (_, y) => y) / logs.length];
  const exponent = sum(logs, (x, y) => (x - meanX) * (y - meanY)) / sum(logs, (x) => (x - meanX) ** 2);
  return { factor: Math.exp(meanY - exponent * meanX), exponent };
}

/** With one heap: how many cold heaps there are up to each heap. The count and the fit are those of the range shown. */
export class ColdCountPicture implements ColdPicture {
  isUnfinished?: boolean;
  private readonly x: Bins;
  /** For each bin, its last cold heap and how many there are up to that one. */
  private readonly steps: Float64Array;
  /** How many of the heaps shown, and how many of those are cold. */
  private readonly samples: Range[] = [];
  /** The cold heaps to the left of those shown. */
  private before: number = 0;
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
      if (heap < x.range[0]) this.before++;
      if (!x.has(heap)) continue;
      if (++this.total > sampled * SAMPLE_RATIO) {
        sampled = this.total;
        samples.push([heap - x.range[0] + 1, sampled]);
      }
      steps[x.of(heap) * 2] = heap;
      steps[x.of(heap) * 2 + 1] = this.before + this.total;
    }
  }

  figure(theme: Theme): Figure {
    const { setting, x, before, total } = this;
    const points = [...this.steps].filter((_, at) => this.steps[at | 1] > 0);
    const radius = Math.max(1.8, Math.min(4, (0.6 * frameOf(setting.size).width) / lengthOf(x.range)));
    const style = { shape: "dot", colour: theme.main } as const;
    const fit = total >= LEAST_FOR_A_FIT && !this.isUnfinished ? this.fit(theme) : { layers: [], legend: [] };
    const noun = setting.isLine ? "position" : "heap";
    const listed = setting.value ? counted(total, noun) : counted(total, coldNoun(setting, noun));
    return {
      title: coldTitle(setting),
      subtitle: `${listed} ${setting.isLine ? "with n " : ""}from ${describeRange(x.range)}`,
      x: { label: heapLabel(setting), domain: padded(x.range) },
      y: { label: `${coldNoun(setting, `${noun}s`)} so far`, domain: padded([before, before + Math.max(1, total)]) },
      layers: [{ kind: "marks", ...style, radius, points }, ...fit.layers],
      legend: [{ ...style, label: coldNoun(setting, noun) }, ...fit.legend],
    };
  }

  /** A power of the heap, if the count bends and follows one to the end of the range. */
  private findPower(): Power | undefined {
    const { total, x } = this;
    if (x.range[0] > 0 || total < LEAST_FOR_A_POWER) return undefined;
    const tail = this.samples.filter(([, count]) => count >= total * TAIL_SHARE);
    const { factor, exponent } = fitPower(tail);
    const isNear = ([heaps, count]: Range): boolean =>
      Math.abs(factor * heaps ** exponent - count) <= total * MOST_STRAY;
    const follows = tail.every(isNear) && isNear([lengthOf(x.range), total]);
    return follows && Math.abs(exponent - 1) > STRAIGHT ? { factor, exponent } : undefined;
  }

  /** That power, or else the line from end to end, whose slope is the density. */
  private fit(theme: Theme): Pick<Figure, "layers" | "legend"> {
    const [first, last] = this.x.range;
    const power = this.findPower();
    const { factor, exponent } = power ?? { factor: this.total / lengthOf(this.x.range), exponent: 1 };
    const points = Array.from({ length: CURVE_POINTS + 1 }, (_, step) => {
      const heap = first + ((last - first) * step) / CURVE_POINTS;
      return [heap, this.before + factor * (heap - first + 1) ** exponent];
    });
    const label = power ? `${factor.toPrecision(3)} n^${exponent.toFixed(3)}` : `slope ${factor.toPrecision(4)}`;
    const swatch = power ? fitSwatch(theme) : { ...fitSwatch(theme), label: "density over this range" };
    return { layers: [fittedCurve(points.flat(), label, theme)], legend: [swatch] };
  }
}
