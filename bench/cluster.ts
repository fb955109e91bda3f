// One dense game on many machines, all of them this one. It starts its own redis-server. docs/performance.md has the method.
//
//   npm run bench:cluster -- pair [--to 2^20] [--rounds 2]
//   npm run bench:cluster -- share [--to 2^21] [--workers 32] [--processes 2] [--table FILE.npy]
import type { ChildProcess } from "node:child_process";
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { readCount } from "../src/api/options.js";
import { redisCluster, runWorker } from "../src/cluster/index.js";
import { openSplitting } from "../src/engines/splitting/index.js";
import type { Stream, StreamRequest, Values } from "../src/engines/stream.js";
import { messageOf } from "../src/errors.js";
import type { SplittingShape } from "../src/games/shapes/splitting.js";
import { parseGame } from "../src/games/spec.js";
import { table } from "../src/index.js";
import { NPY_HEADER_BYTES } from "../src/io/formats/npy.js";
import type { Cluster } from "../src/runtime/executor.js";
import { Job } from "../src/runtime/job.js";
import { ask, endChildren, ownUsage, startChild, startRedis, sum, type Usage } from "./cluster-process.js";
import { median } from "./timing.js";

type Request = { readonly workFor?: string; readonly run?: Run };
type Run = { readonly game: string; readonly to: number; readonly url?: string };
type Timed = { readonly seconds: number; readonly checksum: number };

/**
 * Where in the table each stage of `share` begins. One thread learns the list of parts, and is timed. Then the workers
 * join, and V8 compiles the coordinator's code, before they are timed.
 */
const STAGES = { learning: 48 / 64, timedAlone: 50 / 64, joining: 52 / 64, timedWithWorkers: 58 / 64 } as const;

const open = (game: string, request: Omit<StreamRequest, "job">, forcedMethods?: string[]): Promise<Stream> =>
  openSplitting(parseGame(game).shape as SplittingShape, { ...request, job: new Job({ threads: 1, forcedMethods }) });

async function timeRun({ game, to, url }: Run): Promise<Timed> {
  const began = performance.now();
  const stream = await open(game, { to, cluster: url ? redisCluster(url) : undefined });
  let checksum = 0;
  for (let block = await stream.next(); block; block = await stream.next()) {
    for (const value of block) checksum = (Math.imul(checksum, 31) + value) | 0;
  }
  stream.close();
  return { seconds: (performance.now() - began) / 1000, checksum };
}

/** A child answers each request, and one that asks for nothing with its usage. */
function serve(send: (answer: object) => void): void {
  process.on("disconnect", () => process.exit());
  process.on("message", async ({ workFor, run }: Request) => {
    if (workFor) await new Promise((onNotice) => void runWorker(workFor, { threads: 1, onNotice }));
    send(run ? await timeRun(run) : ownUsage());
  });
  send({});
}

const startChildren = (count: number): Promise<ChildProcess[]> =>
  Promise.all(Array.from({ length: count }, () => startChild(process.argv[1])));

async function startWorkers(count: number): Promise<{ url: string; workers: ChildProcess[] }> {
  const [url, workers] = await Promise.all([startRedis(), startChildren(count)]);
  await Promise.all(workers.map((worker) => ask(worker, { workFor: url })));
  return { url, workers };
}

/** Two workers and their coordinator on one run, against two processes that each do all of it. */
async function pair(game: string, to: number, rounds: number): Promise<void> {
  const shares: number[] = [];
  for (let round = 0; round < rounds; round++) {
    const alone = await Promise.all((await startChildren(2)).map((child) => ask<Timed>(child, { run: { game, to } })));
    const [{ url }, [coordinator]] = await Promise.all([startWorkers(2), startChildren(1)]);
    const shared = await ask<Timed>(coordinator, { run: { game, to, url } });
    endChildren();
    if (alone.some(({ checksum }) => checksum !== shared.checksum)) throw new Error("the outputs differ");
    shares.push(1 / shared.seconds / sum(alone.map(({ seconds }) => 1 / seconds)));
    const times = alone.map(({ seconds }) => seconds.toFixed(1)).join(" and ");
    console.log(`${game} to ${to}: two processes take ${times} s, and two workers ${shared.seconds.toFixed(1)} s`);
  }
  console.log(`two workers reach ${Math.round(100 * median(shares))}% of two processes`);
}

/** Goes on to the heap `end` of `values`, and checks the stream against them. Gives each usage for one heap on the way. */
async function usagesUpTo(
  end: number,
  stream: Stream,
  values: Values,
  measure: () => Promise<Usage[]>,
): Promise<Usage[]> {
  const first = stream.position;
  const before = await measure();
  while (stream.position < end) {
    const from = stream.position;
    const block = (await stream.next()) as Values;
    for (let heap = from; heap < Math.min(stream.position, values.length); heap++) {
      if (block[heap - from] !== values[heap]) throw new Error(`the outputs differ at heap ${heap}`);
    }
  }
  return (await measure()).map((usage, index) => {
    const perHeap = (key: keyof Usage): number => (usage[key] - before[index][key]) / (stream.position - first);
    return { cpuMicroseconds: perHeap("cpuMicroseconds"), bytesIn: perHeap("bytesIn"), bytesOut: perHeap("bytesOut") };
  });
}

