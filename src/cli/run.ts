import type { Command } from "commander";
import type { Recorded } from "../api/record.js";
import { run } from "../deferred.js";
import { describeBytes } from "../errors.js";
import { DEFAULT_EVERY_SECONDS } from "../solve/checkpoints.js";
import { clusterOf, GAME_HELP, type RunFlags, runOptions, withOutputFlags, withResourceFlags } from "./flags.js";
import { loadGame } from "./game-argument.js";
import { printNotice, report } from "./output.js";
import { describePeriod } from "./period.js";
import { describeStats } from "./stats.js";

interface RecordingFlags extends RunFlags {
  readonly record: string;
  readonly to?: string;
  readonly interval?: string;
  readonly redis?: string;
}

function describe(result: Recorded, folder: string): string {
  const { computedTo, segments, bytes, sha256 } = result.record;
  const size = `${segments} segment${segments === 1 ? "" : "s"} and ${describeBytes(bytes)}`;
  const record = `${folder} holds heaps 0 to ${computedTo}, in ${size}\nsha256 ${sha256}`;
  return [describeStats(result, false), describePeriod(result.period, false), record].join("\n\n");
}

export function addRun(program: Command): void {
  const command = program
    .command("run")
    .description("compute a one-heap game once, into a record that others can read and audit")
    .argument("<game>", GAME_HELP)
    .requiredOption("--record <folder>", "keep the run here; the same command resumes it, and a larger --to extends it")
    .option("--to <N>", "the last heap (default: run until a period is proved)")
    .option("--interval <N>", "heaps between waypoints, a power of two (default: 2^27)")
    .option("--every <seconds>", `the time between saves (default: ${DEFAULT_EVERY_SECONDS})`)
    .option("--redis <url>", "let the workers of this server share a dense game, such as redis://HOST:6379");
  withResourceFlags(withOutputFlags(command)).action(async (game: string, flags: RecordingFlags) => {
    const { record, to, interval } = flags;
    const options = { ...runOptions(flags, record), record, to, interval, onNotice: printNotice };
    await report(
      flags,
      async () => run((await loadGame(game)) as string, { ...options, cluster: await clusterOf(flags) }),
      (result) => describe(result, record),
    );
  });
}
