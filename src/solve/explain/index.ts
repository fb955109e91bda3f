// What `table` and `cold` would do. It goes through the planner's own plans, and asks each strategy for an estimate
// where those calls would open it. A strategy with no cost model is opened for its memory, and tried on small boxes.
import { hasValues, type Variant, variantOf } from "../../engines/play.js";
import { boundsOf, boxSize, cornerOf, requireWalkable } from "../../engines/rows.js";
import { describeBytes, isLimit } from "../../errors.js";
import { tableHeaps } from "../../games/game.js";
import { factsOf } from "../../games/shapes/kinds.js";
import type { PeriodicValues } from "../../theory/periodic-values.js";
import { refuseEndlessPlay } from "../endless.js";
import { plan } from "../planner.js";
import { doubtsAbout, type Method, type Provenance, withNotes } from "../provenance.js";
import { type RangeRun, reportedTo } from "../run.js";
import { closeSupply, Source, type SourceSettings } from "../source.js";
import { SETTINGS_FOR_COLD } from "../strategies/cold-from-rows.js";
import { mayBePeriodic } from "../strategies/heap-solver.js";
import { firstAnswer, type Strategy } from "../strategy.js";
import { type Description, describe } from "./describe.js";
import { timeByTrial } from "./trial.js";

export interface Outlook extends Description {
  readonly method: Method;
  /** To compute the result, without writing it. Null if it cannot be told. */
  readonly seconds: number | null;
  /** The solver's data. */
  readonly bytes: number;
  /** Where the time comes from a trial on one thread, the largest heap of that trial. */
  readonly triedTo?: number | null;
}

/** The message of the LIMIT that the call would end in. */
export interface Refusal {
  readonly refused: string;
}

export interface Explanation extends Variant, Pick<Provenance, "notes"> {
  readonly game: string;
  readonly heaps: number;
  readonly to: number | number[];
  readonly misere: boolean;
  /** How many the box has, valid or not. */
  readonly positions: number;
  readonly table: Outlook | Refusal;
  readonly cold: Outlook | Refusal;
}

/** How a question's strategy is put to work, on this range or a smaller one. Each says whether it had an answer. */
interface Work {
  start(run: RangeRun): Promise<boolean>;
  finish(run: RangeRun): Promise<void>;
  /** What a trial has proved, if anything. */
  readonly periodic?: PeriodicValues;
}

/**
 * The memory that a strategy asks for, or undefined if it has nothing to say. An engine asks for its room before it
 * does anything else, so it is stopped there.
 */
async function roomFor(run: RangeRun, { start }: Work): Promise<number | undefined> {
  const stop = new Error("the room is known");
  let bytes = 0;
  function onRoom(needed: number): never {
    bytes = needed;
    throw stop;
  }
  try {
    return (await start({ ...run, job: run.job.with({ onRoom }) })) ? 0 : undefined;
  } catch (error) {
    if (error !== stop) throw error;
    return bytes;
  }
}

function byPeriod(run: RangeRun, periodic: PeriodicValues): Outlook {
  const { period, preperiod, saltus, head } = periodic;
  const { how, moves } = describe(run.game, run.misere && factsOf(run.game).splits ? "quotient" : "kernel");
  const proved = `period ${period}${saltus ? ` with saltus ${saltus}` : ""} from heap ${preperiod}`;
  return { method: "period", how: `${proved}, proved by ${how}`, moves, seconds: 0, bytes: head.byteLength };
}

async function byModel(run: RangeRun, { method, estimate }: Strategy<unknown>): Promise<Outlook | undefined> {
  const estimated = await estimate?.();
  if (!estimated) return undefined;
  const { how, moves = describe(run.game, method).moves, seconds, bytes } = estimated;
  if (bytes <= run.job.memory) return { method, how, moves, seconds, bytes };
  throw run.job.outOfMemory(
    `it needs ${run.job.describeNeed(bytes)}, and the limit is ${describeBytes(run.job.memory)}`,
  );
}

async function byTrial(run: RangeRun, method: Method, work: Work): Promise<Outlook | undefined> {
  const asked = await roomFor(run, work);
  if (asked === undefined) return undefined;
  const { methods, ...trial } = await timeByTrial(run, work.finish, () => work.periodic !== undefined);
  if (work.periodic) return byPeriod(run, work.periodic);
  const bytes = asked || (method === "kernel" ? await bytesOfCode(run, methods) : 0);
  return { method, ...describe(run.game, method, methods), ...trial, bytes };
}

