import { addsUp, type Variant, variantOf } from "../engines/play.js";
import { boundsOf, RowCursor, requireEnd } from "../engines/rows.js";
import { badOption } from "../errors.js";
import { tableHeaps } from "../games/game.js";
import { factsOf } from "../games/shapes/kinds.js";
import type { SplittingShape } from "../games/shapes/splitting.js";
import { COUNTERS_BY_PARITY, COUNTERS_PER_PARITY } from "../generated/tally.js";
import type { Checkpoint } from "../io/files/checkpoint.js";
import { subjectFields } from "../io/format.js";
import type { Job } from "../runtime/job.js";
import { type RareValues, rareValues } from "../theory/rare-values.js";
import { Tally, type TallyState } from "../theory/tally.js";
import { runSteps } from "./checkpoints.js";
import { cornerValue } from "./formulas.js";
import { type Milestone, MilestoneTally } from "./milestones.js";
import { type Provenance, provenance } from "./provenance.js";
import { type RangeState, resumableState } from "./resume.js";
import { withSource } from "./rows.js";
import { type RangeRun, reportedTo } from "./run.js";
import type { Source } from "./source.js";

/** The fields of RareValues are there for octal and hexadecimal codes and Grundy's game. */
export interface Stats<To = number> extends Provenance, Variant, Partial<RareValues> {
  readonly game: string;
  /** With a line, its n stands for the heap. */
  readonly along?: string;
  readonly from: number;
  readonly to: To;
  readonly count: number;
  readonly max: number;
  /** The first heap of that value; with several heaps, the first position. */
  readonly maxAt: number | number[];
  /** histogram[v] counts the value v. */
  readonly histogram: number[];
  /** The sum of (n+1) * G(n) modulo 2^64, where n is the heap; with several heaps, the row. */
  readonly checksum: bigint;
  /** At each power of two in the range, for games on one heap. */
  readonly milestones: Milestone[];
  /** The computation alone, over all the runs of a checkpoint. */
  readonly seconds: number;
}

type StatsState = RangeState & {
  readonly tally: TallyState;
  readonly milestones: Milestone[];
  readonly seconds: number;
};

const COUNTERS_PER_YIELD = 2 ** 16;

/** The code whose rare values are reported, if there is one. They are counted by the parity of their heaps. */
const codeOf = (run: RangeRun): SplittingShape | undefined => (addsUp(run) ? factsOf(run.game).code : undefined);

export async function histogramOf(counters: Float64Array, byParity: boolean, job: Job): Promise<number[]> {
  const histogram: number[] = [];
  for (let at = 0; at < counters.length; at += byParity ? COUNTERS_BY_PARITY : 1) {
    histogram.push(byParity ? counters[at] + counters[at + COUNTERS_PER_PARITY] : counters[at]);
    if (at % COUNTERS_PER_YIELD === 0 && job.shouldYield) await job.yield();
  }
  return histogram;
}

async function describe(
  run: RangeRun,
  source: Source,
  { tally, milestones }: MilestoneTally,
  seconds: number,
): Promise<Stats<number | number[]>> {
  const { game, from } = run;
  const to = reportedTo(run);
  const { max, maxRow, checksum, counters } = tally.save();
  if (max < 0) throw badOption(`${game.name} has no position with heaps up to ${to}`);
  const shape = codeOf(run);
  const histogram = await histogramOf(counters, shape !== undefined, run.job);
  const { position } = new RowCursor(game, to, 0, maxRow);
  return {
    ...subjectFields(run),
    from,
    to,
    ...variantOf(run),
    count: source.end - source.start,
    max,
    maxAt: position.length === 1 ? position[0] : position,
    histogram,
    checksum,
    ...(shape && rareValues(shape, counters)),
    milestones,
    ...provenance(game, source.method),
    seconds,
  };
}

export async function computeStats(run: RangeRun, checkpoint?: Checkpoint): Promise<Stats<number | number[]>> {
  const saved = await resumableState<StatsState>(run, checkpoint);
  const started = performance.now();
  const seconds = (): number => (saved?.seconds ?? 0) + (performance.now() - started) / 1000;
  return withSource(run, { resume: saved?.source }, async (source) => {
    requireEnd(run.game, boundsOf(run));
    const tally = await Tally.open(run.job, source.position, codeOf(run) !== undefined);
    try {
      tally.expect(Number(cornerValue(run) ?? 0));
      // A checkpoint holds the tally of the first rows, so it needs them in order.
      const counted = checkpoint ? saved && { ...saved.tally, milestones: saved.milestones } : await source.count();
      if (counted) tally.restore(counted);
      const milestones = [...(counted?.milestones ?? [])];
      const counter = new MilestoneTally(tally, milestones, tableHeaps(run.game) === 1 && !run.game.valid);
      const step = async (): Promise<boolean> => {
        if (source.periodic) counter.addCycles(source.periodic, source.end);
        source.skipTo(tally.position);
        const block = await source.next();
        if (block) counter.add(block);
        return block !== undefined;
      };
      await runSteps(
        checkpoint,
        step,
        (): StatsState => ({
          to: boundsOf(run),
          source: source.save(),
          tally: tally.save(),
          milestones,
          seconds: seconds(),
        }),
      );
      return await describe(run, source, counter, seconds());
    } finally {
      tally.close();
    }
  });
}
