// One dense game on many machines, all of them this one. It starts its own redis-server. docs/performance.md has the method.
//
//   npm run bench:cluster -- pair [--game 0.004] [--from 2^21] [--to 2359296] [--rounds 1] [--table FILE.npy]
//   npm run bench:cluster -- share [--game 0.004] [--to 2^21] [--workers 32] [--table FILE.npy]
import { parseArgs } from "node:util";
import { readCount } from "../../src/api/options.js";
import { runWorker } from "../../src/cluster/index.js";
import { messageOf } from "../../src/errors.js";
import { pair, type Run, timeRun } from "./pair.js";
import { endChildren, ownUsage } from "./processes.js";
import { type Replay, startReplay } from "./replay.js";
import { share } from "./share.js";

type Request = { readonly workFor?: string; readonly replay?: Replay; readonly run?: Run };

/** A child answers a run with its time, and any other request with its usage so far. */
function serve(send: (answer: object) => void): void {
  process.on("disconnect", () => process.exit());
  process.on("message", async ({ workFor, replay, run }: Request) => {
    if (workFor) await new Promise((onNotice) => void runWorker(workFor, { threads: 1, onNotice }));
    if (replay) await startReplay(replay);
    send(run ? await timeRun(run) : ownUsage());
  });
  send({});
}

async function main(): Promise<void> {
  const text = { type: "string" } as const;
  const options = { game: text, from: text, to: text, rounds: text, workers: text, table: text };
  const { values: flags, positionals } = parseArgs({ options, allowPositionals: true });
  const { game = "0.004" } = flags;
  const count = (flag: keyof typeof flags, usual: string, least: number = 1): number =>
    readCount(flags[flag] ?? usual, `--${flag}`, least);
  if (positionals.join() === "pair")
    return pair(
      game,
      [count("from", "2^21", 0), count("to", String(2 ** 21 + 2 ** 18))],
      count("rounds", "1"),
      flags.table,
    );
  if (positionals.join() === "share") return share(game, count("to", "2^21"), count("workers", "32"), flags.table);
  throw new Error("name one benchmark: pair or share");
}

if (process.send) serve((answer) => process.send?.(answer));
else {
  process.on("exit", endChildren);
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
  await main().catch((error) => {
    console.error(messageOf(error));
    process.exit(2);
  });
}
