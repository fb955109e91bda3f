import type { Command } from "commander";
import { withOutputFlags } from "./flags.js";
import type { OutputFlags } from "./output.js";

export interface BenchFlags extends OutputFlags {
  readonly only?: string;
  readonly rounds: string;
  readonly to?: string;
  readonly peer?: string;
  readonly release?: string;
}

/** The benchmark depends on the product and never the reverse, so it is a program of its own, built beside this one. */
async function startBench(suites: string[], flags: BenchFlags): Promise<void> {
  const { main } = await import(new URL("bench.js", import.meta.url).href);
  await main(suites, flags);
}

export function addBench(program: Command): void {
  const command = program
    .command("bench")
    .description("measure the engines against the reference and against native solvers")
    .argument(
      "[suites...]",
      "reference, threads and library (the default); open, native, rules, release, scaling, codes, audit, serve",
    )
    .option("--only <text>", "only the works whose title holds this text")
    .option("--rounds <N>", "how many turns each contender gets", "3")
    .option("--to <N>", "a size in place of each work's own")
    .option(
      "--peer <command>",
      "a rival for the open and native suites, with {game}, {to} and {task} in its command line",
    )
    .option("--release <folder>", "a built checkout of an earlier release, for the targets that are set against one");
  withOutputFlags(command).action(startBench);
}
