import { expect, test } from "vitest";
import { parseGame } from "../../src/games/spec.js";
import { parseReal } from "../../src/numbers/evaluate-real.js";
import { fitCold } from "../../src/theory/fit.js";

async function* batchOf(positions) {
  yield Float64Array.from([...positions].flat());
}
const fitOf = (name, to) => fitCold(batchOf(parseGame(name).formula.cold(to)), to);
const read = (text) => parseReal(text, "x");

test.each([
  ["wythoff", 30, "(1+sqrt(5))/2", "(3+sqrt(5))/2"],
  ["k-wythoff:k=2", 100, "sqrt(2)", "2+sqrt(2)"],
  ["k-wythoff:k=3", 1000, "(sqrt(13)-1)/2", "(5+sqrt(13))/2"],
  ["beta-wythoff:beta=100+sqrt(3)", 100_000, "(9897-sqrt(3))/9798", "100+sqrt(3)"],
])("%s up to %i suggests its own slopes", async (name, to, alpha, beta) => {
  expect(await fitOf(name, to)).toMatchObject({ fits: true, conjecture: { alpha, beta } });
});

test.each([3, 20, 21, 22, 400])(
  "the interval up to %i holds exactly the slopes that give the same pairs",
  async (to) => {
    const pairsOf = (beta) => [...parseGame(`beta-wythoff:beta=${beta}`).formula.cold(to)].join(" ");
    const fit = await fitOf("beta-wythoff:beta=pi", to);
    const [low, high] = fit.beta.between;
    const nearEnds = [`${low}-pi/1e9`, `${low}+pi/1e9`, `${high}-pi/1e9`, `${high}+pi/1e9`];
    expect(nearEnds.map((beta) => pairsOf(beta) === pairsOf("pi"))).toEqual([false, true, true, false]);
    expect(fit.alpha.between.map((end) => read(end).compare(read("pi/(pi-1)")))).toEqual([-1, 1]);
  },
);

test("no quadratic is offered for pi, whatever the range", async () => {
  for (let to = 3; to < 300_000; to = Math.ceil(1.1 * to)) {
    expect([to, (await fitOf("beta-wythoff:beta=pi", to)).conjecture]).toEqual([to, null]);
  }
});

test("no number is offered where none is small", async () => {
  expect(await fitOf("beta-wythoff:beta=e", 300_000)).toMatchObject({ fits: true, conjecture: null });
});

test.each([
  ["st-wythoff:s=2,t=1", [4, 11]],
  ["f-wythoff", [1, 1]],
  ["yama-nim", [0, 1]],
  ["modular-nim:m=2", null],
])("%s is ruled out by %j", async (name, ruledOutBy) => {
  expect(await fitOf(name, 100)).toMatchObject({ fits: false, ruledOutBy });
});

test("a set that is not symmetric is ruled out, and an empty one is refused", async () => {
  expect(
    await fitCold(
      batchOf([
        [0, 0],
        [1, 2],
      ]),
      2,
    ),
  ).toMatchObject({ fits: false, reason: expect.stringMatching(/mirror/) });
  await expect(fitOf("wythoff", 1)).rejects.toThrow(/raise --to/);
});
