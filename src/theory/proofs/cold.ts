// The sentence that says that a set is the cold positions of a rule, or its positions of one value. If play ends, only
// one set agrees at every position with what the position's options say, so agreement is a proof.
import type { Play } from "../../engines/play.js";
import { NimberError } from "../../errors.js";
import type { Variable } from "../automata/automaton.js";
import { exists } from "../automata/exists.js";
import {
  and,
  apply,
  define,
  equal,
  FALSE,
  newVariables,
  not,
  or,
  type Relation,
  type Sentence,
  TRUE,
  variable,
} from "../automata/sentence.js";
import { isNotBefore } from "./ending.js";
import { type Case, split, unsayable } from "./forms.js";
import { holdsOf, inSomeCase, type Parts, type RuleSentences } from "./translate.js";

/** Each option that is counted needs an automaton on three positions. */
const MOST_BLOCK = 32;

/** All that a proof consists of. Set G is the positions of value G. */
export interface Proof {
  readonly sentences: RuleSentences;
  readonly sets: readonly Relation[];
  /** That some move fails to descend in an order. It never holds. */
  readonly ending: Sentence;
  /** For each set, the positions at which it is wrong. There are none. */
  readonly mistakes: readonly Relation[];
}

/** One of the moves leaves no part at all. */
export const leavesNothing = (moves: readonly Case<Parts>[]): Sentence =>
  inSomeCase(moves, ({ length }) => (length === 0 ? TRUE : FALSE));

/** A position, and then one of its options that is in the set. */
export function optionsIn(sentences: RuleSentences, set: Relation): Relation {
  const { heaps } = sentences.rule;
  return define(`to_${set.name}`, 2 * heaps, (names) => {
    const [from, to] = [names.slice(0, heaps), names.slice(heaps)];
    const leadsThere = inSomeCase(sentences.moves(from.map(variable)), ([part]) =>
      part ? and(...part.map((size, heap) => equal(variable(to[heap]), size))) : FALSE,
    );
    return and(apply(set, to), leadsThere);
  });
}

/** At least `count` distinct options are in the set. They are counted in lexicographic order. */
function reachesSeveral(sentences: RuleSentences, set: Relation, position: Variable[], count: number): Sentence {
  const { heaps } = sentences.rule;
  const first = optionsIn(sentences, set);
  let last = first;
  for (let rank = 2; rank <= count; rank++) {
    last = define(`to_${set.name}_${rank}`, 2 * heaps, (names) => {
      const [from, to, earlier] = [names.slice(0, heaps), names.slice(heaps), newVariables(heaps)];
      const isEarlier = not(isNotBefore(earlier.map(variable), to.map(variable)));
      return exists(earlier, and(apply(first, names), apply(last, [...from, ...earlier]), isEarlier));
    });
  }
  const option = newVariables(heaps);
  return exists(option, apply(last, [...position, ...option]));
}

/**
 * The positions at which the last of the sets is wrong, if set G is meant to be the positions of value G, and the
 * earlier ones are right. In misere play, and with a block, there is only the set of cold positions.
 */
export function mistakes(sentences: RuleSentences, { misere, block = 1 }: Play, sets: readonly Relation[]): Relation {
  const { heaps, moves: written } = sentences.rule;
  if (written.some(({ parts }) => parts.length > 1))
    throw unsayable("splits a position, and the cold positions alone do not decide a sum");
  if (block > MOST_BLOCK)
    throw new NimberError("LIMIT", `a proof counts options only for a block of at most ${MOST_BLOCK}`);
  const set = sets[sets.length - 1];
  const expected = define(`expected_${set.name}`, heaps, (position) => {
    const moves = sentences.moves(position.map(variable));
    const reaches = (count: number): Sentence => {
      if (count !== 1) return count === 0 ? TRUE : reachesSeveral(sentences, set, position, count);
      const intoSet = moves.flatMap((move) => split([move], ([part]) => (part ? holdsOf(set, part) : [])));
      return inSomeCase(intoSet, () => TRUE);
    };
    // A move that leaves nothing has value 0, but in misere play it loses.
    const takesAll = misere || sets.length > 1 ? FALSE : leavesNothing(moves);
    return and(
      not(reaches(block)),
      takesAll === FALSE ? TRUE : not(and(takesAll, reaches(block - 1))),
      misere ? inSomeCase(moves, () => TRUE) : TRUE,
      ...sets.slice(0, -1).map((earlier) => not(apply(earlier, position))),
      sentences.isValid(position.map(variable)),
    );
  });
  return define(`wrong_${set.name}`, heaps, (position) => {
    const [is, shouldBe] = [set, expected].map((relation) => apply(relation, position));
    return or(and(is, not(shouldBe)), and(shouldBe, not(is)));
  });
}
