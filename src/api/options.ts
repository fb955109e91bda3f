// What the calls take, and its checking. Options are named as the command's flags are.
import { badOption, NimberError, quoted } from "../errors.js";
import { defineGame, type GameDefinition } from "../games/define.js";
import { type Game, tableHeaps } from "../games/game.js";
import { parseGame } from "../games/spec.js";
import { parseCount } from "../numbers/evaluate.js";
import { Job, type Progress } from "../runtime/job.js";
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
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

export interface RangeOptions extends RunOptions {
  /** The largest heap, included. */
  readonly to: Count;
  /** The least heap, for games on one heap. */
  readonly from?: Count;
}

const MAX_THREADS = 1024;
export const ENGINES: readonly Engine[] = ["auto", "wasm", "reference"];

export function resolveGame(input: GameInput): Game {
  return typeof input === "string" ? parseGame(input) : defineGame(input);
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

export function startRun(input: GameInput, options: RunOptions = {}): Run {
  if (typeof options !== "object" || options === null)
    throw badOption("the options must be an object, as in { to: 100 }");
  return {
    game: resolveGame(input),
    isOwnGame: typeof input !== "string",
    engine: readChoice(options.engine ?? "auto", "--engine", ENGINES),
    misere: Boolean(options.misere),
    job: startJob(options),
  };
}

export function startRangeRun(input: GameInput, options: RangeOptions): RangeRun {
  const run = startRun(input, options);
  const to = readCount(options?.to, "--to");
  const from = readCount(options.from ?? 0, "--from");
  if (from > to) throw badOption(`--from ${from} is above --to ${to}`);
  const heaps = tableHeaps(run.game);
  if (from > 0 && heaps > 1) throw badOption(`--from is for games on one heap, and ${run.game.name} has ${heaps}`);
  return { ...run, from, to };
}
