// Stands in for more workers than this machine has cores: it answers each batch with the result that a real worker gave,
// after the time that that worker took. So a coordinator, and the server, can be timed at their full pace.
import { setTimeout as sleep } from "node:timers/promises";
import { type JobData, QUEUE, Server } from "../../src/cluster/server.js";
import type { DraftBatch, DraftResult } from "../../src/engines/splitting/remote/messages.js";

export interface Replay {
  readonly url: string;
  readonly threads: number;
  /** By `keyOfBatch`. */
  readonly results: Readonly<Record<string, DraftResult>>;
}

/** All that a result must agree with. */
export const keyOfBatch = ({ known, from, to, allowances }: DraftBatch): string =>
  [known, from, to, ...allowances].join();

export async function startReplay({ url, threads, results }: Replay): Promise<void> {
  const { bullmq, client } = await new Server(url).connect();
  const answer = async ({ data }: { data: JobData }): Promise<DraftResult> => {
    const result = results[keyOfBatch(data.batch as DraftBatch)];
    if (!result) throw new Error("the recorded run had no such batch");
    return sleep(result.milliseconds, result);
  };
  await new bullmq.Worker(QUEUE, answer, { ...client, concurrency: threads }).waitUntilReady();
}
