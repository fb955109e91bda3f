// Misere play by the definition, sharing no code with the solvers.
import fc from "fast-check";
import { partsOf } from "../../src/games/game.js";
import { parseGame } from "../../src/games/spec.js";

const code = (base) =>
  fc
    .tuple(
      fc.constantFrom("0", "0", "4"),
      fc.array(fc.integer({ min: 0, max: base - 1 }), { minLength: 1, maxLength: 3 }),
    )
    .map(([before, digits]) => `${before}.${digits.map((digit) => digit.toString(16)).join("")}`);

/** Mostly octal codes, which are the ones that tend to have small quotients. */
export const heapGame = fc.oneof(
  { arbitrary: code(8), weight: 6 },
  { arbitrary: code(16), weight: 2 },
  fc.uniqueArray(fc.integer({ min: 1, max: 8 }), { minLength: 1, maxLength: 3 }).map((set) => `subtraction:${set}`),
  fc.constantFrom("grundy", "lasker", "subtraction:squares", "n -> a & n-2-a for a=0.. | n-3"),
);

/** Each sum of non-empty heaps of at most `largest`, with at most `tokens` in all. The heaps descend. */
export function* sumsUpTo(tokens, largest = tokens) {
  yield [];
  for (let heap = 1; heap <= Math.min(tokens, largest); heap++) {
    for (const rest of sumsUpTo(tokens - heap, heap)) yield [heap, ...rest];
  }
}

function mex(values) {
  let least = 0;
  while (values.includes(least)) least++;
  return least;
}

/** A sum is a list of positions. `twos` and `ones` count Nim heaps of those sizes beside it. */
export function directSearch(nameOrGame) {
  const game = typeof nameOrGame === "string" ? parseGame(nameOrGame) : nameOrGame;
  const listed = new Map();
  function optionsOf(position) {
    if (!listed.has(`${position}`)) {
      const options = Array.from(game.moves([...position]), (option) => partsOf(option).map((part) => [...part]));
      listed.set(`${position}`, options);
    }
    return listed.get(`${position}`);
  }
  const known = new Map();
  function searched(given, atEnd, twos, ones) {
    const sum = given.filter((position) => optionsOf(position).length > 0);
    const key = `${sum.map(String).sort().join("+")} ${atEnd} ${twos} ${ones}`;
    if (known.has(key)) return known.get(key);
    const values = sum.flatMap((position, at) =>
      optionsOf(position).map((parts) => searched(sum.toSpliced(at, 1, ...parts), atEnd, twos, ones)),
    );
    if (twos > 0) values.push(searched(sum, atEnd, twos - 1, ones), searched(sum, atEnd, twos - 1, ones + 1));
    if (ones > 0) values.push(searched(sum, atEnd, twos, ones - 1));
    known.set(key, values.length === 0 ? atEnd : mex(values));
    return known.get(key);
  }
  const misereValue = (sum, twos = 0) => searched(sum, 1, twos, 0);
  const isCold = (heaps) => misereValue(heaps.map((heap) => [heap])) === 0;
  return { optionsOf, misereValue, isCold, grundyValue: (sum) => searched(sum, 0, 0, 0) };
}

/** The element of a sum of heaps, from nothing but the fields of a quotient's JSON. */
export function elementIn({ generators, elements, phi, period, preperiod }, heaps) {
  const reduced = (heap) => (heap < phi.length ? heap : preperiod + ((heap - preperiod) % period));
  return heaps.reduce((element, heap) => timesWord(generators, element, elements[phi[reduced(heap)]]), 0);
}

export function timesWord(generators, start, word) {
  let element = start;
  for (const [, name, exponent = 1] of word.matchAll(/([a-z](?:_\d+)?)(?:\^(\d+))?/g)) {
    const { action } = generators.find((generator) => generator.name === name);
    for (let count = 0; count < exponent; count++) element = action[element];
  }
  return element;
}
