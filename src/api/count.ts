import { addsUp, spellFlags } from "../engines/play.js";
import { badOption, NimberError } from "../errors.js";
import { tableHeaps } from "../games/game.js";
import type { CheckpointOptions } from "../solve/checkpoints.js";
import { type Provenance, withNotes } from "../solve/provenance.js";
import { countColdTuples } from "../theory/cold-tuples.js";
import { type Count, type GameInput, type RangeOptions, readBigCount, startRangeRun } from "./options.js";
import { stats } from "./stats.js";

export interface CountOptions extends Omit<RangeOptions, "misere" | "pass" | "block">, CheckpointOptions {
  /** How many heaps are played side by side. */
  readonly heaps: Count;
  /** Gives the remainder of the count, and then `heaps` may be huge. */
  readonly mod?: Count;
}

export interface ColdCount extends Provenance {
  readonly game: string;
  readonly from: number;
  readonly to: number;
  readonly heaps: bigint;
  readonly mod?: bigint;
  /** How many lists of heaps are cold. Order matters, and a heap may come twice. */
  readonly count: bigint;
}

const MOST_DIGITS = 100_000;

function readPositive(given: Count, flag: string): bigint {
  const count = readBigCount(given, flag);
  if (count === 0n) throw badOption(`${flag} must be at least 1, not 0`);
  return count;
}

export async function count(input: GameInput, options: CountOptions): Promise<ColdCount> {
  const run = startRangeRun(input, options);
  const { game, from, to } = run;
  const heaps = readPositive(options.heaps, "--heaps");
  const mod = options.mod === undefined ? undefined : readPositive(options.mod, "--mod");
  if (!addsUp(run))
    throw new NimberError("UNSUPPORTED", `count adds the values of heaps, and they do not add with${spellFlags(run)}`);
  // Several heaps of such a game are one position, which need not be their sum.
  if (game.heaps === "any" ? !game.sumsJoin || tableHeaps(game) > 1 : tableHeaps(game) > 1) {
    const cause = `a position of ${game.name} may have several; \`stats\` and \`cold\` count and list those`;
    throw new NimberError("UNSUPPORTED", `count is for sums of single heaps, and ${cause}`);
  }
  if (mod === undefined && to > from && Number(heaps) * Math.log10(to - from + 1) > MOST_DIGITS)
    throw new NimberError("LIMIT", `the count may have more than ${MOST_DIGITS} digits; give --mod, or fewer --heaps`);
  const { histogram, method, notes = [] } = await stats(input, options);
  const found = await countColdTuples(histogram, heaps, mod, run.job);
  return {
    game: game.name,
    from,
    to,
    heaps,
    ...(mod !== undefined && { mod }),
    count: found,
    method,
    ...withNotes(notes),
  };
}
