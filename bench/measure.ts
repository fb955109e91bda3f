// Runs the works of the chosen suites, each contender in turn, and sums up their times.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { availableParallelism, cpus, totalmem } from "node:os";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { readChoice } from "../src/api/options.js";
import { badOption } from "../src/errors.js";
import { type KindResult, sumUpKinds } from "./kinds.js";
import { Baselines, peerTrial } from "./native.js";
import { median, type Trial, type TrialRequest } from "./timing.js";
import { type Contender, DEFAULT_SUITES, SUITES, titleOf, type Work } from "./works.js";

export interface BenchSettings {
  readonly suites: readonly string[];
  /** Keeps the works whose title holds this text. */
  readonly only?: string;
  readonly rounds: number;
  /** In place of each work's own size. */
  readonly to?: number;
  readonly peer?: string;
  /** The folder of an earlier release, checked out and built. */
  readonly release?: string;
  readonly signal: AbortSignal;
  onWork(result: WorkResult): void;
}

export interface Timing {
  readonly contender: Contender;
  readonly seconds: number;
  /** The slowest round less the fastest, over the median. */
  readonly spread: number;
  /** How many times faster than the first contender, or than the faster of the baseline and the peer. */
  readonly ratio: number;
  readonly perSecond?: number;
  readonly peakBytes?: number;
  /** How far the job raised resident memory. */
  readonly addedBytes?: number;
  /** False where it printed nothing to compare. */
  readonly isChecked: boolean;
}

export interface WorkResult {
  readonly title: string;
  readonly kind?: string;
  readonly agree: boolean;
  readonly target?: number;
  /** The contender that the target is set against, if it could not run. */
  readonly missing?: Contender;
  readonly timings: readonly Timing[];
  /** The gain of two threads over that of two independent processes. */
  readonly threadShare?: number;
  /** The share of the time that no other thread can help with. */
  readonly serialShare?: number;
  readonly mostSeconds?: number;
  /** The time of one thread as a multiple of its time on another work, and the most that it should be. */
  readonly cost?: { readonly against: string; readonly times: number; readonly most: number };
}

export interface BenchResult {
  readonly hardware: { cpu: string; cores: number; memoryBytes: number; node: string };
  readonly rounds: number;
  readonly works: readonly WorkResult[];
  /** For each kind of work that had a rival, and then for all together. */
  readonly kinds: readonly KindResult[];
}

const OWN_TRIAL = fileURLToPath(new URL("./bench-trial.js", import.meta.url));
const trialProgramIn = (release: string): string => resolve(release, "dist/node/bench-trial.js");

async function trialBy(program: string, request: TrialRequest, signal: AbortSignal): Promise<Trial> {
  const args = [program, JSON.stringify(request)];
  return JSON.parse((await promisify(execFile)(process.execPath, args, { signal })).stdout);
}

const ownTrial = (work: Work, contender: Contender, answers: boolean, signal: AbortSignal): Promise<Trial> =>
  trialBy(OWN_TRIAL, { work, contender, answers }, signal);

/** Two jobs at once: the time of one is half that of the pair. */
async function pairTrial(work: Work, signal: AbortSignal): Promise<Trial> {
  const [a, b] = await Promise.all([0, 1].map(() => ownTrial(work, "one thread", false, signal)));
  return { seconds: (a.seconds + b.seconds) / 4, answer: a.answer, count: a.count };
}

function otherWorkOf({ against, ...work }: Work): Work {
  if (!against) return work;
  const label = against.game === work.game ? work.label : undefined;
  return { ...work, game: against.game, label, to: Math.floor(work.to / against.divisor) };
}

