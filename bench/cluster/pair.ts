// Two workers and their coordinator on one stretch of heaps, against two processes that each do all of it.
import { redisCluster } from "../../src/cluster/index.js";
import type { Values } from "../../src/engines/stream.js";
import { median } from "../timing.js";
import { openGame, valuesOf } from "./game.js";
import { ask, endChildren, startChildren, startWorkers, sum } from "./processes.js";

export interface Run {
  readonly game: string;
  readonly from: number;
  readonly to: number;
  /** The values up to shortly before `from`. */
  readonly head?: Values;
  readonly url?: string;
}

type Timed = { readonly heapsPerSecond: number; readonly checksum: number };

/** A stretch is begun this early, on one machine, so that the list of parts is learned as it would be in a whole run. */
const RESUMED_SHARE = 31 / 32;

export async function timeRun({ game, from, to, head, url }: Run): Promise<Timed> {
  const forcedMethods = ["drafts-local"];
  // As the command would on two cores, a coordinator takes both for the heaps that it computes itself.
  const settings = { threads: url ? 2 : 1, forcedMethods };
  const resume = head && { position: head.length, head };
  const stream = await openGame(game, settings, { to, resume, cluster: url ? redisCluster(url) : undefined });
  let checksum = 0;
  const advanceTo = async (end: number): Promise<void> => {
    while (stream.position < end) {
      for (const value of (await stream.next()) as Values) checksum = (Math.imul(checksum, 31) + value) | 0;
    }
  };
  await advanceTo(from);
  forcedMethods.pop();
  const [first, began] = [stream.position, performance.now()];
  await advanceTo(to + 1);
  const heapsPerSecond = (1000 * (to + 1 - first)) / (performance.now() - began);
  stream.close();
  return { heapsPerSecond, checksum };
}

export async function pair(
  game: string,
  [from, to]: readonly [number, number],
  rounds: number,
  file: string | undefined,
): Promise<void> {
  if (to <= from) throw new Error("--to must be past --from");
  const run = {
    game,
    from,
    to,
    head: from > 0 ? await valuesOf(game, Math.floor(RESUMED_SHARE * from), file) : undefined,
  };
  const shares: number[] = [];
  for (let round = 0; round < rounds; round++) {
    const alone = await Promise.all((await startChildren(2)).map((child) => ask<Timed>(child, { run })));
    const [{ url }, [coordinator]] = await Promise.all([startWorkers(2), startChildren(1)]);
    const shared = await ask<Timed>(coordinator, { run: { ...run, url } });
    endChildren();
    if (alone.some(({ checksum }) => checksum !== shared.checksum)) throw new Error("the outputs differ");
    shares.push(shared.heapsPerSecond / sum(alone.map(({ heapsPerSecond }) => heapsPerSecond)));
    const [one, other, both] = [...alone, shared].map(({ heapsPerSecond }) => Math.round(heapsPerSecond));
    console.log(
      `${game} from ${from} to ${to}, in heaps a second: two processes ${one} and ${other}, two workers ${both}`,
    );
  }
  console.log(`two workers reach ${Math.round(100 * median(shares))}% of two processes`);
}
