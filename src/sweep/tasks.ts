// The solvers are loaded on first use: a sweep of small subtraction sets needs none of them.
import { loadPlanner, loadStats } from "#planner";
import type { Quotient } from "../solve/quotient.js";
import type { RangeRun } from "../solve/run.js";
import type { Stats } from "../solve/stats.js";
import type { Verdict } from "../solve/verify/result.js";
import type { PeriodResult } from "../theory/period/index.js";

export type GameTaskName = "period" | "stats" | "verify" | "quotient";

/** What a sweep does with each game: the choices of `--task`. */
export interface GameTask<Result = unknown> {
  readonly defaultTo: number;
  /** In CSV. New ones go at the end. */
  readonly columns: readonly string[];
  /** The fields that only JSON has. */
  readonly otherFields: readonly string[];
  /** The result of the call of the same name, without timings. */
  run(run: RangeRun, of: "value" | "outcome"): Promise<Result>;
  /** The CSV cells under `columns`, joined. */
  cells(result: Result): string;
  json(result: Result): string;
  /** Whether the call's command would end with "the answer is no". */
  isNo(result: Result): boolean;
}

/** Integers that may be huge become decimal strings. */
const withBigIntegers = (result: unknown): string =>
  JSON.stringify(result, (_, value) => (typeof value === "bigint" ? String(value) : value));

const spaced = (numbers: number | readonly number[]): string =>
  typeof numbers === "number" ? String(numbers) : numbers.join(" ");

const period: GameTask<PeriodResult> = {
  defaultTo: 2 ** 16,
  columns: ["proved", "period", "preperiod", "saltus", "checkedTo", "apparentPeriod", "apparentFrom", "apparentSaltus"],
  otherFields: ["theorem", "apparent"],
  run: async (run, of) => (await loadPlanner()).computePeriod(run, of),
  cells(result) {
    if (result.proved) return `true,${result.period},${result.preperiod},${result.saltus},${result.checkedTo},,,`;
    const { checkedTo, apparent } = result;
    return ["false", "", "", "", checkedTo, apparent?.period, apparent?.preperiod, apparent?.saltus].join();
  },
  json: (result) => JSON.stringify(result),
  isNo: (result) => !result.proved,
};

const stats: GameTask<Omit<Stats<number | number[]>, "seconds" | "game">> = {
  defaultTo: 1000,
  columns: ["to", "max", "maxAt", "checksum", "mask", "parity", "rareCount", "lastRare", "histogram"],
  otherFields: ["from", "count", "milestones", "method"],
  async run(run) {
    const { seconds: _seconds, game: _game, ...untimed } = await (await loadStats()).computeStats(run);
    return untimed;
  },
  cells: ({ to, max, maxAt, checksum, mask, parity, rareCount, lastRare, histogram }) =>
    [spaced(to), max, spaced(maxAt), checksum, mask, parity, rareCount, lastRare, spaced(histogram)].join(),
  json: withBigIntegers,
  isNo: () => false,
};

const verify: GameTask<Omit<Verdict, "game">> = {
  defaultTo: 50,
  columns: ["agree", "compared", "checked", "mismatch"],
  otherFields: [],
  async run(run) {
    const { verifyItself } = await import("../solve/verify/tables.js");
    const { game: _game, ...verdict } = await verifyItself(run);
    return verdict;
  },
  cells: ({ agree, compared, checked, mismatch }) =>
    [agree, compared.join(" + "), checked, mismatch?.position.join(" ")].join(),
  json: (result) => JSON.stringify(result),
  isNo: (result) => !result.agree,
};

type QuotientRow = Omit<
  Quotient,
  "format" | "version" | "game" | "generators" | "relations" | "elements" | "pPortion" | "phi"
>;

/** Lower than the command's own, so that the many games with no solution in reach end soon. */
const SWEEP_MAX_ORDER = 1000;

const quotient: GameTask<QuotientRow> = {
  defaultTo: 1000,
  columns: ["solved", "order", "pSize", "period", "preperiod", "lastHeap", "stoppedBy", "growth"],
  otherFields: [],
  async run(run) {
    const { computeQuotient } = await import("../solve/quotient.js");
    const found = await computeQuotient(run, { to: run.to, maxOrder: SWEEP_MAX_ORDER });
    const { solved, order, pSize, period, preperiod, lastHeap, stoppedBy, growth, notes } = found;
    return {
      solved,
      order,
      pSize,
      period,
      preperiod,
      lastHeap,
      ...(stoppedBy && { stoppedBy }),
      growth,
      ...(notes && { notes }),
    };
  },
  cells({ solved, order, pSize, period, preperiod, lastHeap, stoppedBy, growth }) {
    const steps = growth.map(([heap, size, cold]) => `${heap}:${size}/${cold}`).join(" ");
    return [solved, order, pSize, period, preperiod, lastHeap, stoppedBy, steps].join();
  },
  json: (result) => JSON.stringify(result),
  isNo: (result) => result.stoppedBy !== undefined,
};

export const GAME_TASKS: Readonly<Record<GameTaskName, GameTask>> = { period, stats, verify, quotient };
export const GAME_TASK_NAMES: readonly GameTaskName[] = ["period", "stats", "verify", "quotient"];
