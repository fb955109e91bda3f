// Guesses at a set, from its small members. Nothing here is trusted: a guess counts only once it is proved.
import type { Job } from "../../runtime/job.js";
import { readerOf } from "../automata/atoms.js";
import type { Automaton } from "../automata/automaton.js";
import type { Numeration } from "../automata/numeration.js";
import type { Prover } from "../automata/prover.js";
import { newVariables, type Relation } from "../automata/sentence.js";
import { accepts, countAccepted } from "../automata/words.js";
import { guessAutomaton } from "./automaton.js";
import { guessBeattyPairs } from "./beatty.js";
import { knownLength, membersBelow, type Sample } from "./sample.js";

export interface Guess {
  readonly numeration: Numeration;
  readonly automaton: Automaton;
}

/** Whether it accepts every member, and nothing else among the words that the sample knows. */
export async function fits({ numeration, automaton }: Guess, sample: Sample, job: Job): Promise<boolean> {
  const length = knownLength(numeration, sample);
  const known = [...membersBelow(sample, Number(numeration.placeValue(length)))].length;
  if (countAccepted(automaton, length) !== known) return false;
  for (const member of membersBelow(sample, sample.to + 1)) {
    if (!accepts(numeration, automaton, Array.from(member, BigInt))) return false;
    if (job.shouldYield) await job.yield();
  }
  return true;
}

export async function guessIn(prover: Prover, sample: Sample): Promise<Guess | undefined> {
  const { numeration, job } = prover;
  async function ifItFits(set: Relation | undefined): Promise<Guess | undefined> {
    const guess = set && { numeration, automaton: await prover.automatonOf(set) };
    return guess && (await fits(guess, sample, job)) ? guess : undefined;
  }
  // Any finite data have an automaton. The longest words are kept from the guess, which must then foretell them.
  const plain = await guessAutomaton(numeration, sample, knownLength(numeration, sample) - 1, job);
  const parameters = newVariables(sample.heaps);
  return (
    (await ifItFits(plain && { name: "guess", parameters, reader: (context) => readerOf(context, plain) })) ??
    ifItFits(numeration.slope && guessBeattyPairs(numeration.slope, sample))
  );
}
