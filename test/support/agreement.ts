// Holds each description of a game against its rules.
import { positionsInBox } from "../../src/engines/rows.js";
import { outcomeOfValue, partsOf } from "../../src/games/game.js";
import { RulesSolver } from "../../src/reference/rules.js";
import { Job } from "../../src/runtime/job.js";

export const box = (game, to) => Array.from(positionsInBox(game, to), (position) => [...position]);

/** The parts of a sum may come in any order. */
export const spellOption = (option) =>
  partsOf(option)
    .map((part) => `[${part}]`)
    .sort()
    .join("+");

export function firstFew(items, count) {
  const few = [];
  for (const item of items) if (few.push(item) === count) break;
  return few;
}

/** The options of a position, each spelt once, by their value. */
export async function optionsByValue(game, solver, position) {
  const byValue = new Map();
  for (const option of game.moves(position)) {
    const spelt = spellOption(option);
    let value = 0;
    for (const part of partsOf(option).map((part) => [...part])) value ^= await solver.value(part);
    byValue.set(value, (byValue.get(value) ?? new Set()).add(spelt));
  }
  return byValue;
}

/** The functions of a formula that may decline to answer. One that always did would agree with any rules. */
export const partialFunctionsOf = (formula) =>
  ["value", "outcome", "winningMoves", "movesTo"].filter((name) => formula[name]);

/** Where a formula and the rules differ, how many answers it gave, and which of its functions gave none. */
export async function compareFormula(game, positions, { misere = false } = {}) {
  const formula = misere ? game.formula.misere : game.formula;
  const solver = new RulesSolver(game, new Job(), misere);
  const faults = [];
  const silent = new Set(partialFunctionsOf(formula));
  let answers = 0;
  for (const position of positions) {
    const compare = (what, got, wanted) => {
      if (got === undefined) return;
      answers++;
      silent.delete(what.split(" ")[0]);
      if (String(got) !== String(wanted)) faults.push(`${what} at ${position}: ${got}, but the rules give ${wanted}`);
    };
    const big = position.map(BigInt);
    const value = await solver.value(position);
    const options = await optionsByValue(game, solver, position);
    const compareMoves = (what, moves, target) =>
      compare(what, moves && Array.from(moves, spellOption).sort(), [...(options.get(target) ?? [])].sort());
    compare("value", formula.value?.(big), value);
    compare("outcome", formula.outcome?.(big), outcomeOfValue(value));
    compareMoves("winningMoves", formula.winningMoves?.(big), 0);
    // Values that no option has must give no move.
    const targets = formula.movesTo ? new Set([...options.keys(), value, value + 1, value + 2, 2 * value + 7]) : [];
    for (const target of targets) compareMoves(`movesTo ${target}`, formula.movesTo(big, BigInt(target)), target);
    if (faults.length > 3) break;
  }
  return { faults, answers, silent: [...silent] };
}
