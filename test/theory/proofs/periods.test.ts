import { expect, test } from "vitest";
import { parseRule } from "../../../src/games/rule/parse.js";
import { parseGame } from "../../../src/games/spec.js";
import { table } from "../../../src/index.js";
import { Numeration } from "../../../src/theory/automata/numeration.js";
import { guessPeriod } from "../../../src/theory/guess/period.js";
import { PeriodicValues } from "../../../src/theory/periodic-values.js";
import { proveCodeSaltus } from "../../../src/theory/proofs/code-saltus.js";
import { proveRows } from "../../../src/theory/proofs/rule-period.js";
import { RuleSentences } from "../../../src/theory/proofs/translate.js";
import { collected, proverIn, spellOptions, WYTHOFF } from "../../support/automata.js";

const BINARY = Numeration.base(2);
const valuesOf = async (game, more = {}) =>
  Uint32Array.from((await table(game, { to: 240, engine: "wasm", ...more })).values);
const byCode = (game, values) => proveCodeSaltus(proverIn(BINARY), parseGame(game).shape, values);
const rowsOf = (rule, axis, rows) =>
  proveRows(proverIn(BINARY), new RuleSentences(parseRule(rule), BINARY), axis, rows);
const byRule = (game, values) => rowsOf(parseGame(game).rule, 0, [{ start: [0], values }]);

const CASES = [
  ["0.8B", byCode],
  ["0.FC", byCode],
  ["0.89", byCode],
  ["0.1B", byCode],
  ["0.B8", byCode],
  ["0.8", byRule],
  ["lasker", byRule],
  ["n -> n-t if t%3=1 | () if n%5=2", byRule],
];

test.each(CASES)("the period of %s is proved, and gives the rules' moves to each value", async (game, prove) => {
  const values = await valuesOf(game);
  const verdict = await prove(game, guessPeriod(values));
  expect(verdict.holds).toBe(true);
  const valueOfOption = (option) => (option.sum ?? [option]).reduce((bits, [heap]) => bits ^ values[heap], 0);
  for (const heap of [0, 1, 2, 3, 7, 12, 22, 41]) {
    const options = [...parseGame(game).moves([heap])];
    for (let target = 0; target <= values[heap] + 2; target++) {
      const found = await collected(verdict.movesTo(BigInt(heap), BigInt(target)));
      const expected = options.filter((option) => valueOfOption(option) === target);
      // A code's rule may write the empty heap as a sum of none.
      const spell = (list) => spellOptions(list.map((option) => (option.sum?.length === 0 ? [0] : option)));
      expect(spell(found), `from ${heap} to ${target}`).toEqual(spell(expected));
    }
  }
});

test.each(CASES)("for %s, a wrong saltus or one wrong value in the period is refuted", async (game, prove) => {
  const { head, preperiod, period, saltus } = guessPeriod(await valuesOf(game));
  expect((await prove(game, new PeriodicValues(head, preperiod, period, 2 * saltus || 1))).holds).toBe(false);
  for (let heap = preperiod; heap < head.length; heap++) {
    const claim = new PeriodicValues(head.with(heap, head[heap] ^ 1), preperiod, period, saltus);
    expect((await prove(game, claim)).holds, `at ${heap}`).toBe(false);
  }
});

test("a period that breaks only far beyond the table is refuted", async () => {
  const game = "n -> n-1 | n-2 | n-3 if n>5000";
  expect((await byRule(game, guessPeriod(await valuesOf(game)))).holds).toBe(false);
});

test("rows are proved together, and only if play stays among them", async () => {
  const rowsUpTo = (game, last) =>
    Promise.all(
      Array.from({ length: last + 1 }, async (_, x) => ({
        start: [x, 0],
        values: guessPeriod(await valuesOf(game, { along: `${x},n` })),
      })),
    );
  const rows = await rowsUpTo(WYTHOFF, 3);
  expect((await rowsOf(WYTHOFF, 1, rows)).holds).toBe(true);
  expect((await rowsOf(WYTHOFF, 1, rows.with(1, { ...rows[1], values: rows[2].values }))).holds).toBe(false);
  // These values obey the mex rule if the move to the next row is overlooked.
  expect((await rowsOf(`${WYTHOFF} | x+1,y-2`, 1, rows.slice(0, 1))).holds).toBe(false);
});
