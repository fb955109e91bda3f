import { createRequire } from "node:module";
import type { SingleBar } from "cli-progress";
import type { Progress } from "../runtime/job.js";
import { forecast, type Sample } from "./forecast.js";

type OnProgress = (progress: Progress) => void;

/** A run that is over sooner shows no bar, and never loads the library. */
const QUIET_MS = 200;
const REDRAW_MS = 100;
/** The rate is taken over about this long, since most games slow down as they go. */
const RATE_MS = 5000;

/** A run is first judged at this age, and again each time that its age has doubled. */
const FORECAST_MS = 4000;
const LONG_RUN_SECONDS = 3600;
/** A run with no known end, such as a search, says so at this age. */
const NO_END_MS = 60_000;

let bar: SingleBar | undefined;

export function describeAmount(amount: number): string {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(1, amount)) / 3));
  return `${Number((amount / 1000 ** power).toPrecision(3))}${["", "k", "M", "G", "T"][power]}`;
}

const describeDays = (days: number): string =>
  days < 1000 ? `${Math.round(days)} days` : `${describeAmount(days / 365)} years`;

export function describeSeconds(seconds: number): string {
  if (seconds < 100) return `${Math.ceil(seconds)} s`;
  if (seconds < 6000) return `${Math.round(seconds / 60)} min`;
  return seconds < 172_800 ? `${Math.round(seconds / 3600)} h` : describeDays(seconds / 86_400);
}

function startBar(hasEnd: boolean): SingleBar {
  const library: typeof import("cli-progress") = createRequire(import.meta.url)("cli-progress");
  const format = hasEnd ? "{bar} {percentage}%  {status}" : "{status}";
  const started = new library.SingleBar(
    { format, barsize: 24, clearOnComplete: true, linewrap: true },
    library.Presets.shades_classic,
  );
  started.start(1, 0, { status: "" });
  return started;
}

function noticeOfEnd(samples: readonly Sample[], total: number): string | undefined {
  const left = forecast(...(samples.slice(-3) as [Sample, Sample, Sample]), total);
  if (!left || left.seconds < LONG_RUN_SECONDS) return undefined;
  const [slowing, steady] = [left.seconds, left.secondsAtPresentRate].map(describeSeconds);
  const why =
    slowing === steady ? " at its present rate" : `, if it keeps slowing down (${steady} at its present rate)`;
  return `this run will take about ${slowing}${why}`;
}

function noticeOfNoEnd(ms: number): string | undefined {
  if (ms < NO_END_MS) return undefined;
  return `this run has taken ${describeSeconds(ms / 1000)}, and there is no telling how much work is left; it may take hours`;
}

/** Says once, on stderr, that a run will take hours, or may. */
function longRunNotice(): OnProgress {
  let samples: Sample[] = [];
  let sampleAt = 0;
  return ({ done, total }) => {
    const at = performance.now();
    if (at < sampleAt) return;
    // A count that falls belongs to another pass.
    if (done < (samples.at(-1)?.done ?? 0)) samples = [];
    samples.push({ at, done });
    sampleAt = at + Math.max(FORECAST_MS / 4, at - samples[0].at);
    if (samples.length < 4) return;
    const notice = Number.isFinite(total) ? noticeOfEnd(samples, total) : noticeOfNoEnd(at - samples[0].at);
    if (!notice) return;
    sampleAt = Number.POSITIVE_INFINITY;
    clearProgress();
    process.stderr.write(`nimber: note: ${notice}\n`);
  };
}

/** The notice of a long run, and on a terminal also a bar. */
export function showProgress(): OnProgress {
  const shown = process.stderr.isTTY ? [longRunNotice(), progressBar()] : [longRunNotice()];
  return (progress) => {
    for (const show of shown) show(progress);
  };
}

/** A bar with the rate and the time left, on stderr. */
function progressBar(): OnProgress {
  let drawAt = performance.now() + QUIET_MS;
  let samples: Sample[] = [];
  return ({ done, total }) => {
    const now = performance.now();
    if (done < (samples.at(-1)?.done ?? 0)) samples = [];
    if (samples.length === 0) samples.push({ at: now, done });
    if (now < drawAt) return;
    drawAt = now + REDRAW_MS;
    samples.push({ at: now, done });
    while (samples.length > 2 && samples[1].at < now - RATE_MS) samples.shift();
    const rate = (1000 * (done - samples[0].done)) / Math.max(1, now - samples[0].at);
    const hasEnd = Number.isFinite(total);
    const left = hasEnd && rate > 0 ? `  ${describeSeconds((total - done) / rate)} left` : "";
    bar ??= startBar(hasEnd);
    bar.update(hasEnd ? done / total : 0, { status: `${describeAmount(done)}  ${describeAmount(rate)}/s${left}` });
  };
}

export function clearProgress(): void {
  bar?.stop();
  bar = undefined;
}
