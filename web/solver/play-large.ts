// A rule's moves from a position with a heap of 2^53 or more. The rule's interpreter and its MoveTest count in numbers,
// and stop there; its expressions are exact at any size, and nothing else is used here.
import { NimberError } from "../../src/errors.js";
import { evaluatorOf, testOf } from "../../src/games/rule/evaluate.js";
import { compare, type Exact, exact, FUNCTIONS, wholeOf } from "../../src/games/rule/exact.js";
import { callNode, constantNode, type Node, type Rule, type RuleMove } from "../../src/games/rule/syntax.js";
import { rational } from "../../src/numbers/rational.js";
import { type Heap, heapOf, type Part, type Parts } from "./play-heaps.js";

/** Values tried for the free names, over all questions about one position. */
const MAX_TRIES = 2 ** 14;

const exactOf = (heap: Heap): Exact => exact(rational(BigInt(heap)));

/** The degree of an expression as a polynomial in one slot; Infinity if its form is not that of a polynomial. */
function degreeIn(slot: number, node: Node): number {
  if (!(node.slots & (1 << slot))) return 0;
  if (node.kind !== "call") return 1;
  const [a, b = 0] = node.operands.map((operand) => degreeIn(slot, operand));
  if (["+", "-", "neg"].includes(node.name)) return Math.max(a, b);
  return node.name === "*" || (node.name === "/" && b === 0) ? a + b : Number.POSITIVE_INFINITY;
}

/** The value of a slot at which an expression is 0, if the expression is linear in it and not constant. */
function rootOf(node: Node, slot: number, slots: readonly Exact[]): Exact | undefined {
  if (degreeIn(slot, node) !== 1) return undefined;
  const [atZero, atOne] = [0, 1].map((value) => evaluatorOf(node)(slots.with(slot, value)));
  if (atZero === undefined || atOne === undefined) return undefined;
  return FUNCTIONS["/"](atZero, FUNCTIONS["-"](atZero, atOne) as Exact);
}

export class LargeMoves {
  private readonly heaps: readonly Exact[];
  private tries: number = 0;

  constructor(
    private readonly rule: Rule,
    private readonly from: Part,
  ) {
    this.heaps = from.map(exactOf);
  }

  /** In the order of the rule. An option may come more than once. */
  *options(): Generator<Parts> {
    for (const move of this.rule.moves) yield* this.optionsBy(move, []);
  }

  /** Whether a move leaves just these parts, in this order. */
  leaves(parts: Parts): boolean {
    const wanted = parts.flat().map((heap) => constantNode(exactOf(heap)));
    return this.rule.moves.some((move) => {
      if (move.parts.length !== parts.length) return false;
      const differences = move.parts.flat().map((heap, at) => callNode("-", heap, wanted[at]));
      return this.optionsBy(move, differences).next().done === false;
    });
  }

  /** The options of one move at which all of `zeros` are 0. */
  private *optionsBy(move: RuleMove, zeros: readonly Node[]): Generator<Parts> {
    const { terminal } = this.rule;
    if (terminal && testOf(terminal)(this.heaps)) return;
    const unset = move.names.reduce((bits, { slot }) => bits | (1 << slot), 0);
    for (const slots of this.settings(move, zeros, [...this.heaps, ...move.names.map(() => 0)], unset)) {
      const option = this.optionAt(move, slots);
      if (option) yield option;
    }
  }

  /** A name that one of `zeros` gives outright is set first. Any other runs through its range. */
  private *settings(move: RuleMove, zeros: readonly Node[], slots: Exact[], unset: number): Generator<Exact[]> {
    if (++this.tries > MAX_TRIES) {
      throw new NimberError("LIMIT", "it would take too long to find that among the rule's moves, at so large a heap");
    }
    const isKnown = (node: Node): boolean => !(node.slots & unset);
    if (!move.conditions.filter(isKnown).every((condition) => testOf(condition)(slots))) return;
    if (!zeros.filter(isKnown).every((zero) => evaluatorOf(zero)(slots) === 0)) return;
    const open = move.names.filter(({ slot }) => unset & (1 << slot));
    if (open.length === 0) return yield slots;
    const setting = (slot: number, value: Exact): Generator<Exact[]> =>
      this.settings(move, zeros, slots.with(slot, value), unset & ~(1 << slot));
    for (const { slot } of open) {
      for (const zero of zeros.filter((node) => (node.slots & unset) === 1 << slot)) {
        const root = rootOf(zero, slot, slots);
        if (root !== undefined) return yield* wholeOf(root) === undefined ? [] : setting(slot, root);
      }
    }
    const [{ slot, least, most }] = open;
    const lows = least.map((bound) => evaluatorOf(callNode("ceil", bound))(slots));
    const highs = most.map((bound) => evaluatorOf(callNode("floor", bound))(slots));
    if (!lows.every((end) => end !== undefined) || !highs.every((end) => end !== undefined)) return;
    let value = lows.sort(compare)[lows.length - 1];
    for (; highs.every((high) => compare(value, high) <= 0); value = FUNCTIONS["+"](value, 1) as Exact) {
      yield* setting(slot, value);
    }
  }

  private optionAt(move: RuleMove, slots: readonly Exact[]): Parts | undefined {
    const { valid } = this.rule;
    const option: Part[] = [];
    for (const part of move.parts) {
      const sizes = part.map((heap) => wholeOf(evaluatorOf(heap)(slots) ?? -1) ?? -1n);
      if (sizes.some((size) => size < 0n) || (valid && !testOf(valid)(sizes.map(exactOf)))) return undefined;
      option.push(sizes.map(heapOf));
    }
    return option.length === 1 && String(option[0]) === String(this.from) ? undefined : option;
  }
}
