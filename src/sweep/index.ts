// Runs one task on many games: a template with loops, or a list. The rows are the same wherever the batches run.

import { type RunOptions, startJob } from "../api/options.js";
import type { WriteOptions } from "../api/write.js";
import { badOption, NimberError } from "../errors.js";
import { checkDestination, writeTo } from "../io/destination.js";
import type { Checkpoint } from "../io/files/checkpoint.js";
import { utf8 } from "../io/format.js";
import { formatOfPath } from "../io/formats/index.js";
import { type Cluster, type Executor, LocalExecutor, memoryForBatches } from "../runtime/executor.js";
import type { Job } from "../runtime/job.js";
import { type CheckpointOptions, holdCheckpoint } from "../solve/checkpoints.js";
import { type Batch, type RowCounts, sweepTask } from "./batch.js";
import { checkOf } from "./check.js";
import { Journal, sweepSubject } from "./journal.js";
import { type Plan, type PlanOptions, readPlan, rowWriter, type SweepFormat, templateOf } from "./plan.js";
import { runBatches } from "./schedule.js";
import { type GameList, listSource, type Source, templateSource } from "./sources.js";

/** The loops are counted for the progress: briefly at the start, and if they are vast, a little more after each batch. */
const FIRST_COUNTING_MS = 100;
const LATER_COUNTING_MS = 5;

/** A template such as `subtraction:{a},{b}` or `0.???`; or games, which are read only as they are needed. */
export type SweepGames = string | GameList;

export interface SweepOptions extends PlanOptions, RunOptions, CheckpointOptions {
  /** Runs the games on other machines: see `redisCluster` in nimber/cluster. */
  readonly cluster?: Cluster;
}

export interface WriteSweepOptions extends SweepOptions, Pick<WriteOptions, "out"> {
  /** By default JSON Lines for a file that ends in .jsonl, .ndjson or .json, and otherwise CSV. */
  readonly format?: SweepFormat;
}

/** A line of JSON Lines: the parameters, `game`, and either the task's fields or `error`. */
export type SweepRow = { readonly game: string; readonly error?: string; readonly [field: string]: unknown };

class Sweep {
  counts: RowCounts = { games: 0, failed: 0, negative: 0 };
  private readonly plan: Plan;
  readonly job: Job;
  private readonly source: Source;
  private readonly header: string;

  constructor(
    games: SweepGames,
    private readonly options: SweepOptions,
    format: string,
  ) {
    const isList = typeof games === "object" && games && (Symbol.iterator in games || Symbol.asyncIterator in games);
    if (typeof games !== "string" && !isList) throw badOption("a sweep needs a template or a list of games");
    // This machine's limit says nothing about a cluster's.
    const room = options.cluster ? undefined : memoryForBatches();
    this.plan = readPlan(typeof games === "string" ? games : null, options, format, room);
    this.job = startJob(options);
    const template = templateOf(this.plan);
    template?.checkName();
    // A fault in a condition is refused before any game runs.
    checkOf(this.plan, template?.parameters);
    this.source = template ? templateSource(template) : listSource(games as GameList);
    this.header = rowWriter(this.plan, template?.parameters).header;
  }

  /** The whole output in order. With a checkpoint it also goes to `file`, and then only that has the earlier rows. */
  async *text(file?: string): AsyncGenerator<string> {
    const { options, plan, job, source, header } = this;
    let checkpoint: Checkpoint | undefined;
    let executor: Executor | undefined;
    let journal: Journal | undefined;
    try {
      checkpoint = await holdCheckpoint(options, () => sweepSubject(plan));
      const empty: Batch = { plan, piece: { games: [], steps: 0 }, limitMs: 0 };
      executor =
        (await options.cluster?.openExecutor()) ??
        new LocalExecutor(job.threads, plan.memory, { task: sweepTask, batch: empty });
      if (checkpoint) {
        journal = await Journal.open(file ?? `${options.checkpoint}.rows`, header, plan, source, checkpoint, job);
        this.counts = journal.counts;
      }
      // The header waits for the first rows, so that a sweep that is refused there writes nothing.
      let unwritten = header;
      for (const rows of [(file === undefined && journal?.earlierRows()) || [], this.newRows(executor, journal)]) {
        for await (const text of rows) {
          yield unwritten + text;
          unwritten = "";
          job.throwIfCancelled();
        }
      }
      yield unwritten;
      await journal?.finish();
    } finally {
      await Promise.allSettled([source.close(), executor?.close(), journal?.close()]);
      await checkpoint?.close();
    }
  }

  private async *newRows(executor: Executor, journal: Journal | undefined): AsyncGenerator<string> {
    const { plan, job, source, counts } = this;
    if (job.settings.onProgress) source.count(FIRST_COUNTING_MS);
    let steps = journal?.steps ?? 0;
    let canSave = true;
    try {
      for await (const { piece, result } of runBatches(plan, source, executor, job)) {
        for (const kind of ["games", "failed", "negative"] as const) counts[kind] += result[kind];
        await journal?.add(piece, result.text);
        steps += piece.steps;
        if (job.settings.onProgress) job.report(steps, source.count(LATER_COUNTING_MS));
        yield result.text;
      }
    } catch (error) {
      canSave = !(error instanceof NimberError && ["BAD_FILE", "CHECKPOINT"].includes(error.code));
      throw error;
    } finally {
      if (canSave) await journal?.save();
    }
  }
}

/** One row a game, in a fixed order. A game that fails gets a row with `error`, and the sweep goes on. */
export async function* sweep(games: SweepGames, options: SweepOptions = {}): AsyncGenerator<SweepRow> {
  let partialLine = "";
  for await (const text of new Sweep(games, options, "jsonl").text()) {
    const lines = (partialLine + text).split("\n");
    partialLine = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
}

function formatOfRows(path: string): SweepFormat {
  const [ending] = /\.(npy|bfile|png|svg)$/i.exec(path) ?? [];
  if (ending) throw badOption(`a sweep writes .csv or .jsonl, not ${ending}`);
  return formatOfPath(path, "sweep") ?? "csv";
}

/** Streams a sweep's rows to a file or a function, and counts them. */
export async function writeSweep(games: SweepGames, options: WriteSweepOptions): Promise<RowCounts> {
  const { out, checkpoint, format } = options ?? {};
  checkDestination(out);
  const run = new Sweep(games, options, format ?? (typeof out === "string" ? formatOfRows(out) : "csv"));
  if (typeof out === "string" && checkpoint !== undefined) for await (const _ of run.text(out));
  else {
    await writeTo(out, run.job, async (write) => {
      for await (const text of run.text()) await write(utf8(text));
    });
  }
  return run.counts;
}
