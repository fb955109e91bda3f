// The flags that commands share, and how they become the options of an API call.
import type { Command } from "commander";
import type { ColdOptions, RangeOptions, RecordOption, RunOptions, SequenceOptions } from "../api/options.js";
import { badOption } from "../errors.js";
import type { Cluster } from "../runtime/executor.js";
import type { CheckpointOptions } from "../solve/checkpoints.js";
import { DEFAULT_EVERY_SECONDS } from "../solve/checkpoints.js";
import type { Order } from "../solve/line/orders.js";
import type { Engine } from "../solve/run.js";
import { interruptSignal } from "./exit.js";
import { type OutputFlags, printNotice } from "./output.js";
import { showProgress } from "./progress.js";

export interface RunFlags extends OutputFlags {
  readonly engine?: Engine;
  readonly threads?: string;
  readonly memory?: string;
  readonly misere?: boolean;
  readonly pass?: boolean;
  readonly block?: string;
  readonly checkpoint?: string;
  readonly every?: string;
  readonly record?: string;
}

export interface RangeFlags extends RunFlags {
  readonly to: string;
  readonly from?: string;
  readonly along?: string;
  readonly terms?: string;
  readonly order?: Order;
  readonly offset?: string;
}

export type ListFlags = Pick<ColdOptions, "value" | "pairs" | "column">;

export const GAME_HELP: string =
  "a name such as kayles or 0.137, a rule such as 'n -> n-t^2', or a file: ryuo.rule:p=4, ./my-game.mjs";

export const TO_HELP: string = "the largest heap, included: 1000000, 1e6 or 2^20; or one for each heap: 1000,5";

export const ORDER_HELP: string =
  "of two heaps: rows (the default), antidiagonals, or triangle for the rows with y <= x";

/** Either --to or --terms is needed. */
export function withRangeFlags(command: Command, toHelp: string = TO_HELP): Command {
  return withLineFlag(
    command.option("--to <N>", toHelp).option("--from <M>", "the least heap, for games on one heap"),
  ).option("--terms <N>", "in place of --to: the first N terms of a sequence");
}

export function withListFlags(command: Command): Command {
  return command
    .option("--value <G>", "the positions of Grundy value G, in place of the cold ones")
    .option("--pairs", "n,a,b for each position (a,b) with a <= b, from n = 0; --from is then the first n")
    .option("--column <expression>", "one sequence from the pairs: a, b, or such as 'b-phi*a'");
}

export const listOptions = ({ value, pairs, column }: ListFlags): ListFlags => ({ value, pairs, column });

export function withLineFlag(command: Command): Command {
  return command.option("--along <line>", "read positions such as 'n,n' or '2,n' as one heap; --to then bounds n");
}

export function withResourceFlags(
  command: Command,
  engineHelp: string = "auto, or wasm or reference to compute every value with no formula or period",
): Command {
  return command
    .option("--engine <name>", engineHelp)
    .option("--threads <N>", "how many threads to use (default: all cores)")
    .option("--memory <size>", "a bound on the solver's data, such as 256MB");
}

export function withSolverFlags(command: Command): Command {
  return withResourceFlags(command).option("--misere", "the last player to move loses; gives outcomes only");
}

export function withRecordFlag(command: Command): Command {
  return command.option(
    "--record <folder>",
    "answer from a record that `run` has made; the game and --to may be left out",
  );
}

/** The game as it was typed, or else that of the record. */
export async function gameOrRecorded(game: string | undefined, { record }: RunFlags): Promise<string> {
  if (game !== undefined) return game;
  if (record === undefined) throw badOption("missing required argument 'game'");
  return (await import("../api/record-option.js")).gameOfRecord(record);
}

export async function clusterOf({ redis }: { readonly redis?: string }): Promise<Cluster | undefined> {
  return redis === undefined
    ? undefined
    : (await import("../cluster/index.js")).redisCluster(redis, { onNotice: printNotice });
}

export function withRunFlags(command: Command): Command {
  return withSolverFlags(command)
    .option("--pass", "one pass may be used, by either player, but not where no other move is left")
    .option("--block <K>", "a position is cold when fewer than K of its options are; gives outcomes only");
}

export function withOutputFlags(command: Command, formats: readonly string[] = ["text", "json"]): Command {
  return command
    .option("--format <name>", formats.join(", "))
    .option("--out <file>", "write to a file, whose ending picks the format")
    .option("--json", "the same as --format json");
}

export function withCheckpointFlags(command: Command): Command {
  return command
    .option("--checkpoint <file>", "save the run here; the same command resumes it")
    .option("--every <seconds>", `the time between saves (default: ${DEFAULT_EVERY_SECONDS})`);
}

/** Call it once for a command: it also takes over SIGINT, SIGTERM and SIGHUP. `savesTo` is what the run resumes from. */
export function runOptions(
  flags: RunFlags,
  savesTo: string | undefined = flags.checkpoint,
): RunOptions & CheckpointOptions & RecordOption {
  const { engine, threads, memory, misere, pass, block, checkpoint, record, out } = flags;
  const every = flags.every === undefined ? undefined : Number(flags.every || Number.NaN);
  return {
    engine,
    threads,
    memory,
    misere,
    pass,
    block,
    checkpoint,
    every,
    record,
    signal: interruptSignal({ checkpoint: savesTo, out }),
    onProgress: showProgress(),
  };
}

export function rangeOptions(flags: RangeFlags): RangeOptions & SequenceOptions & CheckpointOptions {
  const { to, from, along, terms, order } = flags;
  return { ...runOptions(flags), to, from, along, terms, order };
}