function summarise(work: Work, trials: ReadonlyMap<Contender, readonly Trial[]>): WorkResult {
  const secondsOf = (contender: Contender): number =>
    median((trials.get(contender) ?? []).map(({ seconds }) => seconds));
  const [first] = [...trials.keys()].filter((contender) => contender !== "other work");
  const [rival] = work.contenders;
  const standard = Math.min(secondsOf(first), trials.has("peer") ? secondsOf("peer") : Number.POSITIVE_INFINITY);
  const rivals = [...trials].filter(([contender]) => contender !== "other work");
  const timings = rivals.map(([contender, runs]): Timing => {
    const [seconds, times, [{ count, peakBytes, startBytes = 0 }]] = [
      secondsOf(contender),
      runs.map((run) => run.seconds),
      runs,
    ];
    return {
      contender,
      seconds,
      spread: (Math.max(...times) - Math.min(...times)) / seconds,
      ratio: standard / seconds,
      perSecond: count && count / seconds,
      peakBytes,
      addedBytes: peakBytes && Math.max(0, peakBytes - startBytes),
      isChecked: contender !== "peer" || runs[0].answer !== undefined,
    };
  });
  const serialShares = (trials.get("one thread") ?? []).flatMap(({ seconds, sharedSeconds }) =>
    sharedSeconds === undefined ? [] : 1 - sharedSeconds / seconds,
  );
  const answers = new Set(rivals.flatMap(([, runs]) => runs.flatMap(({ answer }) => answer ?? [])));
  return {
    title: titleOf(work),
    kind: work.kind,
    agree: answers.size === 1,
    target: first === rival ? work.target : undefined,
    missing: first !== rival && work.target ? rival : undefined,
    timings,
    threadShare: trials.has("two processes") ? secondsOf("two processes") / secondsOf("two threads") : undefined,
    serialShare: serialShares.length > 0 ? median(serialShares) : undefined,
    mostSeconds: work.mostSeconds,
    cost: work.against && {
      against: titleOf(otherWorkOf(work)),
      times: secondsOf("one thread") / secondsOf("other work"),
      most: work.against.mostCost,
    },
  };
}

/** The contenders take turns, round after round, so that a slow spell of the machine falls on all of them. */
async function measure(work: Work, settings: BenchSettings, baselines: Baselines): Promise<WorkResult> {
  const { rounds, peer, release, signal } = settings;
  const trials = new Map<Contender, Trial[]>();
  const trialOf = (contender: Contender, round: number): Promise<Trial | undefined> | undefined => {
    if (contender === "baseline") return baselines.trial(work);
    if (contender === "peer") return peer === undefined ? undefined : peerTrial(peer, work);
    if (contender === "release") {
      const request = { work, contender: "one thread", answers: true } as const;
      return release === undefined ? undefined : trialBy(trialProgramIn(release), request, signal);
    }
    if (contender === "other work") return ownTrial(otherWorkOf(work), "one thread", false, signal);
    if (contender === "first call") return ownTrial({ ...work, isWholeJob: true }, "one thread", false, signal);
    return contender === "two processes" ? pairTrial(work, signal) : ownTrial(work, contender, round === 0, signal);
  };
  for (let round = 0; round < rounds; round++) {
    for (const contender of work.contenders) {
      const trial = await trialOf(contender, round);
      if (trial) trials.set(contender, [...(trials.get(contender) ?? []), trial]);
    }
  }
  return summarise(work, trials);
}

export async function bench(settings: BenchSettings): Promise<BenchResult> {
  const { suites, only = "", to, rounds, release } = settings;
  if (release !== undefined && !existsSync(trialProgramIn(release))) {
    throw badOption(`--release needs a checkout in which "npm ci" has run, but there is no ${trialProgramIn(release)}`);
  }
  const chosen = (suites.length > 0 ? suites : DEFAULT_SUITES)
    .flatMap((suite) => SUITES[readChoice(suite, "a suite", Object.keys(SUITES))]())
    .filter((work) => titleOf(work).includes(only))
    .map((work) => ({ ...work, to: to ?? work.to }));
  if (chosen.length === 0) throw badOption(`no work of these suites has ${JSON.stringify(only)} in its title`);
  const baselines = new Baselines();
  const works: WorkResult[] = [];
  try {
    for (const work of chosen) {
      works.push(await measure(work, settings, baselines));
      settings.onWork(works[works.length - 1]);
    }
  } finally {
    await baselines.close();
  }
  const hardware = {
    cpu: cpus()[0]?.model ?? "unknown",
    cores: availableParallelism(),
    memoryBytes: totalmem(),
    node: process.version,
  };
  return { hardware, rounds, works, kinds: sumUpKinds(works) };
}