/** From the file that `nimber table GAME --to N --out FILE.npy` writes, or else computed. */
async function valuesOf(game: string, to: number, file: string | undefined): Promise<Values> {
  if (!file) return (await table(game, { to })).values;
  const values = new Uint32Array(new Uint8Array(readFileSync(file).subarray(NPY_HEADER_BYTES)).buffer);
  if (values.length <= to) throw new Error(`${file} ends before heap ${to}`);
  return values.subarray(0, to + 1);
}

/**
 * Claims that `threads` are busy, so that the coordinator plans for so many. It notes the lag of each batch: how far its
 * middle heap is from the values that it is drafted from.
 */
function plannedFor(threads: number, cluster: Cluster, lags: number[]): Cluster {
  return {
    async openExecutor() {
      const executor = await cluster.openExecutor();
      Object.defineProperty(executor, "busyThreads", { get: () => threads, set: () => {} });
      const run = executor.run.bind(executor);
      executor.run = (task, batch, signal) => {
        const { known, from, to } = batch as Record<string, number>;
        lags.push((from + to) / 2 - known);
        return run(task, batch, signal);
      };
      return executor;
    },
  };
}

/** The coordinator's share of the CPU time, with the lag and the batches for `threads`, which fewer processes work off. */
async function share(
  game: string,
  to: number,
  threads: number,
  processes: number,
  file: string | undefined,
): Promise<void> {
  const values = await valuesOf(game, to, file);
  const { url, workers } = await startWorkers(processes);
  const lags: number[] = [];
  const forcedMethods = ["drafts-local"];
  const heapAt = (stage: keyof typeof STAGES): number => Math.floor(STAGES[stage] * values.length);
  const resume = { position: heapAt("learning"), head: values.subarray(0, heapAt("learning")) };
  // It has no end in sight, so the workers are as far ahead at both ends of the stretch that is timed.
  const stream = await open(
    game,
    { to: 2 * to, cluster: plannedFor(threads, redisCluster(url), lags), resume },
    forcedMethods,
  );
  const measure = async (): Promise<Usage[]> => [
    ownUsage(),
    ...(await Promise.all(workers.map((worker) => ask<Usage>(worker, {})))),
  ];
  await usagesUpTo(heapAt("timedAlone"), stream, values, measure);
  const [alone] = await usagesUpTo(heapAt("joining"), stream, values, measure);
  forcedMethods.pop();
  await usagesUpTo(heapAt("timedWithWorkers"), stream, values, measure);
  lags.length = 0;
  const [coordinator, ...others] = await usagesUpTo(values.length, stream, values, measure);
  stream.close();
  endChildren();
  if (lags.length === 0) throw new Error("the workers had no part in these heaps");
  const total = (key: keyof Usage): number => sum(others.map((usage) => usage[key]));
  const describe = (who: string, cpu: number, bytesIn: number, bytesOut: number): void =>
    console.log(
      `  ${who}: ${cpu.toFixed(2)} us of CPU time, ${bytesIn.toFixed(1)} bytes in, ${bytesOut.toFixed(1)} out`,
    );
  console.log(
    `${game} just below ${to}, with the lag of ${threads} workers, ${Math.round(sum(lags) / lags.length)} heaps; for each heap:`,
  );
  describe("the coordinator", coordinator.cpuMicroseconds, coordinator.bytesIn, coordinator.bytesOut);
  describe(`${processes} workers together`, total("cpuMicroseconds"), total("bytesIn"), total("bytesOut"));
  const percentOf = (cpu: number): string => `${((100 * coordinator.cpuMicroseconds) / cpu).toFixed(2)}%`;
  console.log(`the coordinator's share is ${percentOf(coordinator.cpuMicroseconds + total("cpuMicroseconds"))}`);
  console.log(
    `one thread alone takes ${alone.cpuMicroseconds.toFixed(2)} us, of which the coordinator's time is ${percentOf(alone.cpuMicroseconds)}`,
  );
}

async function main(): Promise<void> {
  const text = { type: "string" } as const;
  const options = { game: text, to: text, rounds: text, workers: text, processes: text, table: text };
  const { values: flags, positionals } = parseArgs({ options, allowPositionals: true });
  const { game = "0.004" } = flags;
  const to = (usual: string): number => readCount(flags.to ?? usual, "--to", 1);
  if (positionals.join() === "pair") return pair(game, to("2^20"), readCount(flags.rounds ?? 2, "--rounds", 1));
  if (positionals.join() === "share")
    return share(
      game,
      to("2^21"),
      readCount(flags.workers ?? 32, "--workers", 1),
      readCount(flags.processes ?? 2, "--processes", 1),
      flags.table,
    );
  throw new Error("name one benchmark: pair or share");
}

if (process.send) serve((answer) => process.send?.(answer));
else {
  process.on("exit", endChildren);
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
  await main().catch((error) => {
    console.error(messageOf(error));
    process.exit(2);
  });
}
