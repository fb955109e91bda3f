// Finds the option that a player has typed, by the game's rule.
import type { Game } from "../../src/games/game.js";
import { MoveTest } from "../../src/games/rule/legal-move.js";
import { parseRule } from "../../src/games/rule/parse.js";
import type { Rule } from "../../src/games/rule/syntax.js";
import { leaves } from "../../src/numbers/enumerate.js";
import { bySize, isSmall, type Part, type Parts } from "./play-heaps.js";
import { LargeMoves } from "./play-large.js";
import { notationOf } from "./play-notation.js";

/** Each distinct order of some numbers, the given one first. */
export function* ordersOf<Item>(heaps: readonly Item[]): Generator<readonly Item[]> {
  const oneMorePlaced = (order: readonly Item[], placed: number): (readonly Item[])[] | undefined => {
    if (placed === order.length) return undefined;
    const places = [...new Set(order.slice(placed))].map((heap) => order.indexOf(heap, placed));
    return places.map((at) => order.with(placed, order[at]).with(at, order[placed]));
  };
  yield* leaves(heaps, oneMorePlaced);
}

const ruleByGame = new WeakMap<Game, Rule | undefined>();

/** A game on any number of heaps has a rule only for the number that its tables have. */
export function ruleFor(game: Game): Rule | undefined {
  if (!ruleByGame.has(game)) {
    const text = game.heaps === "any" ? undefined : game.rule;
    ruleByGame.set(game, text === undefined ? undefined : parseRule(text));
  }
  return ruleByGame.get(game);
}

/** None where a position has a number that follows from the move, since the page works that out in numbers. */
export const ruleForLargeHeaps = (game: Game): Rule | undefined =>
  notationOf(game).taking ? undefined : ruleFor(game);

/** A test for one position, and a search for a sum, whose parts may be typed in any order and without the empty ones. */
export class RuleMoves {
  private readonly counts: readonly number[];
  private readonly empty: Part;
  private readonly small: MoveTest | undefined;
  private readonly large: LargeMoves;

  constructor(rule: Rule, from: Part) {
    this.counts = [...new Set(rule.moves.map((move) => move.parts.length))];
    this.empty = from.map(() => 0);
    this.small = isSmall(from) ? new MoveTest(rule, from) : undefined;
    this.large = new LargeMoves(rule, from);
  }

  leaves(parts: Parts): boolean {
    return this.small && parts.every(isSmall) ? this.small.leaves(parts) : this.large.leaves(parts);
  }

  findSum(typed: Parts): Parts | undefined {
    // The smaller part comes first, as in the moves that nimber lists.
    const left = typed.filter((part) => part.some((heap) => heap > 0)).sort((a, b) => bySize(a[0], b[0]));
    if (left.some((part) => part.length !== this.empty.length)) return undefined;
    // An empty part may have moves of its own, so the number of parts that was typed goes first.
    const counts = this.counts.toSorted((a, b) => Math.abs(a - typed.length) - Math.abs(b - typed.length));
    for (const count of counts.filter((one) => one >= left.length)) {
      const parts = Array.from({ length: count }, (_, at) => left[at] ?? this.empty);
      const keys = parts.map(String);
      for (const order of ordersOf(keys.map((key) => keys.indexOf(key)))) {
        if (this.leaves(order.map((at) => parts[at]))) return parts;
      }
    }
    return undefined;
  }
}
