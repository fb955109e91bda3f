import fc from "fast-check";
import { expect, test } from "vitest";
import { alphaTag, alphaTagCutoffs, cold, value } from "../../../src/index.js";

/** The first losing starts for alpha = above/below, from their definition. */
function byDefinition(above, below, count) {
  const terms = [1n];
  while (terms.length < count) terms.push(terms.at(-1) + terms.find((term) => above * term >= below * terms.at(-1)));
  return terms;
}

function byRecurrence({ terms, lag }, count) {
  const all = [...terms];
  while (all.length < count) all.push(all.at(-1) + all.at(-lag));
  return all.slice(0, count);
}

test.each([
  ["1.99", 1, "1 2 4 8 16 32 64 128"],
  ["2", 2, "1 2 3 5 8 13 21 34 55 89"],
  ["5/2", 3, "1 2 3 5 7 10 15 22 32 47 69 101"],
  ["pi", 4, "1 2 3 4 6 8 11 15 21 29 40 55 76"],
  ["11/3", 5, "1 2 3 4 6 8 11 14 18 24 32 43 57"],
  ["43/11", 6, "1 2 3 4 6 8 11 14 18 24 32 43 54"],
])("alpha = %s has lag %i and the losing starts %s", async (alpha, lag, text) => {
  const starts = text.split(" ");
  expect(alphaTag(alpha).lag).toBe(lag);
  expect(byRecurrence(alphaTag(alpha), starts.length).join(" ")).toBe(text);
  const { positions } = await cold(`alpha-tag:alpha=${alpha},heaps=1`, { to: starts.at(-1), engine: "wasm" });
  expect(positions.join(" ")).toBe(`0 ${text}`);
});

test("the recurrence holds far past its proof, and changes exactly at its cutoffs", () => {
  const nudge = 10n ** 40n;
  const fraction = (text) => `${text}/1`.split("/").map(BigInt);
  const law = (hundredths) => {
    const found = alphaTag(`${hundredths}/100`);
    const terms = byRecurrence(found, 300);
    const [[a, b], [c, d]] = [found.cutoff, found.nextCutoff].map(fraction);
    expect(byDefinition(BigInt(hundredths), 100n, 300)).toEqual(terms);
    expect(byDefinition(a, b, 300)).toEqual(terms);
    expect(byDefinition(c * nudge - 1n, d * nudge, 300)).toEqual(terms);
    expect(byDefinition(c, d, 300)).not.toEqual(terms);
    if (a > b) expect(byDefinition(a * nudge - 1n, b * nudge, 300)).not.toEqual(terms);
  };
  fc.assert(fc.property(fc.integer({ min: 100, max: 1500 }), law), { numRuns: 40 });
});

test("there are 74 cutoffs up to 10", async () => {
  expect(await alphaTagCutoffs(10)).toHaveLength(74);
});

test("a lone heap is the start", async () => {
  const [fibonacci] = byRecurrence(alphaTag(2), 500).slice(-1);
  const outcomes = [0n, 1n, 4n, fibonacci, fibonacci + 1n].map((heap) => value("fibonacci-nim", heap));
  expect((await Promise.all(outcomes)).map(({ outcome }) => outcome).join("")).toBe("PPNPN");
});
