// Between numbers and the words that an automaton reads.
import { type Automaton, digitIn, follow } from "./automaton.js";
import { distancesToAccept } from "./minimise.js";
import type { Numeration } from "./numeration.js";

/** The letters of some numbers, as if any further tracks held 0. */
function wordOf(numeration: Numeration, numbers: readonly bigint[], padding: number = 0): number[] {
  const length = numeration.lengthOf(numbers) + padding;
  const digits = numbers.map((number) => numeration.digitsOf(number, length));
  return Array.from({ length }, (_, at) => {
    const packed = digits.reduceRight((higher, track) => higher * numeration.radix + track[at], 0);
    return numeration.phaseOf(length - 1 - at) + numeration.phases.length * packed;
  });
}

const numbersOf = (numeration: Numeration, { tracks }: Automaton, word: readonly number[]): bigint[] =>
  tracks.map((_, track) => numeration.numberOf(word.map((letter) => digitIn(numeration, letter, track))));

export function accepts(numeration: Numeration, automaton: Automaton, numbers: readonly bigint[]): boolean {
  const end = wordOf(numeration, numbers).reduce(
    (state, letter) => (state < 0 ? -1 : follow(automaton, state, letter)),
    0,
  );
  return automaton.accepts[end] === 1;
}

/** A tuple that it accepts, with as few digits as any. */
export function shortestAccepted(numeration: Numeration, automaton: Automaton): bigint[] | undefined {
  const { first, letters, targets } = automaton;
  const distances = distancesToAccept(automaton);
  if (distances[0] < 0) return undefined;
  const word: number[] = [];
  for (let state = 0; distances[state] > 0; ) {
    let edge = first[state];
    while (distances[targets[edge]] !== distances[state] - 1) edge++;
    word.push(letters[edge]);
    state = targets[edge];
  }
  return numbersOf(numeration, automaton, word);
}

/** The most digits by which the later tracks can be longer than the first ones, whose letters are below `modulus`. */
function longestLead(numeration: Numeration, { first, letters, targets }: Automaton, modulus: number): number {
  const phases = numeration.phases.length;
  const after = (states: Iterable<number>, isRead: (letter: number) => boolean): number[] =>
    [...states].flatMap((state) =>
      [...targets.subarray(first[state], first[state + 1])].filter((_, at) => isRead(letters[first[state] + at])),
    );
  const zeros = [0, ...after([0], (letter) => letter < phases)];
  let states = new Set(after(zeros, (letter) => letter >= phases && letter % modulus < phases));
  let lead = 0;
  for (; states.size > 0; lead++) {
    if (lead >= first.length) throw new Error("a relation has endless solutions");
    states = new Set(after(states, (letter) => letter % modulus < phases));
  }
  return lead;
}

/**
 * Each way to go on from the numbers on the first tracks to a tuple that is accepted. For any such numbers, the ways must
 * be finitely many. Between two of them, a state is tried at most once at each place.
 */
export function* completions(
  numeration: Numeration,
  automaton: Automaton,
  given: readonly bigint[],
): Generator<bigint[]> {
  const { first, letters, targets } = automaton;
  const modulus = numeration.phases.length * numeration.radix ** given.length;
  const word = wordOf(numeration, given, longestLead(numeration, automaton, modulus));
  const hopeless = Array.from({ length: word.length + 1 }, () => new Set<number>());
  let found = 0;
  const path = [{ state: 0, edge: 0, foundBefore: 0 }];
  while (path.length > 0) {
    const depth = path.length - 1;
    const step = path[depth];
    if (depth < word.length && step.edge < first[step.state + 1]) {
      const state = targets[step.edge];
      if (letters[step.edge++] % modulus === word[depth] && !hopeless[depth + 1].has(state))
        path.push({ state, edge: first[state], foundBefore: found });
      continue;
    }
    path.pop();
    if (depth === word.length && automaton.accepts[step.state]) {
      found++;
      const taken = path.map(({ edge }) => letters[edge - 1]);
      yield numbersOf(numeration, automaton, taken).slice(given.length);
    }
    if (found === step.foundBefore) hopeless[depth].add(step.state);
  }
}

/** How many tuples of at most `length` digits it accepts. */
export function countAccepted({ first, targets, accepts: isFinal }: Automaton, length: number): number {
  let counts = Array.from(isFinal);
  for (let digits = 0; digits < length; digits++) {
    const shorter = counts;
    counts = shorter.map((_, state) =>
      targets.subarray(first[state], first[state + 1]).reduce((sum, target) => sum + shorter[target], 0),
    );
  }
  return counts[0];
}
