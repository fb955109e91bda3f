// Two workers and their coordinator on one run, against two processes that each do all of it.
import type { ChildProcess } from "node:child_process";
import { redisCluster } from "../../src/cluster/index.js";
import { openSplitting } from "../../src/engines/splitting/index.js";
import type { Stream, StreamRequest } from "../../src/engines/stream.js";
import type { SplittingShape } from "../../src/games/shapes/splitting.js";
import { parseGame } from "../../src/games/spec.js";
import { Job } from "../../src/runtime/job.js";
import { median } from "../timing.js";
import { ask, endChildren, startChildren, startWorkers, sum, type Usage } from "./processes.js";

export type Run = { readonly game: string; readonly to: number; readonly url?: string };
type Timed = { readonly seconds: number; readonly checksum: number };

export const openGame = (game: string, threads: number, request: Omit<StreamRequest, "job">): Promise<Stream> =>
  openSplitting(parseGame(game).shape as SplittingShape, { ...request, job: new Job({ threads }) });

export async function timeRun({ game, to, url }: Run): Promise<Timed> {
  const began = performance.now();
  // As the command would on two cores, a coordinator takes both for the first heaps, while the workers wait.
  const stream = await openGame(game, url ? 2 : 1, { to, cluster: url ? redisCluster(url) : undefined });
  let checksum = 0;
  for (let block = await stream.next(); block; block = await stream.next()) {
    for (const value of block) checksum = (Math.imul(checksum, 31) + value) | 0;
  }
  stream.close();
  return { seconds: (performance.now() - began) / 1000, checksum };
}

async function cpuSecondsOf(children: ChildProcess[]): Promise<string> {
  const usages = await Promise.all(children.map((child) => ask<Usage>(child, {})));
  return (sum(usages.map(({ cpuMicroseconds }) => cpuMicroseconds)) / 1e6).toFixed(1);
}

export async function pair(game: string, to: number, rounds: number): Promise<void> {
  const shares: number[] = [];
  for (let round = 0; round < rounds; round++) {
    const processes = await startChildren(2);
    const alone = await Promise.all(processes.map((child) => ask<Timed>(child, { run: { game, to } })));
    const [{ url, workers }, [coordinator]] = await Promise.all([startWorkers(2), startChildren(1)]);
    const shared = await ask<Timed>(coordinator, { run: { game, to, url } });
    const cpu = await Promise.all([processes.slice(0, 1), workers, [coordinator]].map(cpuSecondsOf));
    endChildren();
    if (alone.some(({ checksum }) => checksum !== shared.checksum)) throw new Error("the outputs differ");
    shares.push(1 / shared.seconds / sum(alone.map(({ seconds }) => 1 / seconds)));
    const times = alone.map(({ seconds }) => seconds.toFixed(1)).join(" and ");
    console.log(`${game} to ${to}: two processes take ${times} s, and two workers ${shared.seconds.toFixed(1)} s`);
    console.log(`  CPU time: one process ${cpu[0]} s, both workers ${cpu[1]} s, the coordinator ${cpu[2]} s`);
  }
  console.log(`two workers reach ${Math.round(100 * median(shares))}% of two processes`);
}
