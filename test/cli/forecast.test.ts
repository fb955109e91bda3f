import { expect, test } from "vitest";
import { forecast } from "../../src/cli/forecast.js";

/** Samples at 1, 2 and 4 seconds of a run that has done `rowsAt(seconds)` rows. */
const samplesOf = (rowsAt) => [1, 2, 4].map((seconds) => ({ at: 1000 * seconds, done: rowsAt(seconds) }));

test.each([1, 1.5, 2, 3])(
  "a run whose time grows as its range to the power %d is forecast to within a tenth",
  (power) => {
    const rowsAt = (seconds) => 1e5 * seconds ** (1 / power);
    const ratio = forecast(...samplesOf(rowsAt), rowsAt(86_400)).seconds / 86_400;
    expect(ratio).toBeGreaterThan(0.9);
    expect(ratio).toBeLessThan(1.1);
  },
);

test("a resumed run, whose range has hardly grown, is forecast at its present rate", () => {
  const samples = samplesOf((seconds) => 1e9 + 1000 * Math.sqrt(seconds));
  const { seconds, secondsAtPresentRate } = forecast(...samples, 2e9);
  expect(seconds / secondsAtPresentRate).toBeCloseTo(1);
});

test("there is no forecast for a run with no end, or one that has not moved", () => {
  expect(forecast(...samplesOf((seconds) => seconds), Number.POSITIVE_INFINITY)).toBeUndefined();
  expect(forecast(...samplesOf(() => 5), 100)).toBeUndefined();
});
