// Checks that the tests of several families of games share. Positions are written as in "1,2 3,4".

import fc from "fast-check";
import { expect } from "vitest";
import { openSearch } from "../../src/engines/graph/index.js";
import { outcomeOfValue } from "../../src/games/game.js";
import { parseGame } from "../../src/games/spec.js";
import { RulesSolver } from "../../src/reference/rules.js";
import { Job } from "../../src/runtime/job.js";
import { box, compareFormula, firstFew, spellOption } from "../support/agreement.js";

export const GOOGOL = 10n ** 100n;
export const read = (text) => text.split(" ").map((position) => position.split(",").map(Number));
const isAscending = (position) => position.every((heap, at) => at === 0 || position[at - 1] <= heap);
const outcomeBy = ({ formula }, position) => formula.outcome?.(position) ?? outcomeOfValue(formula.value(position));

export async function valuesByRules(name, positions, misere = false) {
  const solver = new RulesSolver(parseGame(name), new Job(), misere);
  const values = [];
  for (const position of positions) values.push(await solver.value(position));
  return values;
}

export async function expectAgreement(name, to) {
  const game = parseGame(name);
  const positions = box(game, to).filter((position) => !name.includes("delete") || isAscending(position));
  const { faults, answers } = await compareFormula(game, positions);
  expect(faults).toEqual([]);
  expect(answers).toBeGreaterThan(0);
}

export async function expectValues(name, positions, values) {
  expect(await valuesByRules(name, read(positions))).toEqual(values);
}

export function expectColdAndHot(name, cold, hot) {
  const outcomes = (text) => new Set(read(text).map((position) => outcomeBy(parseGame(name), position.map(BigInt))));
  expect([outcomes(cold), outcomes(hot)]).toEqual([new Set("P"), new Set("N")]);
}

export function expectMovesToCold(name, length) {
  const game = parseGame(name);
  const heaps = fc.uniqueArray(fc.bigInt(1n, GOOGOL), { minLength: length, maxLength: length });
  const law = (position) => {
    const moves = firstFew(game.formula.winningMoves?.(position) ?? game.formula.movesTo(position, 0n), 5);
    expect(moves.length > 0).toBe(outcomeBy(game, position) === "N");
    expect(moves.filter((option) => outcomeBy(game, option) !== "P")).toEqual([]);
    expect(new Set(moves.map(spellOption)).size).toBe(moves.length);
  };
  fc.assert(fc.property(heaps, law), { numRuns: name.startsWith("maximum") ? 2 : 12 });
}

export const startOf = (game, typed = []) => game.start(typed.map(BigInt)).map(Number);

export async function valuesBySearch(game, positions) {
  const search = await openSearch(game, new Job());
  const values = [];
  for (const position of positions) values.push(await search.value(position));
  search.close();
  return values;
}
