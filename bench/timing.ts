import { Bench } from "tinybench";
import type { Contender, Work } from "./works.js";

/** The argument of trial.ts, as JSON. Earlier releases read it too, so its fields keep their meanings. */
export interface TrialRequest {
  readonly work: Work;
  readonly contender: Contender;
  readonly answers: boolean;
}

export interface Trial {
  readonly seconds: number;
  /** Undefined where the contender prints nothing that can be compared. */
  readonly answer?: string;
  readonly count?: number;
  /** The part of `seconds` that helpers could have shared. */
  readonly sharedSeconds?: number;
  /** Resident memory at its highest, and before the job began. */
  readonly peakBytes?: number;
  readonly startBytes?: number;
}

const REPEAT_MS = 500;

export const median = (numbers: readonly number[]): number => {
  const sorted = numbers.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
};

/** The median of as many runs as fit in half a second; a whole job runs once. */
export async function timeRuns(work: Work, run: () => Promise<string>): Promise<Trial> {
  let answer: string | undefined;
  const bench = new Bench({ time: work.isWholeJob ? 0 : REPEAT_MS, iterations: 1, warmup: false, throws: true });
  const timed = async (): Promise<void> => {
    answer = await run();
  };
  const [{ result }] = await bench.add("run", timed, { async: true }).run();
  if (result.state !== "completed") throw new Error(`the run ended as ${result.state}`);
  return { seconds: result.latency.p50 / 1000, answer };
}
