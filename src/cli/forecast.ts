// How long a run has left. Most games slow down as they go, since a larger heap has more options, so the present rate
// alone would promise minutes where days are needed.

/** `done` rows at `at` milliseconds. */
export interface Sample {
  readonly at: number;
  readonly done: number;
}

export interface Forecast {
  readonly secondsAtPresentRate: number;
  /** If a row's cost goes on growing as it has. */
  readonly seconds: number;
}

/** Over less growth than this, a change of rate is more likely noise than a trend. */
const LEAST_GROWTH = 1.25;
/** Hexadecimal codes are the steepest: a heap's cost grows with its square. */
const STEEPEST = 2;

/** Takes the cost of row n to be c * n^power, with the power from two stretches in a row, rounded down to a half. */
export function forecast(first: Sample, middle: Sample, last: Sample, total: number): Forecast | undefined {
  if (!(first.done < middle.done && middle.done < last.done && Number.isFinite(total))) return undefined;
  const [earlier, later] = [
    [first, middle],
    [middle, last],
  ].map(([from, to]) => ({
    row: (from.done + to.done) / 2,
    secondsPerRow: (to.at - from.at) / 1000 / (to.done - from.done),
  }));
  const growth = later.row / earlier.row;
  const seen = growth < LEAST_GROWTH ? 0 : Math.log(later.secondsPerRow / earlier.secondsPerRow) / Math.log(growth);
  const power = Math.min(STEEPEST, Math.max(0, Math.floor(2 * seen + 0.3) / 2));
  const costUpTo = (row: number): number => (later.secondsPerRow * row * (row / later.row) ** power) / (power + 1);
  return {
    secondsAtPresentRate: later.secondsPerRow * (total - last.done),
    seconds: costUpTo(total) - costUpTo(last.done),
  };
}
