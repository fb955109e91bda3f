import { NimberError } from "../../errors.js";
import type { Job } from "../../runtime/job.js";

/** Gives `work` a job that is cancelled after some seconds, and turns that cancellation into a LIMIT. */
export async function withDeadline<Result>(
  job: Job,
  seconds: number,
  work: (job: Job) => Promise<Result>,
  advice: string = "",
): Promise<Result> {
  if (!Number.isFinite(seconds)) return work(job);
  job.throwIfCancelled();
  const controller = new AbortController();
  const stop = (): void => controller.abort();
  const timer = setTimeout(stop, 1000 * seconds);
  job.settings.signal?.addEventListener("abort", stop);
  try {
    return await work(job.with({ signal: controller.signal }));
  } catch (error) {
    job.throwIfCancelled();
    throw controller.signal.aborted
      ? new NimberError("LIMIT", `the search stopped after ${seconds} s${advice}`)
      : error;
  } finally {
    clearTimeout(timer);
    job.settings.signal?.removeEventListener("abort", stop);
  }
}
