// The calls that make and audit a record.
import { RecordFolder } from "#files";
import { loadPlanner } from "#planner";
import { badOption, NimberError } from "../errors.js";
import { allFilesOf, isPowerOfTwo, LEAST_INTERVAL } from "../io/record/format.js";
import { admit } from "../runtime/admission.js";
import type { Cluster } from "../runtime/executor.js";
import { readEvery } from "../solve/checkpoints.js";
import { computePeriod, type PeriodReport } from "../solve/period.js";
import { useRecord } from "../solve/record/approach.js";
import { type Audit, auditRecord } from "../solve/record/audit.js";
import { type OpenedRecord, requireRecordable } from "../solve/record/opened.js";
import { makeRecord } from "../solve/record/recorder.js";
import { theoremOf } from "../solve/record/search.js";
import type { Summary } from "../solve/record/survey.js";
import type { Run } from "../solve/run.js";
import { computeStats, type Stats } from "../solve/stats.js";
import { mayNeedAutomata } from "../solve/strategies/automaton.js";
import {
  type Count,
  ENGINES,
  type RunOptions,
  readChoice,
  readCount,
  readLastHeap,
  readOnNotice,
  startJob,
  startRun,
} from "./options.js";
import { readFolder } from "./record-option.js";

type SolverOptions = Omit<RunOptions, "misere" | "pass" | "block">;

export interface RecordingOptions extends SolverOptions {
  /** The folder. The same call resumes it, and a larger `to` extends it. Node only. */
  readonly record: string;
  /** The last heap. Without it, the run goes on until it has proved a period or is cancelled. */
  readonly to?: Count;
  /** How many heaps lie between two waypoints, once the run is well under way: a power of two. */
  readonly interval?: Count;
  /** Seconds between saves. */
  readonly every?: number;
  /** Other machines for a dense game, from `redisCluster` of `nimber/cluster`. */
  readonly cluster?: Cluster;
  /** Takes one line for a log, such as why the cluster is not used. */
  readonly onNotice?: (notice: string) => void;
}

/** The statistics of heaps 0 to `to`, and what else the record has. */
export interface Recorded extends Stats, Pick<Summary, "recordValues" | "rareHeaps"> {
  readonly period: PeriodReport;
  readonly record: {
    /** The last heap of the last segment. A record ends once its period is proved. */
    readonly computedTo: number;
    readonly segments: number;
    readonly bytes: number;
    /** The hash of the record's index, which covers every other byte. */
    readonly sha256: string;
  };
}

export interface AuditOptions extends SolverOptions {
  /** Audits only this many segments. The hashes and the summary are still checked whole. */
  readonly sample?: Count;
  /** Any text, which chooses the sample. A random one, unless it says otherwise. */
  readonly seed?: string | number;
  /** Other machines, from `redisCluster` of `nimber/cluster`. */
  readonly cluster?: Cluster;
}

const MOST_INTERVAL = 2 ** 40;

function readInterval(given: Count | undefined): number | undefined {
  const interval = given === undefined ? undefined : readCount(given, "--interval", LEAST_INTERVAL, MOST_INTERVAL);
  if (interval === undefined || isPowerOfTwo(interval)) return interval;
  throw badOption(`--interval must be a power of two, such as 2^20, not ${interval}`);
}

function readCluster(cluster: Cluster | undefined): Cluster | undefined {
  if (cluster === undefined || typeof cluster?.openExecutor === "function") return cluster;
  throw badOption("cluster must come from redisCluster of nimber/cluster");
}

async function describe(started: Run, opened: OpenedRecord, asked: number, began: number): Promise<Recorded> {
  const { index, address } = opened;
  const to = Math.min(asked, index.to);
  const job = started.job.with({ onProgress: undefined });
  const run = { ...started, job, record: useRecord({ ...started, job }, opened, false) };
  const { recordValues, rareHeaps, mask, parity } = index.summary as Summary;
  const computedTo = index.segments[index.segments.length - 1].to;
  const upTo = (heaps: NonNullable<typeof rareHeaps>): typeof heaps => heaps.filter(([heap]) => heap <= to);
  const stats = (await computeStats({ ...run, from: 0, to })) as Stats;
  // Past the segments a saltus makes new record values, and a period may repeat rare heaps.
  const rises = to > computedTo && index.period.proof?.saltus !== 0;
  const isSameSpace = mask === stats.mask && parity === stats.parity;
  const rare = rareHeaps && isSameSpace && upTo(rareHeaps);
  return {
    ...stats,
    ...(recordValues && !rises && { recordValues: upTo(recordValues) }),
    ...(rare && rare.length === stats.rareCount && { rareHeaps: rare }),
    period: await computePeriod({ ...run, to }, "value"),
    record: {
      computedTo,
      segments: index.segments.length,
      bytes: await RecordFolder.at(address.folder).bytesOf(allFilesOf(index)),
      sha256: index.sha256,
    },
    seconds: (performance.now() - began) / 1000,
  };
}

export async function run(game: string, options: RecordingOptions): Promise<Recorded> {
  const started = startRun(game, options);
  if (options?.record === undefined) throw badOption("--record is missing: name the folder that is to keep the run");
  const onNotice = readOnNotice(options.onNotice);
  const recording = {
    folder: readFolder(options.record),
    to: readLastHeap(options.to) ?? Number.POSITIVE_INFINITY,
    interval: readInterval(options.interval),
    everySeconds: readEvery(options.every),
    cluster: readCluster(options.cluster),
    onNotice,
  };
  await loadPlanner();
  requireRecordable(started);
  if (started.isOwnGame) {
    const cause = `an audit must run no one's code, so a record needs a game that is text; write ${started.game.name} as a rule`;
    throw new NimberError("UNSUPPORTED", cause);
  }
  if (!Number.isFinite(recording.to) && (!theoremOf(started.game) || mayNeedAutomata(started))) {
    throw badOption(`--to is missing, and a run of ${started.game.name} might never prove a period and end`);
  }
  const began = performance.now();
  return admit(started.job, () =>
    makeRecord(started, recording, (opened) => describe(started, opened, recording.to, began)),
  );
}

export async function audit(record: string, options: AuditOptions = {}): Promise<Audit> {
  const { sample, seed } = options;
  if (seed !== undefined && sample === undefined) throw badOption("--seed chooses a sample, and needs --sample K");
  const request = {
    folder: readFolder(record),
    engine: readChoice(options.engine ?? "auto", "--engine", ENGINES) === "reference" ? "reference" : "wasm",
    job: startJob(options),
    sample:
      sample === undefined
        ? undefined
        : { count: readCount(sample, "--sample", 1), seed: String(seed ?? crypto.randomUUID().slice(0, 8)) },
    cluster: readCluster(options.cluster),
  } as const;
  await loadPlanner();
  return admit(request.job, () => auditRecord(request));
}
