// What the strategies of quotient.ts open. It is loaded on first use, with the theory and its kernel.

import type { Stream } from "../../engines/stream.js";
import { NimberError } from "../../errors.js";
import { type BigPosition, coldIf } from "../../games/game.js";
import { isValid } from "../../games/guard.js";
import { Budget } from "../../theory/misere/budget.js";
import { DEFAULT_MAX_ORDER, type ProvedQuotient, QuotientBuilder } from "../../theory/misere/build.js";
import { theoremOf } from "../../theory/misere/periodicity.js";
import { QuotientPlay } from "../../theory/misere/play.js";
import { PeriodicValues } from "../../theory/periodic-values.js";
import { isSafe, partsAfter, spellPosition } from "../positions.js";
import { MAX_HEAP, type RangeRun, type Run } from "../run.js";
import type { RowSupply } from "../source.js";
import type { Claim, Oracle, Part, PositionSolver, SumSolver } from "../strategy.js";
import { yielding } from "./heap-solver.js";

/** The heap to build up to, and the steps that may be spent on it. */
export interface Reach {
  readonly heap: bigint;
  readonly effort: number;
}

const UNLIMITED = Number.POSITIVE_INFINITY;
/** With no theorem to end it sooner, no run reaches a larger heap than this within its effort. */
const MOST_HEAPS = 2 ** 20;
/** Likewise, but lower: a quotient needs every smaller heap, and play from a large one may meet only a few. */
const MOST_HEAPS_FOR_POSITION = 2 ** 12;
const EFFORT_PAST_TABLE = 2 ** 25;
const method = "quotient";

/**
 * The latest run that was solved or met a limit, since a match asks about one game again and again. It serves only
 * a call that would have come to the same end.
 */
let latest: { key: string; steps: number; effort: number; quotient: ProvedQuotient } | undefined;

async function build(run: Run, { heap, effort }: Reach): Promise<ProvedQuotient | undefined> {
  const { game, engine, isOwnGame } = run;
  const job = run.job.with({ onProgress: undefined });
  const key = isOwnGame || effort === UNLIMITED ? undefined : `${game.name} ${engine} ${job.memory}`;
  if (latest && latest.key === key && (latest.steps <= effort || latest.effort === effort)) return latest.quotient;
  const budget = new Budget(job, `the quotient of ${game.name}`, effort);
  const theorem = engine === "auto" ? theoremOf(game) : undefined;
  const to = Math.min(Number(heap), theorem ? UNLIMITED : MOST_HEAPS);
  const builder = await QuotientBuilder.open(game, {
    to,
    budget,
    theorem,
    mostOrder: DEFAULT_MAX_ORDER,
    mostOptions: UNLIMITED,
  });
  try {
    while (await builder.step());
    const quotient = await builder.result(budget);
    const steps = builder.stop === "budget" ? UNLIMITED : budget.steps;
    if (key && (quotient.periodicity || builder.stop)) latest = { key, steps, effort, quotient };
    return quotient;
  } catch (error) {
    // The fault may lie at a heap that play never reaches. If not, the search will meet it too.
    if (error instanceof NimberError && error.code !== "ABORTED") return undefined;
    throw error;
  } finally {
    builder.close();
  }
}

/** `to` is the user's bound on heaps to compute. With it, the effort has no other. */
async function openPlay(run: Run, { heap, effort }: Reach, to: number | undefined): Promise<QuotientPlay | undefined> {
  const { game } = run;
  const isBounded = to !== undefined && to < heap;
  if (heap > MOST_HEAPS_FOR_POSITION && !theoremOf(game)) return undefined;
  const quotient = await build(run, isBounded ? { heap: BigInt(to), effort: UNLIMITED } : { heap, effort });
  const play = quotient && new QuotientPlay(game, quotient);
  if (play?.covers(heap)) return play;
  if (!quotient || isSafe([heap])) return undefined;
  const cause = `the misere quotient of ${game.name} is not solved by heap ${quotient.candidate.actions.length - 1}`;
  throw new NimberError("LIMIT", `heap ${spellPosition([heap])} is too large to search, and ${cause}`);
}

const claimOf = (play: QuotientPlay, heaps: BigPosition): Claim => ({
  value: null,
  outcome: coldIf(play.isCold(heaps)),
});

export async function openHeaps(run: Run, reach: Reach, to: number | undefined): Promise<PositionSolver | undefined> {
  const play = await openPlay(run, reach, to);
  return (
    play && {
      method,
      evaluate: async (position) => claimOf(play, position),
      async *movesTo([heap]) {
        yield* yielding(run, play.winningOptions(heap, 0));
        return true;
      },
    }
  );
}

export async function openSum(
  parts: readonly Part[],
  reach: Reach,
  to: number | undefined,
): Promise<SumSolver | undefined> {
  const [{ run }] = parts;
  const play = await openPlay(run, reach, to);
  const heapsOf = (some: readonly Part[]): BigPosition => some.flatMap(({ position }) => position);
  return (
    play && {
      evaluate: async (_, move) => claimOf(play, heapsOf(partsAfter(parts, move))),
      winningMovesIn(component) {
        const context = play.elementOf(heapsOf(parts.toSpliced(component, 1)));
        return yielding(run, play.winningOptions(parts[component].position[0], context));
      },
    }
  );
}

/** A prepared solver may be asked about any heap, so it also tries for a moment to solve the game. */
export async function openOracle(run: Run, reach: Reach): Promise<Oracle | undefined> {
  const further = { heap: BigInt(MAX_HEAP), effort: Math.max(reach.effort, EFFORT_PAST_TABLE) };
  const quotient = await build(run, run.engine === "auto" && theoremOf(run.game) ? further : reach);
  const play = quotient && new QuotientPlay(run.game, quotient);
  return (
    play && {
      claim: (position) => (play.covers(position[0]) ? claimOf(play, position) : undefined),
      coldOptions: ([heap]) => (play.covers(heap) ? play.winningOptions(heap, 0) : undefined),
    }
  );
}

function streamOf(rows: Uint8Array): Stream {
  let position = 0;
  return {
    get position() {
      return position;
    },
    async next() {
      if (position === rows.length) return undefined;
      position = rows.length;
      return rows;
    },
    close() {},
  };
}

export async function openRows(run: RangeRun, reach: Reach): Promise<RowSupply | undefined> {
  const { game, to } = run;
  const quotient = to <= MOST_HEAPS || theoremOf(game) ? await build(run, reach) : undefined;
  if (!quotient) return undefined;
  const { actions, isP } = quotient.candidate;
  const outcomes = Uint8Array.from(actions, ([element]) => 1 - isP[element]);
  // Whether the table is this short must decide, and not whether an earlier call has left a period.
  if (to < outcomes.length) {
    return { method, stream: streamOf(outcomes.filter((_, heap) => heap <= to && isValid(game, [heap]))) };
  }
  if (!quotient.periodicity) return undefined;
  const { preperiod, period } = quotient.periodicity;
  return {
    method: "period",
    periodic: new PeriodicValues(outcomes.slice(0, preperiod + period), preperiod, period, 0),
  };
}
