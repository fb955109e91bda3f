// Guesses from ever more data, and puts each guess to the prover, until one is proved.
import { NimberError } from "../../errors.js";
import { tableHeaps } from "../../games/game.js";
import { parseRule } from "../../games/rule/parse.js";
import type { Rule } from "../../games/rule/syntax.js";
import { type Numeration, OSTROWSKI_LIMITS } from "../../theory/automata/numeration.js";
import { Prover } from "../../theory/automata/prover.js";
import { shortestAccepted } from "../../theory/automata/words.js";
import { fits, type Guess, guessIn } from "../../theory/guess/index.js";
import { numerationsFor, numerationsOfRule, quadraticsIn } from "../../theory/guess/numerations.js";
import { knownLength, type Sample } from "../../theory/guess/sample.js";
import { mistakes, type Proof } from "../../theory/proofs/cold.js";
import { proveEnding } from "../../theory/proofs/ending.js";
import { RuleSentences } from "../../theory/proofs/translate.js";
import type { Run } from "../run.js";
import { type PlannedRun, sampleOf } from "./sample.js";

/** By the number of heaps, from 1. */
const FIRST_BOUNDS = [256, 64, 16];
/** With no `to`, a sample this large is the last: its set is dense, and more would only repeat it. */
const MOST_MEMBERS = 2 ** 17;

export interface SearchSettings {
  /** From `ruleOf`. Without it, nothing is proved. */
  readonly rule: Rule | undefined;
  /** The largest heap of the data. */
  readonly to: number;
  /** The search is for a user, who wants a conjecture if there is no proof: it then goes on to this heap. */
  readonly conjectureTo?: number;
  /** `to` was asked for, and no sample is too large to go on from. */
  readonly isThorough?: boolean;
  readonly numeration?: Numeration;
}

/** Where the search for one set stands. */
export interface Finding {
  /** The largest heap of the data so far. */
  checkedTo: number;
  /** It fits all the data, and has not been refuted. */
  guess?: Guess;
  proof?: Proof;
  /** Why a guess cannot be proved. */
  obstacle?: string;
  /** A position at which the latest refuted guess breaks the rule. */
  counterexample?: readonly bigint[];
}

/** The rule's tree, if it says just what the game's moves do in this play. */
export function ruleOf({ game, block = 1 }: Run): Rule | undefined {
  return game.rule === undefined || (block > 1 && game.sortsOptions) ? undefined : parseRule(game.rule);
}

export const isObstacle = (error: unknown): error is NimberError =>
  error instanceof NimberError && (error.code === "UNSUPPORTED" || error.code === "LIMIT");

const setName = (value: number): string => (value === 0 ? "cold" : `value${value}`);

/** The proof, or a position at which the guess breaks the rule. */
async function attempt(run: Run, rule: Rule, guess: Guess, below: Proof | undefined): Promise<Proof | bigint[]> {
  const { numeration, automaton } = guess;
  const prover = new Prover(numeration, run.job);
  const sentences = below?.sentences ?? new RuleSentences(rule, numeration);
  const earlier = below?.sets ?? [];
  const sets = [...earlier, { name: setName(earlier.length), parameters: automaton.tracks, automaton }];
  const wrong = mistakes(sentences, run, sets);
  const ending = below?.ending ?? (await proveEnding(prover, sentences));
  if (!ending)
    throw new NimberError("UNSUPPORTED", "no order was found in which every move descends, so play may not end");
  const counterexample = shortestAccepted(numeration, await prover.automatonOf(wrong));
  return counterexample ?? { sentences, sets, ending, mistakes: [...(below?.mistakes ?? []), wrong] };
}

/** The guesses that the sample bears out, the smallest first. `tried` has the digits that each numeration has been tried with. */
async function newGuesses(
  run: Run,
  numerations: readonly Numeration[],
  sample: Sample,
  tried: Map<string, number>,
): Promise<Guess[]> {
  const guesses: Guess[] = [];
  for (const numeration of numerations) {
    const length = knownLength(numeration, sample);
    if (length <= (tried.get(numeration.name) ?? 0)) continue;
    tried.set(numeration.name, length);
    const guess = await guessIn(new Prover(numeration, run.job), sample);
    if (guess) guesses.push(guess);
  }
  return guesses.sort((a, b) => a.automaton.accepts.length - b.automaton.accepts.length);
}

/**
 * Looks for the positions of one value, and keeps `finding` up to date, since a limit may end the search at any time.
 * A proof builds on that of the values below.
 */
export async function searchSet(
  run: PlannedRun,
  settings: SearchSettings,
  value: number,
  below: Proof | undefined,
  finding: Finding,
): Promise<void> {
  const { rule, to, conjectureTo = 0, isThorough } = settings;
  const fixed = below?.sentences.numeration ?? settings.numeration;
  const canProve = rule !== undefined && (value === 0 || below !== undefined);
  if (!rule) finding.obstacle ??= "the game has no rule in the rule language";
  else if (!fixed && quadraticsIn(rule).length > 0 && numerationsOfRule(rule).length === 0)
    finding.obstacle ??= `the continued fraction of ${quadraticsIn(rule)[0]} does not repeat ${OSTROWSKI_LIMITS}`;
  const tried = new Map<string, number>();

  async function tryToProve(guess: Guess): Promise<void> {
    const { numeration } = guess;
    const standing = finding.guess;
    finding.guess ??= guess;
    try {
      const outcome = canProve ? await attempt(run, rule, guess, below) : undefined;
      if (outcome && "sets" in outcome) Object.assign(finding, { guess, proof: outcome });
      else if (outcome) {
        Object.assign(finding, { guess: standing, counterexample: outcome });
        // The next guess in this numeration waits for data that hold the counterexample.
        tried.set(numeration.name, numeration.lengthOf(outcome));
      }
    } catch (error) {
      if (!isObstacle(error)) throw error;
      finding.obstacle ??= error.message;
      if (error.code === "LIMIT") tried.set(numeration.name, Number.POSITIVE_INFINITY);
    }
  }

  for (let bound = Math.min(FIRST_BOUNDS[tableHeaps(run.game) - 1], to); ; bound = Math.min(2 * bound, to)) {
    const sample = await sampleOf(run, value, bound);
    const { guess } = finding;
    if (guess && !(await fits(guess, sample, run.job))) finding.guess = undefined;
    finding.checkedTo = bound;
    for (const next of await newGuesses(run, fixed ? [fixed] : numerationsFor(rule, sample), sample, tried)) {
      await tryToProve(next);
      if (finding.proof) return;
    }
    run.job.report(bound, to);
    const isDone = (finding.guess && bound >= conjectureTo) || sample.members.length > MOST_MEMBERS * sample.heaps;
    if (bound === to || (isDone && !isThorough)) return;
  }
}
