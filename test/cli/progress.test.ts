import { expect, onTestFinished, test, vi } from "vitest";
import { showProgress } from "../../src/cli/progress.js";
import { value } from "../../src/index.js";

/** What stderr gets from one report a second, by a clock that the test sets. */
function noticesAfter(seconds, total) {
  onTestFinished(() => vi.restoreAllMocks());
  const clock = vi.spyOn(performance, "now");
  const lines = [];
  vi.spyOn(process.stderr, "write").mockImplementation((line) => lines.push(line) > 0);
  const show = showProgress();
  for (let done = 0; done <= seconds; done++) {
    clock.mockReturnValue(1000 * done);
    show({ done, total });
  }
  return lines.filter((line) => line.startsWith("nimber:"));
}

test("a run with no known end says so once, after a minute", () => {
  expect(noticesAfter(59, Infinity)).toEqual([]);
  expect(noticesAfter(600, Infinity)).toEqual([expect.stringMatching(/has taken 64 s.*may take hours\n$/)]);
});

test("a run that will end within the hour says nothing", () => expect(noticesAfter(600, 1000)).toEqual([]));

const game = { moves: ([heap]) => (heap > 0 ? [[heap - 1]] : []) };

test.each([
  ["a position", [{ game, position: 20_000 }], {}],
  ["a misere position", [{ game, position: 20_000 }], { misere: true }],
  [
    "a misere sum",
    [
      { game, position: 20_000 },
      { game: "wythoff", position: [1, 1] },
    ],
    { misere: true },
  ],
])("the search of %s reports its progress", async (_, sum, options) => {
  const reports = [];
  await value(sum, { ...options, onProgress: (progress) => reports.push(progress) });
  expect(reports.some(({ done, total }) => done > 0 && total === Infinity)).toBe(true);
});
