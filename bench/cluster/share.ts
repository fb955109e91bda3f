// The coordinator's share of the CPU time, and the bytes for each heap, with the lag and the batches of many workers.
// Two real workers work those batches off, and are timed. Their results are then replayed at the pace of the many.
import type { ChildProcess } from "node:child_process";
import { redisCluster } from "../../src/cluster/index.js";
import type { DraftBatch, DraftResult } from "../../src/engines/splitting/remote/messages.js";
import type { Values } from "../../src/engines/stream.js";
import type { Cluster } from "../../src/runtime/executor.js";
import { median } from "../timing.js";
import { openGame, valuesOf } from "./game.js";
import { ask, endChildren, ownUsage, startChildren, startRedis, startWorkers, sum, type Usage } from "./processes.js";
import { keyOfBatch } from "./replay.js";

/** The run resumes at this share of the table, learns its list of parts, and is timed from the second share on. */
const STAGES = { resumed: 3 / 4, timed: 7 / 8 } as const;
const REAL_WORKERS = 2;
/** The first replay is not timed. A real run has had thousands of jobs by then, and V8 has compiled their code. */
const REPLAYS = 6;

interface Setting {
  readonly game: string;
  readonly values: Values;
  readonly threads: number;
}

/** Each for one heap. */
interface Measured {
  readonly usages: readonly Usage[];
  readonly wallMicroseconds: number;
}

type Answered = { readonly batch: DraftBatch; readonly result: DraftResult };

/** Claims that `threads` are busy, so that the coordinator plans for so many. */
function plannedFor(threads: number, url: string, onResult?: (answered: Answered) => void): Cluster {
  return {
    async openExecutor() {
      const executor = await redisCluster(url).openExecutor();
      Object.defineProperty(executor, "busyThreads", { get: () => threads, set: () => {} });
      const run = executor.run.bind(executor);
      executor.run = async (task, batch, signal) => {
        const result = await run(task, batch, signal);
        onResult?.({ batch, result } as unknown as Answered);
        return result;
      };
      return executor;
    },
  };
}

/** Checks every value. The usages are those of this process, and then of each worker. */
async function timeStretch(
  { game, values }: Setting,
  cluster: Cluster,
  workers: ChildProcess[] = [],
): Promise<Measured> {
  const position = Math.floor(STAGES.resumed * values.length);
  // It has no end in sight, so the workers are as far ahead at both ends of the stretch that is timed.
  const stream = await openGame(
    game,
    { threads: 1 },
    {
      to: 2 * values.length,
      cluster,
      resume: { position, head: values.subarray(0, position) },
    },
  );
  const advanceTo = async (end: number): Promise<{ heap: number; ms: number; usages: Usage[] }> => {
    while (stream.position < end) {
      const from = stream.position;
      const block = (await stream.next()) as Values;
      const count = Math.min(block.length, values.length - from);
      for (let at = 0; at < count; at++) {
        if (block[at] !== values[from + at]) throw new Error(`the outputs differ at heap ${from + at}`);
      }
    }
    const usages = [ownUsage(), ...(await Promise.all(workers.map((worker) => ask<Usage>(worker, {}))))];
    return { heap: stream.position, ms: performance.now(), usages };
  };
  const [first, last] = [await advanceTo(STAGES.timed * values.length), await advanceTo(values.length)];
  stream.close();
  const heaps = last.heap - first.heap;
  const usages = last.usages.map((usage, index) => {
    const perHeap = (key: keyof Usage): number => (usage[key] - first.usages[index][key]) / heaps;
    return { cpuMicroseconds: perHeap("cpuMicroseconds"), bytesIn: perHeap("bytesIn"), bytesOut: perHeap("bytesOut") };
  });
  return { usages, wallMicroseconds: (1000 * (last.ms - first.ms)) / heaps };
}

async function replay(setting: Setting, answers: readonly Answered[]): Promise<Measured[]> {
  const { threads } = setting;
  const [url, [child]] = await Promise.all([startRedis(), startChildren(1)]);
  const results = Object.fromEntries(answers.map(({ batch, result }) => [keyOfBatch(batch), result]));
  await ask(child, { replay: { url, threads, results } });
  const replays: Measured[] = [];
  while (replays.length < REPLAYS) replays.push(await timeStretch(setting, plannedFor(threads, url)));
  endChildren();
  return replays.slice(1);
}

export async function share(game: string, to: number, threads: number, file: string | undefined): Promise<void> {
  const setting = { game, values: await valuesOf(game, to, file), threads };
  const { url, workers } = await startWorkers(REAL_WORKERS);
  const answers: Answered[] = [];
  const real = await timeStretch(
    setting,
    plannedFor(threads, url, (answered) => answers.push(answered)),
    workers,
  );
  endChildren();
  const timed = answers.filter(({ batch }) => batch.from >= STAGES.timed * to);
  if (timed.length === 0) throw new Error("the workers had no part in these heaps");
  const replays = await replay(setting, answers);

  const [coordinator, ...others] = real.usages;
  const ofWorkers = (key: keyof Usage): number => sum(others.map((usage) => usage[key]));
  const shareOf = (cpu: number): string =>
    `${cpu.toFixed(2)} us, ${((100 * cpu) / (cpu + ofWorkers("cpuMicroseconds"))).toFixed(2)}% of all`;
  const lag = sum(timed.map(({ batch }) => (batch.from + batch.to) / 2 - batch.known)) / timed.length;
  const draftMicroseconds =
    (1000 * sum(timed.map(({ result }) => result.milliseconds))) / sum(timed.map(({ batch }) => batch.to - batch.from));
  const busy = draftMicroseconds / median(replays.map(({ wallMicroseconds }) => wallMicroseconds));
  const lines = [
    `${game} just below ${to}, with the lag of ${threads} workers, ${Math.round(lag)} heaps. For each heap:`,
    `the workers' CPU time: ${ofWorkers("cpuMicroseconds").toFixed(1)} us`,
    `the coordinator's, at the pace of ${threads}: ${shareOf(median(replays.map(({ usages }) => usages[0].cpuMicroseconds)))}; it keeps ${busy.toFixed(1)} busy`,
    `the coordinator's, at the pace of ${REAL_WORKERS}: ${shareOf(coordinator.cpuMicroseconds)}`,
    `the coordinator receives ${coordinator.bytesIn.toFixed(1)} bytes and sends ${coordinator.bytesOut.toFixed(1)}`,
    `each worker receives ${(ofWorkers("bytesIn") / REAL_WORKERS).toFixed(1)} bytes, and together they send ${ofWorkers("bytesOut").toFixed(1)}`,
  ];
  console.log(lines.join("\n  "));
}
