// One dense game on many machines, all of them this one. It starts its own redis-server. docs/performance.md has the method.
//
//   npm run bench:cluster -- pair [--to 2^20] [--rounds 2]
//   npm run bench:cluster -- share [--to 2^21] [--workers 32] [--checkpoint FILE]
import type { ChildProcess } from "node:child_process";
import { parseArgs } from "node:util";
import { readCount } from "../src/api/options.js";
import { redisCluster, runWorker } from "../src/cluster/index.js";
import { openSplitting } from "../src/engines/splitting/index.js";
import type { Stream, StreamRequest, Values } from "../src/engines/stream.js";
import { messageOf } from "../src/errors.js";
import type { SplittingShape } from "../src/games/shapes/splitting.js";
import { parseGame } from "../src/games/spec.js";
import { table } from "../src/index.js";
import type { Cluster } from "../src/runtime/executor.js";
import { Job } from "../src/runtime/job.js";
import { ask, endChildren, ownUsage, startChild, startRedis, sum, type Usage } from "./cluster-process.js";
import { median } from "./timing.js";

type Request = { readonly workFor?: string; readonly run?: Run };
type Run = { readonly game: string; readonly to: number; readonly url?: string };
type Timed = { readonly seconds: number; readonly checksum: number };

/** The share of the table that is timed. As many heaps again come first, in which the list of parts is learned. */
const TIMED_SHARE = 1 / 16;

const open = (game: string, request: Omit<StreamRequest, "job">): Promise<Stream> =>
  openSplitting(parseGame(game).shape as SplittingShape, { ...request, job: new Job({ threads: 1 }) });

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

/** Resumes shortly before the end of `values`, checks what follows, and gives each usage for one of the last heaps. */
async function usageForHeap(
  game: string,
  values: Values,
  measure: () => Promise<Usage[]>,
  cluster?: Cluster,
): Promise<Usage[]> {
  const timed = Math.floor(values.length * TIMED_SHARE);
  const position = values.length - 2 * timed;
  // It has no end in sight, so the workers are as far ahead at both ends of the stretch.
  const stream = await open(game, {
    to: 2 * values.length,
    cluster,
    resume: { position, head: values.subarray(0, position) },
  });
  const advanceTo = async (end: number): Promise<{ heap: number; usages: Usage[] }> => {
    while (stream.position < end) {
      const from = stream.position;
      const block = (await stream.next()) as Values;
      for (let heap = from; heap < Math.min(stream.position, values.length); heap++) {
        if (block[heap - from] !== values[heap]) throw new Error(`the outputs differ at heap ${heap}`);
      }
    }
    return { heap: stream.position, usages: await measure() };
  };
  const [first, last] = [await advanceTo(position + timed), await advanceTo(values.length)];
  stream.close();
  return last.usages.map((usage, index) => {
    const perHeap = (key: keyof Usage): number => (usage[key] - first.usages[index][key]) / (last.heap - first.heap);
    return { cpuMicroseconds: perHeap("cpuMicroseconds"), bytesIn: perHeap("bytesIn"), bytesOut: perHeap("bytesOut") };
  });
}

/** Also notes the lag of each batch: how far its middle heap is from the values that it is drafted from. */
function notingLags(cluster: Cluster, lags: number[]): Cluster {
  return {
    async openExecutor() {
      const executor = await cluster.openExecutor();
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

/** The coordinator's share of the CPU time, with real workers that share this machine's cores. */
async function share(game: string, to: number, count: number, checkpoint: string | undefined): Promise<void> {
  const { values } = await table(game, { to, checkpoint });
  const { url, workers } = await startWorkers(count);
  const lags: number[] = [];
  let timedLags: number[] = [];
  const measure = async (): Promise<Usage[]> => {
    timedLags = lags.splice(0);
    return [ownUsage(), ...(await Promise.all(workers.map((worker) => ask<Usage>(worker, {}))))];
  };
  const [coordinator, ...others] = await usageForHeap(game, values, measure, notingLags(redisCluster(url), lags));
  endChildren();
  if (timedLags.length === 0) throw new Error("the workers had no part in these heaps");
  const total = (key: keyof Usage): number => sum(others.map((usage) => usage[key]));
  const describe = (who: string, cpu: number, bytesIn: number, bytesOut: number): void =>
    console.log(
      `  ${who}: ${cpu.toFixed(2)} us of CPU time, ${bytesIn.toFixed(1)} bytes in, ${bytesOut.toFixed(1)} out`,
    );
  console.log(
    `${game} just below ${to}, with a lag of ${Math.round(sum(timedLags) / timedLags.length)} heaps; for each heap:`,
  );
  describe("the coordinator", coordinator.cpuMicroseconds, coordinator.bytesIn, coordinator.bytesOut);
  describe(`${count} workers together`, total("cpuMicroseconds"), total("bytesIn"), total("bytesOut"));
  const percentOf = (cpu: number): string => `${((100 * coordinator.cpuMicroseconds) / cpu).toFixed(2)}%`;
  console.log(`the coordinator's share is ${percentOf(coordinator.cpuMicroseconds + total("cpuMicroseconds"))}`);
  const [alone] = await usageForHeap(game, values, async () => [ownUsage()]);
  console.log(
    `one thread alone takes ${alone.cpuMicroseconds.toFixed(2)} us, of which the coordinator's time is ${percentOf(alone.cpuMicroseconds)}`,
  );
}

async function main(): Promise<void> {
  const text = { type: "string" } as const;
  const options = { game: text, to: text, rounds: text, workers: text, checkpoint: text };
  const { values: flags, positionals } = parseArgs({ options, allowPositionals: true });
  const { game = "0.004", checkpoint } = flags;
  const to = (usual: string): number => readCount(flags.to ?? usual, "--to", 1);
  if (positionals.join() === "pair") return pair(game, to("2^20"), readCount(flags.rounds ?? 2, "--rounds", 1));
  if (positionals.join() === "share")
    return share(game, to("2^21"), readCount(flags.workers ?? 32, "--workers", 1), checkpoint);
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
