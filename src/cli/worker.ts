import type { Command } from "commander";

export function addWorker(program: Command): void {
  program
    .command("worker")
    .description("work for the sweeps, runs and audits that other machines start with --redis")
    .requiredOption("--redis <url>", "the server that the machines share, such as redis://HOST:6379")
    .option("--threads <N>", "how many jobs to run at once (default: all cores)")
    .action(async ({ redis, threads }: { redis: string; threads?: string }) => {
      const { runWorker } = await import("../cluster/index.js");
      const stop = new AbortController();
      for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => stop.abort());
      const onNotice = (notice: string): void => void process.stderr.write(`nimber: ${notice}\n`);
      await runWorker(redis, { threads, signal: stop.signal, onNotice });
    });
}
