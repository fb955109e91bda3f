// What `solve` does: the search for each value up to the one that was asked for, and its result as plain data.
import { type Variant, variantOf } from "../../engines/play.js";
import { isLimit, NimberError } from "../../errors.js";
import { type Game, tableHeaps } from "../../games/game.js";
import type { Numeration } from "../../theory/automata/numeration.js";
import { type DigitAutomaton, publish } from "../../theory/automata/published.js";
import type { Proof } from "../../theory/proofs/cold.js";
import { refuseEndlessPlay } from "../endless.js";
import { planOnDemand } from "../planner.js";
import { doubtsAbout, type Provenance, withNotes } from "../provenance.js";
import type { Run } from "../run.js";
import { MOST_SOLVED_HEAPS } from "../strategies/automaton.js";
import { withDeadline } from "./deadline.js";
import { type Finding, ruleOf, type SearchSettings, searchSet } from "./search.js";

/** Where no `to` is given. The bounds are by the number of heaps, from 1. */
const SECONDS = 25;
const LAST_BOUNDS = [2 ** 22, 2 ** 17, 2 ** 10];
const CONJECTURE_BOUNDS = [2 ** 16, 2 ** 12, 2 ** 7];
const SHOWN_PLACES = 8;

export interface Solution extends Variant, Pick<Provenance, "notes"> {
  readonly game: string;
  readonly heaps: number;
  readonly misere: boolean;
  /** The value whose positions the automaton accepts: 0 for the cold ones. */
  readonly value: number;
  /** The automaton is right for all heaps. One that comes with no proof is a conjecture, which fits all the data. */
  readonly proved: boolean;
  /** As the option takes it. This field and the next three are null where no guess fits. */
  readonly numeration: string | null;
  /** The first place values. */
  readonly places: readonly number[] | null;
  /** Of the minimal automaton, without a dead state. */
  readonly states: number | null;
  readonly automaton: DigitAutomaton | null;
  /** The largest heap of the data. */
  readonly checkedTo: number;
  /** Why there is no proof. */
  readonly reason?: string;
  /** With no proof: a position at which the last refuted guess breaks the rule. */
  readonly counterexample?: readonly bigint[];
}

export interface SolveRequest {
  readonly value: number;
  readonly to?: number;
  readonly numeration?: Numeration;
}

function refuseUnsolvable(run: Run): void {
  const heaps = tableHeaps(run.game);
  if (heaps > MOST_SOLVED_HEAPS)
    throw new NimberError(
      "UNSUPPORTED",
      `solve is for one to ${MOST_SOLVED_HEAPS} heaps, and ${run.game.name} has ${heaps}`,
    );
  if (run.pass) throw new NimberError("UNSUPPORTED", "solve does not take --pass");
  refuseEndlessPlay(run.game, new Array(heaps).fill(2 ** 32));
}

/** Runs a search, for which a limit is an end and no fault, unless it leaves no data at all. */
async function untilLimit(finding: Finding, search: () => Promise<void>): Promise<void> {
  try {
    await search();
  } catch (error) {
    if (!isLimit(error) || finding.checkedTo < 0) throw error;
    finding.obstacle ??= error.message;
  }
}

const scopeOf = (game: Game): string[] =>
  game.heaps === "any" ? [`This is only about the positions of length ${tableHeaps(game)}, as in a table.`] : [];

function reasonOf({ guess, obstacle, counterexample, checkedTo }: Finding): string {
  if (guess && obstacle) return obstacle;
  const cause = counterexample
    ? `the data up to heap ${checkedTo} gave only guesses that break the rule, the last at ${counterexample}`
    : `no automaton was found that fits the data up to heap ${checkedTo}`;
  return obstacle ? `${cause}, and ${obstacle}` : cause;
}

export async function findSolution(run: Run, request: SolveRequest): Promise<{ solution: Solution; proof?: Proof }> {
  refuseUnsolvable(run);
  const { game, misere, job } = run;
  const { value, to, numeration } = request;
  const size = tableHeaps(game) - 1;
  const settings: SearchSettings = {
    rule: ruleOf(run),
    to: to ?? LAST_BOUNDS[size],
    isThorough: to !== undefined,
    numeration,
  };
  const search = async (level: number, below: Proof | undefined, seconds: number, finding: Finding): Promise<void> => {
    const own = level === value ? { ...settings, conjectureTo: CONJECTURE_BOUNDS[size] } : settings;
    await untilLimit(finding, () =>
      withDeadline(
        job,
        to === undefined ? seconds : Number.POSITIVE_INFINITY,
        (timed) => searchSet({ ...run, job: timed, plan: planOnDemand }, own, level, below, finding),
        "; with --to it has no time limit",
      ),
    );
  };

  // The values below share half the time, so that some is left for a conjecture.
  const started = performance.now();
  const left = (seconds: number): number => Math.max(1, Math.round(seconds - (performance.now() - started) / 1000));
  const finding: Finding = { checkedTo: -1 };
  let below: Proof | undefined;
  for (let level = 0; level < value && !finding.obstacle; level++) {
    const lower: Finding = { checkedTo: -1 };
    await search(level, below, left(SECONDS / 2), lower);
    below = lower.proof;
    if (!below) finding.obstacle = `its proof needs one for value ${level}, where ${reasonOf(lower)}`;
  }
  await search(value, below, left(SECONDS), finding);

  const { guess, proof, checkedTo, counterexample } = finding;
  const automaton = guess ? await publish({ numeration: guess.numeration, job }, guess.automaton) : null;
  const solution: Solution = {
    game: game.name,
    heaps: size + 1,
    misere,
    ...variantOf(run),
    value,
    proved: proof !== undefined,
    numeration: guess?.numeration.name ?? null,
    places: guess ? Array.from({ length: SHOWN_PLACES }, (_, r) => Number(guess.numeration.placeValue(r))) : null,
    states: automaton?.length ?? null,
    checkedTo,
    ...(!proof && { reason: reasonOf(finding), ...(counterexample && { counterexample }) }),
    automaton,
    ...withNotes([...doubtsAbout(game, "automaton"), ...scopeOf(game)]),
  };
  return { solution, proof };
}
