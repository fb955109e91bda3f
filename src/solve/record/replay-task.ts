// Shards the reading of a range over the pool, by waypoints.
import type { Stretch, Values } from "../../engines/stream.js";
import { runOnWorker, type Task } from "../../runtime/executor.js";
import { Job } from "../../runtime/job.js";
import type { Engine } from "../run.js";
import { type Address, openAddress, readerOf } from "./opened.js";
import { BLOCK, type RecordReader } from "./reader.js";

interface Replay {
  readonly address: Address;
  readonly engine: Engine;
  readonly memory: number;
  readonly from: number;
  readonly to: number;
}

export const replayTask: Task<Replay, { values: Values }> = {
  name: "replay",
  readBatch() {
    throw new Error("a replay is for the threads of one machine");
  },
  async run({ address, engine, memory, from, to }, signal) {
    const record = readerOf(openAddress(address), engine, new Job({ threads: 1, memory, signal }));
    return { values: await record.read(from, to + 1) };
  },
};

/** A replayed segment is held whole until its turn: at 2 bytes a heap, once by its worker and once here. */
const BYTES_PER_HEAP = 4;

/**
 * `record.stretches`, on all threads. The calling thread replays one segment while workers replay the next ones. Where a
 * worker fails, the calling thread replays its segment, and so meets the same fault itself.
 */
export async function* shardedStretches(
  record: RecordReader,
  address: Address,
  from: number,
  to: number,
): AsyncGenerator<Stretch, void> {
  const { engine, job } = record.run;
  const parts = record.segments.slice(record.placeOf(from), record.placeOf(to) + 1).map((segment) => ({
    from: Math.max(from, segment.from),
    to: Math.min(to, segment.to),
    isStored: !!segment.values,
  }));
  const replayed = parts.filter(({ isStored }) => !isStored);
  const longest = replayed.reduce((most, part) => Math.max(most, part.to + 1 - part.from), 0);
  const workers = Math.min(job.threads - 1, Math.floor(job.memory / 2 / (BYTES_PER_HEAP * longest)));
  if (replayed.length < 2 || workers < 1) return yield* record.stretches(from, to);

  const memory = job.memory / 2 / (workers + 1) + 2 * longest;
  const alone = record.with({ ...record.run, job: job.with({ threads: 1, memory: job.memory / 2 }) });
  const stop = new AbortController();
  const ahead = new Map<object, Promise<{ values: Values } | undefined>>();
  try {
    for (const part of parts) {
      const waiting = ahead.get(part);
      ahead.delete(part);
      if (!waiting && !part.isStored) {
        const next = replayed.indexOf(part) + 1;
        for (const other of replayed.slice(next, next + workers)) {
          const batch = { address, engine, memory, from: other.from, to: other.to };
          ahead.set(
            other,
            runOnWorker(replayTask, batch, stop.signal).catch(() => undefined),
          );
        }
      }
      await job.waitFor(waiting);
      const values = (await waiting)?.values;
      if (!values) yield* alone.stretches(part.from, part.to);
      for (let at = 0; values && at < values.length; at += BLOCK) {
        if (job.shouldYield) await job.yield();
        yield { from: part.from + at, values: values.subarray(at, at + BLOCK) };
      }
    }
  } finally {
    stop.abort();
  }
}
