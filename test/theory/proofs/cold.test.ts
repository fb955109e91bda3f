import { expect, test } from "vitest";
import { parseRule } from "../../../src/games/rule/parse.js";
import { solve } from "../../../src/index.js";
import { readerOf } from "../../../src/theory/automata/atoms.js";
import { Numeration } from "../../../src/theory/automata/numeration.js";
import { publish } from "../../../src/theory/automata/published.js";
import { apply, newVariables } from "../../../src/theory/automata/sentence.js";
import { mistakes } from "../../../src/theory/proofs/cold.js";
import { proveEnding } from "../../../src/theory/proofs/ending.js";
import { RuleSentences } from "../../../src/theory/proofs/translate.js";
import { proverIn, WYTHOFF } from "../../support/automata.js";

/** `rows[state][letter]` is the next state, or -1. */
function setOf(rows, accepts) {
  const edges = rows.map((row) => [...row.entries()].filter(([, to]) => to >= 0));
  const plain = {
    first: Int32Array.from([0, ...edges.map((_, state) => edges.slice(0, state + 1).flat().length)]),
    letters: Int32Array.from(edges.flat(), ([letter]) => letter),
    targets: Int32Array.from(edges.flat(), ([, to]) => to),
    accepts: Int32Array.from(accepts, Number),
  };
  return { name: "cold", parameters: newVariables(2), reader: (context) => readerOf(context, plain) };
}

test.each([
  [{}, Numeration.zeckendorf()],
  [{ misere: true }, Numeration.zeckendorf()],
])(
  "Wythoff's automaton for %j is proved, and none with one transition or one output changed",
  async (play, numeration) => {
    const { automaton } = await solve(WYTHOFF, play);
    const rows = automaton.map(({ edges }) =>
      [0, 1, 2, 3].map((letter) => edges.find(({ digits: [x, y] }) => x + 2 * y === letter)?.to ?? -1),
    );
    const accepts = automaton.map((state) => state.accepts);
    const prover = proverIn(numeration);
    const sentences = new RuleSentences(parseRule(WYTHOFF), numeration);
    function isRefuted(set) {
      const wrong = mistakes(sentences, play, [set]);
      return prover.canHold(apply(wrong, wrong.parameters));
    }
    expect(await isRefuted(setOf(rows, accepts))).toBe(false);

    const targetsFor = (old) => [-1, ...rows.keys()].filter((to) => to !== old);
    const changed = rows.flatMap((row, state) => [
      setOf(rows, accepts.with(state, !accepts[state])),
      ...row.flatMap((old, letter) =>
        targetsFor(old).map((to) => setOf(rows.with(state, row.with(letter, to)), accepts)),
      ),
    ]);
    let refuted = 0;
    for (const set of changed) {
      // A transition that only invalid digits or leading zeros would take leaves the set as it is.
      const isSameSet =
        JSON.stringify(await publish(prover, await prover.automatonOf(set))) === JSON.stringify(automaton);
      expect(await isRefuted(set)).toBe(!isSameSet);
      refuted += Number(!isSameSet);
    }
    expect(refuted).toBeGreaterThan(changed.length / 2);
  },
  120_000,
);

test.each([
  [WYTHOFF, true],
  ["x,y -> x-1,y+t for t=1..2x+9 | x,y-1", true],
  ["x,y -> x-3,y+2 | x+4,y-7", true],
  ["x,y -> y,x if x>y | x-1,y", true],
  ["n -> n+1 if n<5 | n-1 if n>6", false],
  ["x,y -> y,x | x-1,y", false],
  ["n -> n-1 | n & 0", false],
])("an order in which %s descends is found: %s", async (text, isFound) => {
  const sentences = new RuleSentences(parseRule(text), Numeration.base(2));
  expect((await proveEnding(proverIn(sentences.numeration), sentences)) !== undefined).toBe(isFound);
});
