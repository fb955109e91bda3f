// Guesses an automaton from all of a set's members below a bound, after Myhill and Nerode: two prefixes are one state if
// the data give them the same endings.

import type { Job } from "../../runtime/job.js";
import type { Transitions } from "../automata/automaton.js";
import type { Numeration } from "../automata/numeration.js";
import { membersBelow, type Sample } from "./sample.js";

/** More would mean that the data are being learnt by heart. */
const MOST_STATES = 2000;
/** For one letter of one member, in `wordsOf` and in the lists of endings. */
export const BYTES_PER_LETTER: number = 32;

/** Each word has `length` letters and one free entry. An index stands for the ending that starts there, with its hash. */
function wordsOf(numeration: Numeration, sample: Sample, length: number): { letters: Int32Array; hashes: Int32Array } {
  const places = Array.from({ length: length + 1 }, (_, place) => Number(numeration.placeValue(place)));
  const members = [...membersBelow(sample, places[length])];
  const letters = new Int32Array(members.length * (length + 1));
  const hashes = new Int32Array(letters.length).fill(1);
  for (const [index, member] of members.entries()) {
    const start = index * (length + 1);
    for (const [heap, size] of member.entries()) {
      const worth = numeration.radix ** heap;
      for (let at = 0, rest = size; at < length; rest %= places[length - 1 - at], at++)
        letters[start + at] += worth * Math.floor(rest / places[length - 1 - at]);
    }
    for (let at = start + length - 1; at >= start; at--) {
      const mixed = Math.imul(hashes[at + 1] ^ (letters[at] + 0x632be5ab), 0x9e3779b1);
      hashes[at] = mixed ^ (mixed >>> 15);
    }
  }
  return { letters, hashes };
}

interface Prefix {
  readonly endings: readonly number[];
  /** For each length of ending that the data know in full, the sum of the endings' hashes. */
  readonly signature: Int32Array;
}

/** From the words of at most `length` digits. Its letters have no phases. */
export async function guessAutomaton(
  numeration: Numeration,
  sample: Sample,
  length: number,
  job: Job,
): Promise<Transitions | undefined> {
  const { letters, hashes } = wordsOf(numeration, sample, length);
  const lengthAt = (ending: number): number => length - (ending % (length + 1));
  function prefixWith(endings: readonly number[], lengths: number): Prefix {
    const signature = new Int32Array(lengths);
    for (const ending of endings) signature[lengthAt(ending)] += hashes[ending];
    return { endings, signature };
  }
  const whole: number[] = [];
  for (let start = 0; start < letters.length; start += length + 1) {
    for (let at = start; at === start || (at <= start + length && letters[at - 1] === 0); at++) whole.push(at);
  }

  const states = [prefixWith(whole, length + 1)];
  const [first, read, targets] = [[0], [] as number[], [] as number[]];
  for (const { endings, signature } of states) {
    if (signature.length <= 2 || states.length > MOST_STATES) return undefined;
    const byLetter = new Map<number, number[]>();
    for (const ending of endings) {
      if (lengthAt(ending) === 0) continue;
      if (!byLetter.has(letters[ending])) byLetter.set(letters[ending], []);
      byLetter.get(letters[ending])?.push(ending + 1);
    }
    for (const [letter, rests] of [...byLetter].sort(([a], [b]) => a - b)) {
      const next = prefixWith(rests, signature.length - 1);
      const same = states.findIndex((state) => next.signature.every((hash, at) => hash === state.signature[at]));
      read.push(letter);
      targets.push(same >= 0 ? same : states.push(next) - 1);
    }
    first.push(read.length);
    if (job.shouldYield) await job.yield();
  }
  return {
    first: Int32Array.from(first),
    letters: Int32Array.from(read),
    targets: Int32Array.from(targets),
    accepts: Int32Array.from(states, ({ signature }) => signature[0]),
  };
}