/** An octal game asks for no room at first, since it needs little if it turns out to be sparse. */
async function bytesOfCode({ game, to, job }: RangeRun, methods: readonly string[]): Promise<number> {
  if (game.shape?.kind !== "splitting" || !methods.includes("split-table")) return 0;
  const { expectedBytes } = await import("../../engines/splitting/octal.js");
  const isSparse = methods.includes("guess-and-prove");
  const bytesFor = (last: number): number => expectedBytes(last, isSparse, job.memory);
  job.requireRoom("this game does not look sparse, and its whole table", to, bytesFor);
  return bytesFor(to);
}

function explainRows(run: RangeRun, settings: SourceSettings): Promise<Outlook> {
  requireWalkable(run.game, boundsOf(run));
  refuseEndlessPlay(run.game, cornerOf(run.game, boundsOf(run)));
  return firstAnswer(plan("rows", run, settings), async (strategy) => {
    const { method } = strategy;
    if (method === "period") {
      const periodic = (await strategy.open())?.periodic;
      return periodic && byPeriod(run, periodic);
    }
    const planFor = (range: RangeRun) => plan("rows", range, settings).filter((one) => one.method === method);
    let periodic: PeriodicValues | undefined;
    const work: Work = {
      async start(range) {
        const supply = await planFor(range)[0]?.open();
        if (supply) closeSupply(supply);
        return supply !== undefined;
      },
      async finish(range) {
        // In a small box, this strategy may be missing, or have nothing to say.
        const strategies = [...planFor(range), ...plan("rows", range, settings)];
        await (await Source.open(range, strategies, { ...settings, stopsAtPeriod: true })).use(async (source) => {
          while (await source.next());
          periodic = source.periodic;
        });
      },
      get periodic() {
        return periodic;
      },
    };
    return (await byModel(run, strategy)) ?? byTrial(run, method, work);
  });
}

/** `table` is what was found for the values. */
function explainCold(run: RangeRun, table: Outlook | Refusal): Promise<Outlook> {
  const strategies = plan("cold", run);
  return firstAnswer(strategies, async (strategy) => {
    const { method, readsRows, estimate } = strategy;
    if (readsRows) {
      const isSame =
        "method" in table && table.method !== "formula" && (!hasValues(run) || factsOf(run.game).outcomesNeedValues);
      const rows = isSame ? table : await explainRows(run, SETTINGS_FOR_COLD);
      return { ...rows, how: `the zeroes of a table: ${rows.how}` };
    }
    if (estimate) return byModel(run, strategy);
    async function read(range: RangeRun, isWhole: boolean): Promise<boolean> {
      const source = await plan("cold", range)
        .find((one) => one.method === method && !one.readsRows)
        ?.open();
      for await (const _ of source?.batches ?? []) if (!isWhole) break;
      return source !== undefined;
    }
    return byTrial(run, method, {
      start: (range) => read(range, false),
      finish: async (range) => void (await read(range, true)),
    });
  });
}

async function orRefusal(explainOne: () => Promise<Outlook>): Promise<Outlook | Refusal> {
  try {
    return await explainOne();
  } catch (error) {
    if (!isLimit(error)) throw error;
    return { refused: error.message };
  }
}

export async function explain(run: RangeRun): Promise<Explanation> {
  const { game, misere } = run;
  const table = await orRefusal(() => explainRows(run, {}));
  const cold = await orRefusal(() => explainCold(run, table));
  const methods = [table, cold].flatMap((outlook) => ("method" in outlook ? [outlook.method] : []));
  const mayEndSooner = mayBePeriodic(run) && methods[0] === "kernel";
  return {
    game: game.name,
    heaps: tableHeaps(game),
    to: reportedTo(run),
    misere,
    ...variantOf(run),
    positions: boxSize(game, boundsOf(run)),
    table,
    cold,
    ...withNotes([
      ...methods.flatMap((method) => doubtsAbout(game, method)),
      ...(mayEndSooner ? ["It ends sooner if a period is proved on the way."] : []),
    ]),
  };
}
