// "And", "and not" and "there is", on automata. Everything else in a sentence is made of these.
import {
  type Automaton,
  build,
  type Context,
  digitIn,
  follow,
  letterCount,
  lowerBound,
  sortByLetter,
  type Variable,
} from "./automaton.js";
import { IntList } from "./interner.js";

/** Each edge's letter, as one over the tracks `to`. Digits that have no track there are dropped, and new ones are 0. */
function relettered({ numeration }: Context, from: Automaton, to: readonly Variable[]): Int32Array {
  const worths = from.tracks.map((track) => (to.includes(track) ? letterCount(numeration, to.indexOf(track)) : 0));
  const known = new Int32Array(letterCount(numeration, from.tracks.length)).fill(-1);
  return from.letters.map((letter) => {
    if (known[letter] < 0) {
      const phase = letter % numeration.phases.length;
      known[letter] = worths.reduce((sum, worth, at) => sum + worth * digitIn(numeration, letter, at), phase);
    }
    return known[letter];
  });
}

const degreeOf = ({ letters, accepts }: Automaton): number => letters.length / accepts.length;

/** On the tracks of both. */
export function intersect(context: Context, a: Automaton, b: Automaton): Promise<Automaton> {
  // The edges of `a` are walked, and those of `b` searched.
  if (degreeOf(a) > degreeOf(b)) return intersect(context, b, a);
  const shared = a.tracks.filter((track) => b.tracks.includes(track));
  const tracks = [...new Set([...shared, ...a.tracks, ...b.tracks])];
  letterCount(context.numeration, tracks.length);
  const [keysOfA, keysOfB] = [a, b].map((side) => relettered(context, side, shared));
  const [lettersOfA, lettersOfB] = [a, b].map((side) => relettered(context, side, tracks));
  const edgesOfB = keysOfB.map((_, edge) => edge);
  for (let state = 0; state < b.accepts.length; state++)
    sortByLetter(keysOfB, edgesOfB, b.first[state], b.first[state + 1]);
  const next = new Int32Array(2);
  return build(context, tracks, {
    start: new Int32Array(2),
    accepts: (pair) => a.accepts[pair[0]] === 1 && b.accepts[pair[1]] === 1,
    expand(pair, emit) {
      const end = b.first[pair[1] + 1];
      for (let edge = a.first[pair[0]]; edge < a.first[pair[0] + 1]; edge++) {
        const key = keysOfA[edge];
        next[0] = a.targets[edge];
        for (let at = lowerBound(keysOfB, key, b.first[pair[1]], end); at < end && keysOfB[at] === key; at++) {
          next[1] = b.targets[edgesOfB[at]];
          // The shared tracks come first, so the key is just what both letters have.
          emit(lettersOfA[edge] + lettersOfB[edgesOfB[at]] - key, next);
        }
      }
    },
  });
}

/** What `a` accepts and `b` does not. `a` has every track of `b`. */
export function subtract(context: Context, a: Automaton, b: Automaton): Promise<Automaton> {
  const lettersForB = relettered(context, a, b.tracks);
  const next = new Int32Array(2);
  return build(context, a.tracks, {
    start: new Int32Array(2),
    accepts: (pair) => a.accepts[pair[0]] === 1 && (pair[1] < 0 || b.accepts[pair[1]] === 0),
    expand(pair, emit) {
      for (let edge = a.first[pair[0]]; edge < a.first[pair[0] + 1]; edge++) {
        next[0] = a.targets[edge];
        next[1] = pair[1] < 0 ? -1 : follow(b, pair[1], lettersForB[edge]);
        emit(a.letters[edge], next);
      }
    },
  });
}

/**
 * The subset construction, where edge e is read as `letters[e]`. A hidden number may be longer than those that are left,
 * so every state that letters below `firstNonzero` reach is a start.
 */
function determinise(
  context: Context,
  { first, targets, accepts }: Automaton,
  tracks: readonly Variable[],
  letters: Int32Array,
  firstNonzero: number,
): Promise<Automaton> {
  const starts = new Set([0]);
  for (const state of starts) {
    for (let edge = first[state]; edge < first[state + 1]; edge++)
      if (letters[edge] < firstNonzero) starts.add(targets[edge]);
  }
  const byLetter: IntList[] = [];
  const used = new IntList();
  const lastListOf = new Float64Array(accepts.length);
  let lists = 0;
  return build(context, tracks, {
    start: Int32Array.from(starts).sort(),
    accepts: (subset) => subset.some((state) => accepts[state] === 1),
    expand(subset, emit) {
      used.length = 0;
      for (const state of subset) {
        for (let edge = first[state]; edge < first[state + 1]; edge++) {
          byLetter[letters[edge]] ??= new IntList();
          const reached = byLetter[letters[edge]];
          if (reached.length === 0) used.push(letters[edge]);
          reached.push(targets[edge]);
        }
      }
      for (const letter of used.view) {
        const { items, length } = byLetter[letter];
        let distinct = 0;
        lists++;
        for (let at = 0; at < length; at++) {
          if (lastListOf[items[at]] !== lists) items[distinct++] = items[at];
          lastListOf[items[at]] = lists;
        }
        emit(letter, distinct > 1 ? items.subarray(0, distinct).sort() : items, distinct);
        byLetter[letter].length = 0;
      }
    },
  });
}

/** What is accepted for some values of the variables on the other tracks. Its tracks come in the order given. */
export function project(context: Context, automaton: Automaton, tracks: readonly Variable[]): Promise<Automaton> {
  const letters = relettered(context, automaton, tracks);
  return determinise(context, automaton, tracks, letters, context.numeration.phases.length);
}

/** The automaton as it is published: its letters are digits alone, d[0] + radix * d[1] + ... */
export function withoutPhases(context: Context, automaton: Automaton): Promise<Automaton> {
  const letters = automaton.letters.map((letter) => letter / context.numeration.phases.length);
  return determinise(context, automaton, automaton.tracks, letters, 1);
}
