// Each task as a function whose answer is text that any contender can print.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { startRangeRun } from "../src/api/options.js";
import { openSplitting } from "../src/engines/splitting/index.js";
import type { SplittingShape } from "../src/games/shapes/splitting.js";
import { parseGame } from "../src/games/spec.js";
import { period, prepare, type RunOptions, stats, value, writeSweep, writeTable } from "../src/index.js";
import { Job as SolverJob } from "../src/runtime/job.js";
import { openCold } from "../src/solve/cold.js";
import { auditJob } from "./audit.js";
import { plainValue } from "./plain/chomp.js";
import { plainSweep } from "./plain/sweep.js";
import { serveJob } from "./serve.js";
import { type Contender, MANY_THREADS, type Task, type Work } from "./works.js";

export interface Job {
  run(): Promise<string>;
  /** Finds the answer apart from the timed run, where reading it would cost as much as making it. */
  answer?(): Promise<string>;
  /** How many values, lines or lookups a run handles, where a rate means something. */
  readonly count?: number;
  /** The time of the last run that helpers could have shared. */
  sharedSeconds?(): number;
}

const CHOMP_ROWS = 10;
const LOOKUPS = 1e7;

function optionsOf(contender: Contender): RunOptions {
  if (contender === "reference") return { engine: "reference", threads: 1 };
  return { engine: "wasm", threads: contender === "all threads" ? undefined : contender === "two threads" ? 2 : 1 };
}

/** With one running total, each addition would wait for the last, and the sum take as long as some searches. */
function sumOf(batch: Float64Array): number {
  const { length } = batch;
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  let at = 0;
  for (; at < length - 3; at += 4) {
    a += batch[at];
    b += batch[at + 1];
    c += batch[at + 2];
    d += batch[at + 3];
  }
  for (; at < length; at++) a += batch[at];
  return a + b + c + d;
}

async function coldSummary({ game, to, variant }: Work, options: RunOptions): Promise<string> {
  let count = 0;
  let sum = 0n;
  for await (const batch of openCold(startRangeRun(game, { ...options, ...variant, to })).batches) {
    count += batch.length;
    sum += BigInt(sumOf(batch));
  }
  return `${count} ${sum}`;
}

function sweepJob({ game, to }: Work, contender: Contender): Job {
  const count = (to * (to - 1) * (to - 2)) / 6;
  if (contender === "plain") return { count, run: async () => Object.values(plainSweep(to)).join(" ") };
  const options = { ...optionsOf(contender), for: [`a=1..${to}`, `b=a+1..${to}`, `c=b+1..${to}`], to: 1e9 };
  async function answer(): Promise<string> {
    const totals = [0, 0, 0];
    const out = (chunk: Uint8Array): void => {
      for (const [, length, start] of Buffer.from(chunk)
        .toString()
        .matchAll(/,true,(\d+),(\d+),/g)) {
        for (const [index, amount] of [1, Number(length), Number(start)].entries()) totals[index] += amount;
      }
    };
    await writeSweep(game, { ...options, threads: undefined, out });
    return totals.join(" ");
  }
  return { count, answer, run: async () => String((await writeSweep(game, { ...options, out() {} })).games) };
}

async function lookupJob({ game, to }: Work): Promise<Job> {
  const solver = await prepare(game, { to });
  const heaps = new Uint32Array(LOOKUPS).map((_, index) => (Math.imul(index, 0x9e3779b1) >>> 0) % to);
  async function run(): Promise<string> {
    let sum = 0;
    for (let index = 0; index < LOOKUPS; index++) sum += solver.value(heaps[index]);
    return String(sum);
  }
  return { run, count: LOOKUPS };
}

function startJob({ game, to }: Work, contender: Contender): Job {
  const command = [fileURLToPath(new URL("./cli.js", import.meta.url)), "value", game, String(to)];
  const run = async (): Promise<string> =>
    `exit ${spawnSync(process.execPath, contender === "empty node" ? ["-e", ""] : command).status}`;
  return { run };
}

function serialJob({ game, to }: Work): Job {
  let sharedMs = 0;
  async function run(): Promise<string> {
    const onSharedWork = (ms: number): void => {
      sharedMs += ms;
    };
    const job = new SolverJob({ threads: MANY_THREADS, onSharedWork });
    const stream = await openSplitting(parseGame(game).shape as SplittingShape, { to, job });
    let last: number | undefined;
    for (let block = await stream.next(); block; block = await stream.next()) last = block.at(-1);
    stream.close();
    return String(last);
  }
  return { run, sharedSeconds: () => sharedMs / 1000 };
}

export const JOBS: Record<Task, (work: Work, contender: Contender) => Job | Promise<Job>> = {
  stats: ({ game, to }, contender) => ({
    count: (to + 1) ** Number(parseGame(game).tableHeaps ?? parseGame(game).heaps ?? 1),
    run: async () => String((await stats(game, { ...optionsOf(contender), to })).checksum),
  }),
  cold: (work, contender) => ({ run: () => coldSummary(work, optionsOf(contender)) }),
  period: ({ game, to }, contender) => ({
    async run() {
      const result = await period(game, { ...optionsOf(contender), to });
      return result.proved ? `${result.period} ${result.preperiod}` : "";
    },
  }),
  value: ({ game, to }, contender) => ({
    async run() {
      const rows = new Array(CHOMP_ROWS).fill(to);
      if (contender === "plain") return String(plainValue(parseGame(game), rows));
      return String((await value(game, rows, optionsOf(contender))).value);
    },
  }),
  write: ({ game, to, format }) => ({
    count: to + 1,
    run: async () => (await writeTable(game, { to, format, out() {} })).method,
  }),
  sweep: sweepJob,
  lookups: lookupJob,
  start: startJob,
  serial: serialJob,
  serve: serveJob,
  audit: (work, contender) => auditJob(work, optionsOf(contender)),
};
