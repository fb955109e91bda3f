import { expect, test } from "vitest";
import { families } from "../../src/games/catalog.js";
import { partsOf, tableHeaps } from "../../src/games/game.js";
import { parseGame } from "../../src/games/spec.js";
import { ascending, vectorsBelow } from "../../src/numbers/enumerate.js";
import { readOption } from "../../web/solver/play-input.js";
import { notationOf } from "../../web/solver/play-notation.js";

// greedy-triples has infinitely many options.
const examples = families.flatMap(({ name, examples = [name] }) => (name === "greedy-triples" ? [] : examples));
const spell = (parts) => parts.map((part) => part.join(",") || "0").join(" + ") || "0";

function played(game, from, text) {
  try {
    return readOption(game, from, text);
  } catch (error) {
    if (error.code !== "BAD_POSITION") throw error;
  }
}

function samples(game) {
  const heaps = tableHeaps(game);
  if (heaps === 1 && !notationOf(game).taking) return [[0], [1], [2], [9], [12], [4, 6]];
  const rows =
    heaps <= 2
      ? [
          [7, 4],
          [3, 8],
          [5, 5],
          [1, 2],
          [6, 0],
        ]
      : [
          [4, 1, 3, 2, 2, 2, 1],
          [2, 2, 3, 4, 1, 1, 0],
        ];
  return rows.map((row) => row.slice(0, Math.max(2, heaps)));
}

/** Every position near `from`; for one heap, the sums of two as well. */
function nearby(from) {
  const most = Math.max(...from) + (from.length <= 2 ? 2 : 0);
  const single = [...vectorsBelow(from.map(() => most))].filter(
    (_, at) => from.length < 5 || at % (from.length < 7 ? 13 : 131) === 0,
  );
  const pairs = from.length === 1 ? [...vectorsBelow([most, most])].map(([a, b]) => [[a], [b]]) : [];
  return [...single.map((position) => [position]), ...pairs];
}

test.each(examples.filter((name) => !notationOf(parseGame(name)).elements))(
  "in %s, what can be typed is what the rules allow",
  (name) => {
    const game = parseGame(name);
    const { taking } = notationOf(game);
    const keyOf = (parts) => {
      if (taking) return parts.map((part) => game.canonical?.(part) ?? part).join("+");
      const left = parts.map((part) => (game.heaps === "any" ? part.filter((heap) => heap > 0) : part));
      const ordered = left.map((part) => (game.canonical ? ascending(part) : part));
      return ordered
        .filter((part) => part.some((heap) => heap > 0))
        .map(String)
        .sort()
        .join("+");
    };
    const fits = (from) => (game.heaps === "any" || from.length === (game.heaps ?? 1)) && (game.valid?.(from) ?? true);
    const positions = [...samples(game), [4, 3, 1], [0, 1, 2, 4]]
      .filter(fits)
      .filter((from) => !taking || from.length === 2);
    expect(positions.length).toBeGreaterThan(0);
    const faults = [];
    for (const from of positions) {
      const options = [...game.moves(from)].map(partsOf);
      const legal = new Set(options.map(keyOf));
      for (const option of options) {
        const reversed = option.toReversed().map((part) => (game.canonical && !taking ? part.toReversed() : part));
        for (const text of [spell(option), spell(reversed), option.map(notationOf(game).name).join("+") || "0"]) {
          const to = played(game, from, text);
          if (!to || keyOf(to) !== keyOf(option)) faults.push(`${from} to ${text} gives ${to && spell(to)}`);
        }
      }
      for (const parts of nearby(from)) {
        const to = played(game, from, spell(parts));
        const isSound = !to || (legal.has(keyOf(to)) && keyOf(to) === keyOf(parts) && to.every(fits));
        if (!isSound) faults.push(`${from} to ${spell(parts)} is accepted as ${spell(to)}`);
      }
    }
    expect(faults).toEqual([]);
  },
);
