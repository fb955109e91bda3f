import { countsOptions, isPlain, spellFlags, variantOf } from "../engines/play.js";
import { positionsInBox } from "../engines/rows.js";
import type { State } from "../engines/stream.js";
import { badOption, NimberError } from "../errors.js";
import { tableHeaps } from "../games/game.js";
import { optionsOf } from "../games/guard.js";
import { settingsByGame } from "../games/settings.js";
import { factsOf } from "../games/shapes/kinds.js";
import type { Checkpoint, Subject } from "../io/files/checkpoint.js";
import type { Run } from "./run.js";

export interface CheckpointOptions {
  /** A file in which the run saves itself, and from which the same call resumes. Node only. */
  readonly checkpoint?: string;
  /** Seconds between saves. */
  readonly every?: number;
}

export const DEFAULT_EVERY_SECONDS: number = 60;
const SAMPLED_POSITIONS = 64;

/** What tells this game from any other. It is stored, so never change what it returns. */
export function contentsOf(run: Run): unknown {
  const { game, isOwnGame, line } = run;
  if (line) return ["line", line.text, contentsOf({ ...run, game: line.base, line: undefined })];
  const facts = factsOf(game);
  // A code does not say whether an empty heap and nothing at all are two options, and a block counts them.
  const identity = facts.code && countsOptions(run) ? undefined : facts.identity?.(isOwnGame);
  if (identity) return identity;
  if (!isOwnGame) return ["catalog", game.name];
  // A function's text misses what it closes over, and a sample misses large positions; each covers for the other.
  const side = Math.ceil(SAMPLED_POSITIONS ** (1 / tableHeaps(game))) - 1;
  const sample: unknown[] = [];
  for (const position of positionsInBox(game, side)) {
    if (sample.push([...optionsOf(game, position)]) === SAMPLED_POSITIONS) break;
  }
  return ["own", String(game.moves), String(game.valid), sample];
}

/** `details` are the options, other than `to`, that decide the results of `task`. */
export function subjectOf(task: string, run: Run, details: readonly unknown[] = []): Subject {
  const settings = settingsByGame.get(run.line?.base ?? run.game) ?? [];
  const variant = isPlain(run) ? [] : [variantOf(run)];
  return {
    title: `${task} ${run.game.name}${spellFlags(run)}`,
    contents: JSON.stringify([task, contentsOf(run), run.misere, ...details, ...settings, ...variant]),
  };
}

export function readEvery(every: number = DEFAULT_EVERY_SECONDS): number {
  if (typeof every === "number" && every >= 0) return every;
  throw badOption("--every must be a number of seconds, 0 or more");
}

/** The checkpoint that the options name, if any. The caller closes it. */
export async function holdCheckpoint(
  { checkpoint: path, every }: CheckpointOptions,
  subject: () => Subject,
): Promise<Checkpoint | undefined> {
  const everySeconds = readEvery(every);
  if (path === undefined) {
    if (every !== undefined) throw badOption("--every needs --checkpoint FILE");
    return undefined;
  }
  if (typeof path !== "string" || path === "") throw badOption("--checkpoint must name a file");
  const { openCheckpoint } = await import("#files");
  return openCheckpoint(path, subject(), everySeconds);
}

/** Runs `work` while holding the checkpoint that the options name, if any. */
export async function withCheckpoint<Result>(
  options: CheckpointOptions,
  subject: () => Subject,
  work: (checkpoint: Checkpoint | undefined) => Promise<Result>,
): Promise<Result> {
  const checkpoint = await holdCheckpoint(options, subject);
  try {
    return await work(checkpoint);
  } finally {
    await checkpoint?.close();
  }
}

/** Calls `step` until it returns false, saving `snapshot` at intervals, at the end, and when the run is cancelled. */
export async function runSteps(
  checkpoint: Checkpoint | undefined,
  step: () => Promise<boolean>,
  snapshot: () => State | Promise<State>,
): Promise<void> {
  try {
    while (await step()) if (checkpoint?.due) await checkpoint.save(await snapshot());
  } catch (error) {
    if (error instanceof NimberError && error.code === "ABORTED") await checkpoint?.save(await snapshot());
    throw error;
  }
  await checkpoint?.save(await snapshot());
}
