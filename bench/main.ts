// The entry dist/node/bench.js, which `nimber bench` starts with its arguments. It prints what measure.ts finds.
import { readCount } from "../src/api/options.js";
import type { BenchFlags } from "../src/cli/bench.js";
import { EXIT, interruptSignal } from "../src/cli/exit.js";
import { columns, formatFlag, report, writeStdout } from "../src/cli/output.js";
import { describeAmount } from "../src/cli/progress.js";
import { describeBytes } from "../src/errors.js";
import { type BenchResult, bench, type Timing, type WorkResult } from "./measure.js";
import { MANY_THREADS } from "./works.js";

const percent = (share: number): string => `${Math.round(100 * share)}%`;
const rounded = (number: number): number => Number(number.toPrecision(3));

function timingCells({
  contender,
  seconds,
  spread,
  ratio,
  perSecond,
  peakBytes,
  addedBytes = 0,
  isChecked,
}: Timing): string[] {
  return [
    `  ${contender}${isChecked ? "" : " (output not checked)"}`,
    `${rounded(seconds)} s`,
    `spread ${percent(spread)}`,
    `${rounded(ratio)}x`,
    perSecond ? `${describeAmount(perSecond)}/s` : "",
    peakBytes ? `peak ${describeBytes(peakBytes)} (+${describeBytes(addedBytes)})` : "",
  ];
}

function describeWork({
  title,
  agree,
  target,
  missing,
  mostSeconds,
  timings,
  threadShare,
  serialShare,
  cost,
}: WorkResult): string {
  if (!agree) return `${title}\n  THE OUTPUTS DIFFER\n\n`;
  const aim = target ? `${target}x` : mostSeconds && `at most ${mostSeconds} s`;
  const lines = [
    `${title}${aim ? ` (target on one thread: ${aim})` : ""}`,
    columns(timings.map(timingCells)),
    missing && `  the target is not measured: it needs ${missing === "release" ? "--release" : "a C compiler"}`,
    threadShare && `  two threads reach ${percent(threadShare)} of the gain of two processes`,
    serialShare && `  ${rounded(100 * serialShare)}% is serial, with the work laid out for ${MANY_THREADS} threads`,
    cost && `  one thread takes ${rounded(cost.times)}x the time of ${cost.against} (target: at most ${cost.most}x)`,
  ];
  return `${lines.filter(Boolean).join("\n")}\n\n`;
}

function describeKinds({ kinds }: BenchResult): string {
  const rows = kinds.map(({ kind, count, mean, worst }) => [
    kind,
    count,
    `${rounded(mean)}x`,
    `${rounded(worst.ratio)}x`,
    worst.title,
  ]);
  return rows.length > 0 ? `${columns([["kind", "games", "geometric mean", "worst", ""], ...rows])}\n\n` : "";
}

function describeHardware({ hardware: { cpu, cores, memoryBytes, node }, rounds }: BenchResult): string {
  return `${cpu}, ${cores} cores, ${describeBytes(memoryBytes)}, Node ${node}; medians of ${rounds} round(s)`;
}

export async function main(suites: string[], flags: BenchFlags): Promise<void> {
  const isLive = flags.out === undefined && formatFlag(flags) !== "json";
  const settings = {
    ...flags,
    suites,
    rounds: readCount(flags.rounds, "--rounds", 1),
    to: flags.to === undefined ? undefined : readCount(flags.to, "--to", 1),
    signal: interruptSignal(flags),
    onWork: (work: WorkResult): void => void (isLive && writeStdout(describeWork(work)).catch(() => process.exit())),
  };
  const { works } = await report(
    flags,
    () => bench(settings),
    (result) =>
      (isLive ? "" : result.works.map(describeWork).join("")) + describeKinds(result) + describeHardware(result),
  );
  if (!works.every(({ agree }) => agree)) process.exitCode = EXIT.no;
}
