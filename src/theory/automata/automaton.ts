// A deterministic automaton that reads several numbers side by side, highest digit first.
//
// A letter holds one digit of each number, and the phase of their place: phase + phases * (d[0] + radix * d[1] + ...).
// A reader from the top cannot know its place, so without the phase it would have to follow every phase at once.
//
// Invariant, unless a function says otherwise: an automaton accepts only words of greedy digits with the right phases,
// and leading zeros make no difference. It is minimal, and has no state from which nothing is accepted, except the start.
import { describeBytes, NimberError } from "../../errors.js";
import type { Job } from "../../runtime/job.js";
import { Interner, IntList } from "./interner.js";
import { minimise } from "./minimise.js";
import type { Numeration } from "./numeration.js";

export type Variable = number;

/** State 0 is the start. The edges of state s are first[s] up to first[s + 1], by ascending letter. */
export interface Transitions {
  readonly first: Int32Array;
  readonly letters: Int32Array;
  readonly targets: Int32Array;
  readonly accepts: Int32Array;
}

export interface Automaton extends Transitions {
  /** The variable that each digit of a letter belongs to. */
  readonly tracks: readonly Variable[];
}

export interface Context {
  readonly numeration: Numeration;
  readonly job: Job;
}

/** An automaton whose states are named by lists of integers. */
export interface Machine {
  readonly start: Int32Array;
  accepts(state: Int32Array): boolean;
  /** Calls `emit` at most once for each letter. The target is the first `length` entries of a list, which is only lent. */
  expand(state: Int32Array, emit: (letter: number, target: Int32Array, length?: number) => void): void;
}

const MOST_LETTERS = 2 ** 22;
const TARGETS = 2 ** 31;
/** Minimising needs about twice the room of the automaton itself. */
const ROOM_TO_MINIMISE = 3;
const EDGES_PER_CHECK = 4096;

export function letterCount({ phases, radix }: Numeration, tracks: number): number {
  const count = phases.length * radix ** tracks;
  if (count <= MOST_LETTERS) return count;
  throw new NimberError("LIMIT", `an automaton on ${tracks} numbers of ${radix} digits has too many letters`);
}

export const digitIn = ({ phases, radix }: Numeration, letter: number, track: number): number =>
  Math.floor(letter / (phases.length * radix ** track)) % radix;

export const acceptsNothing = ({ accepts }: Transitions): boolean => !accepts.includes(1);

/** The first index of an ascending stretch whose entry is at least `key`. */
export function lowerBound(keys: Int32Array, key: number, from: number, to: number): number {
  let [low, high] = [from, to];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (keys[middle] < key) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** -1 where there is no such edge. */
export function follow({ first, letters, targets }: Transitions, state: number, letter: number): number {
  const edge = lowerBound(letters, letter, first[state], first[state + 1]);
  return edge < first[state + 1] && letters[edge] === letter ? targets[edge] : -1;
}

/** Sorts a stretch of two arrays by the first, whose entries are letters. */
export function sortByLetter(letters: Int32Array, others: Int32Array, from: number, to: number): void {
  let sorted = from + 1;
  while (sorted < to && letters[sorted - 1] <= letters[sorted]) sorted++;
  if (sorted >= to) return;
  const packed = new Float64Array(to - from);
  for (let at = from; at < to; at++) packed[at - from] = letters[at] * TARGETS + others[at];
  packed.sort();
  for (let at = from; at < to; at++) {
    letters[at] = Math.floor(packed[at - from] / TARGETS);
    others[at] = packed[at - from] - letters[at] * TARGETS;
  }
}

/** Every automaton is made here, so this is where a blow-up meets the memory limit, or a cancellation. */
export async function build({ job }: Context, tracks: readonly Variable[], machine: Machine): Promise<Automaton> {
  const states = new Interner();
  const [first, letters, targets, accepts] = [new IntList(), new IntList(), new IntList(), new IntList()];
  function emit(letter: number, target: Int32Array, length?: number): void {
    letters.push(letter);
    targets.push(states.indexOf(target, length));
  }
  states.indexOf(machine.start);
  first.push(0);
  for (let index = 0, checked = 0; index < states.size; index++) {
    const state = states.listAt(index);
    accepts.push(Number(machine.accepts(state)));
    machine.expand(state, emit);
    sortByLetter(letters.items, targets.items, first.items[index], letters.length);
    first.push(letters.length);
    if (index % 64 > 0 && letters.length < checked + EDGES_PER_CHECK) continue;
    checked = letters.length;
    if (states.bytes + ROOM_TO_MINIMISE * 2 * letters.items.byteLength > job.memory) {
      const limit = `the limit of ${describeBytes(job.memory)}`;
      throw job.outOfMemory(`an automaton of the proof passed ${limit} (--memory) at ${states.size} states`);
    }
    if (job.shouldYield) await job.yield();
  }
  const built = { first: first.view, letters: letters.view, targets: targets.view, accepts: accepts.view };
  return { tracks, ...(await minimise(built, job)) };
}
