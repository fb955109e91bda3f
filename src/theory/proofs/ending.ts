// A proof by induction on play needs every play to end.
import { product } from "../../numbers/enumerate.js";
import type { Prover } from "../automata/prover.js";
import {
  and,
  atMost,
  less,
  newVariables,
  or,
  type Sentence,
  type Sum,
  scaled,
  TRUE,
  total,
  variable,
} from "../automata/sentence.js";
import { inSomeCase, type RuleSentences } from "./translate.js";

const MOST_WEIGHT = 4;

/** `a` is not before `b` in lexicographic order. */
export const isNotBefore = (a: readonly Sum[], b: readonly Sum[]): Sentence =>
  a.reduceRight((later, sum, at) => and(atMost(b[at], sum), or(less(b[at], sum), later)), TRUE);

const tuples = (length: number, choices: readonly number[]): number[][] => [
  ...product<number>(new Array(length).fill(choices)),
];

/** Each lists the weights of some totals, which are compared in turn. No such order has an endless descent. */
function* orders(heaps: number): Generator<number[][]> {
  const units = Array.from({ length: heaps }, (_, heap) =>
    Array.from({ length: heaps }, (_, at) => Number(at === heap)),
  );
  const rankings = tuples(heaps, [...units.keys()])
    .filter((ranking) => new Set(ranking).size === heaps)
    .map((ranking) => ranking.map((heap) => units[heap]));
  const [even, ...uneven] = tuples(
    heaps,
    Array.from({ length: MOST_WEIGHT }, (_, at) => at + 1),
  );
  yield [even];
  if (heaps === 1) return;
  yield* rankings;
  yield* rankings.map((ranking) => [even, ...ranking]);
  yield* uneven.map((weights) => [weights]);
}

/** A sentence, proved never to hold, which says that some move fails to descend in an order. */
export async function proveEnding(prover: Prover, sentences: RuleSentences): Promise<Sentence | undefined> {
  const heaps = newVariables(sentences.rule.heaps).map(variable);
  const moves = sentences.moves(heaps);
  for (const order of orders(heaps.length)) {
    const measure = (position: readonly Sum[]): Sum[] =>
      order.map((weights) => total(position.map((size, heap) => scaled(size, weights[heap]))));
    const fails = inSomeCase(moves, (parts) => or(...parts.map((part) => isNotBefore(measure(part), measure(heaps)))));
    const sentence = and(fails, sentences.isValid(heaps));
    if (!(await prover.canHold(sentence))) return sentence;
  }
  return undefined;
}
