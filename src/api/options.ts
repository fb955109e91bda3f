// What the calls take, and its checking. Options are named as the command's flags are.
import { type Variant, variantOf } from "../engines/play.js";
import { badOption, NimberError, quoted } from "../errors.js";
import { splitList } from "../games/arguments.js";
import { defineGame, type GameDefinition } from "../games/define.js";
import { type Game, tableHeaps } from "../games/game.js";
import { parseGame } from "../games/spec.js";
import { parseCount } from "../numbers/evaluate.js";
import { Job, type Progress } from "../runtime/job.js";
import { cacheIn, type SolverCache } from "../solve/cache.js";
import type { Order } from "../solve/line/orders.js";
import { type Engine, MAX_HEAP, type RangeRun, type Run } from "../solve/run.js";

/** A name such as `kayles` or `subtraction:1,3,4`, or a game of your own. */
export type GameInput = string | GameDefinition;

/** A whole number; as text it may be `1e6`, `2^20` or `10^100+1`. */
export type Count = number | bigint | string;

export interface RunOptions {
  readonly engine?: Engine;
  /** All cores, unless it says otherwise. */
  readonly threads?: Count;
  /** A bound on the solver's data: bytes, or text such as `256MB`. */
  readonly memory?: number | string;
  /** The last player to move loses. Only outcomes are computed then. */
  readonly misere?: boolean;
  /** One pass may be used, by either player, but not from a position with no other move. Values are those with it unused. */
  readonly pass?: boolean;
  /** A position is cold when fewer than this many of its options are. Only outcomes are computed then. */
  readonly block?: Count;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

/** One bound for all the heaps, or one for each. */
export type Bound = Count | readonly Count[];

/** The `to` of a result, for that of its call. */
export type ReportedBound<To extends Bound> = To extends Count ? number : number | number[];

export interface RangeOptions<To extends Bound = Count> extends RunOptions {
  /** The largest heap, included; or a list of them, with one for each heap. */
  readonly to: To;
  /** The least heap, for games on one heap. */
  readonly from?: Count;
}

export interface RecordOption {
  /** The folder of a record that `run` has made of the game, to answer from. `to` is then its end, unless given. Node only. */
  readonly record?: string;
}

export interface LineOptions {
  /** An expression in n for each heap, as in `2,n`. Those positions are read as one heap, so `from` and `to` bound n. */
  readonly along?: string;
}

export interface SequenceOptions<To extends Bound = Count> extends Omit<RangeOptions<To>, "to">, LineOptions {
  /** The largest heap, included, or one for each heap; with `order`, the last antidiagonal or row. Or else give `terms`. */
  readonly to?: To;
  /** In place of `to`: how many terms of a sequence to give. */
  readonly terms?: Count;
  /** Of two heaps: as a table's rows, the default; (0,0), (0,1), (1,0), (0,2) and so on; or the rows with y <= x. */
  readonly order?: Order;
}

export interface ColdOptions<To extends Bound = Count> extends SequenceOptions<To> {
  /** Lists the positions of this Grundy value, in place of the cold ones. */
  readonly value?: Count;
  /** Lists only (a,b) with a <= b. They are numbered from n = 0, and `from` is then the first n. */
  readonly pairs?: boolean;
  /** An expression in a pair's n, a and b, such as `b-phi*a`. It implies `pairs`. */
  readonly column?: string;
}

export const MAX_THREADS: number = 1024;
const MAX_BLOCK = 2 ** 30;
export const ENGINES: readonly Engine[] = ["auto", "wasm", "reference"];

export function resolveGame(input: GameInput, cache?: SolverCache): Game {
  return typeof input === "string" ? (cache?.game(input) ?? parseGame(input)) : defineGame(input);
}

export function readBigCount(count: Count, what: string, code: "BAD_OPTION" | "BAD_POSITION" = "BAD_OPTION"): bigint {
  if (typeof count === "string") return parseCount(count, what, code);
  if ((typeof count === "bigint" || Number.isSafeInteger(count)) && count >= 0) return BigInt(count);
  const isRounded = Number.isInteger(count) && count > 0;
  const cause = isRounded
    ? "is past 2^53, where a number is rounded; give a bigint"
    : "is not a whole number from 0 up";
  throw new NimberError(code, count === undefined ? `${what} is missing` : `${what} ${String(count)} ${cause}`);
}

export function readCount(count: Count, what: string, least: number = 0, most: number = MAX_HEAP): number {
  const exact = readBigCount(count, what);
  if (exact < least) throw badOption(`${what} must be at least ${least}, not ${exact}`);
  if (exact > most) throw new NimberError("LIMIT", `${what} must be at most ${most}, not ${quoted(String(count))}`);
  return Number(exact);
}

export function readChoice<Choice extends string>(given: unknown, what: string, choices: readonly Choice[]): Choice {
  if (choices.includes(given as Choice)) return given as Choice;
  throw badOption(`${what} must be one of ${choices.join(", ")}, not ${quoted(String(given))}`);
}

export function readOnNotice(onNotice: ((notice: string) => void) | undefined): typeof onNotice {
  if (onNotice && typeof onNotice !== "function") throw badOption("onNotice must be a function");
  return onNotice;
}

/** kB, MB, GB and TB are powers of 1024. */
export function readBytes(size: number | string): number {
  const [, amount, unit] = /^\s*(\d+(?:\.\d+)?(?:e\+?\d+)?)\s*([kmgt]?)(?:i?b)?\s*$/i.exec(String(size)) ?? [];
  const bytes = Math.floor(Number(amount) * 1024 ** (unit ? "kmgt".indexOf(unit.toLowerCase()) + 1 : 0));
  if (!(bytes > 0)) throw badOption(`--memory must be a size such as 256MB or 2GB, not ${quoted(String(size))}`);
  return bytes;
}

export function startJob({ threads, memory, signal, onProgress }: RunOptions): Job {
  if (signal && typeof signal.addEventListener !== "function") throw badOption("signal must be an AbortSignal");
  if (onProgress && typeof onProgress !== "function") throw badOption("onProgress must be a function");
  const job = new Job({
    threads: threads === undefined ? undefined : readCount(threads, "--threads", 1, MAX_THREADS),
    memory: memory === undefined ? undefined : readBytes(memory),
    signal,
    onProgress,
  });
  job.throwIfCancelled();
  return job;
}

export function readVariant({ pass, block }: Pick<RunOptions, "pass" | "block">): Variant {
  return variantOf({
    pass: Boolean(pass),
    block: block === undefined ? undefined : readCount(block, "--block", 1, MAX_BLOCK),
  });
}

export function startRun(input: GameInput, options: RunOptions = {}): Run {
  if (typeof options !== "object" || options === null)
    throw badOption("the options must be an object, as in { to: 100 }");
  const cache = cacheIn(options);
  return {
    game: resolveGame(input, cache),
    cache,
    isOwnGame: typeof input !== "string",
    engine: readChoice(options.engine ?? "auto", "--engine", ENGINES),
    misere: Boolean(options.misere),
    ...readVariant(options),
    job: startJob(options),
  };
}

/** `1000,5` is a list. */
export function splitBounds(to: Bound): readonly Count[] {
  if (typeof to !== "string") return Array.isArray(to) ? to : [to as Count];
  const bounds = splitList(to);
  if (bounds.join() !== to || bounds.length < 2) return [to];
  if (bounds.some((bound) => /^\s*0\d/.test(bound))) {
    throw badOption(`--to ${quoted(to)}: a comma separates the bounds of heaps, so write a number without one`);
  }
  return bounds;
}

/** The `to` of a call that computes no box. */
export function readLastHeap(to: Count | undefined): number | undefined {
  if (to === undefined) return undefined;
  if (splitBounds(to).length === 1) return readCount(to, "--to");
  throw badOption("--to is one number here, since it bounds a single heap; a bound for each heap is for a table");
}

export function readBounds(game: Game, given: Bound): Pick<RangeRun, "to" | "corner"> {
  const bounds = Array.from(splitBounds(given), (bound) => readCount(bound, "--to"));
  const heaps = tableHeaps(game);
  const isOneForAll = bounds.length === 1 && (heaps === 1 || !Array.isArray(given));
  if (isOneForAll) return { to: bounds[0] };
  if (bounds.length === heaps) return { to: Math.max(...bounds), corner: bounds };
  const counts = `${bounds.length} bound${bounds.length === 1 ? "" : "s"}, and ${game.name} has ${heaps} heap${heaps === 1 ? "" : "s"}`;
  throw badOption(`--to has ${counts}; give one number${heaps === 1 ? ", with no comma" : ", or one for each heap"}`);
}

export const startRangeRun = (input: GameInput, options: RangeOptions<Bound>): RangeRun =>
  withRange(startRun(input, options), options);

export function withRange(run: Run, options: SequenceOptions<Bound>): RangeRun {
  const bounds = readBounds(run.game, options?.to as Bound);
  const { to } = bounds;
  const from = readCount(options.from ?? 0, "--from");
  if (from > to) throw badOption(`--from ${from} is above --to ${to}`);
  const heaps = tableHeaps(run.game);
  if (from > 0 && heaps > 1) throw badOption(`--from is for games on one heap, and ${run.game.name} has ${heaps}`);
  return { ...run, from, ...bounds };
}
