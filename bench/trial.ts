// One contender on one work, in a process of its own, so that its peak memory is its own and no other warms it up.
import { JOBS } from "./jobs.js";
import { type Trial, type TrialRequest, timeRuns } from "./timing.js";

const { work, contender, answers }: TrialRequest = JSON.parse(process.argv[2]);
const job = await JOBS[work.task](work, contender);
const startBytes = process.memoryUsage.rss();
const timed = await timeRuns(work, job.run);
const peakBytes = ["start", "serve"].includes(work.task) ? undefined : 1024 * process.resourceUsage().maxRSS;
const answer = job.answer ? (answers ? await job.answer() : undefined) : timed.answer;
const trial: Trial = {
  ...timed,
  answer,
  count: job.count,
  sharedSeconds: job.sharedSeconds?.(),
  peakBytes,
  startBytes,
};
process.stdout.write(JSON.stringify(trial), () => process.exit());
