import type { Command } from "commander";
import { type ColdCount, count } from "../api/count.js";
import {
  GAME_HELP,
  type RangeFlags,
  rangeOptions,
  withCheckpointFlags,
  withOutputFlags,
  withRunFlags,
} from "./flags.js";
import { loadGame } from "./game-argument.js";
import { report } from "./output.js";

function describe({ count, heaps, from, to, mod, method }: ColdCount): string {
  const lists = `cold lists of ${heaps} heap${heaps === 1n ? "" : "s"} from ${from} to ${to}`;
  return `${count} (${lists}${mod === undefined ? "" : `, modulo ${mod}`}; by ${method})`;
}

export function addCount(program: Command): void {
  const command = program
    .command("count")
    .description("how many lists of K heaps of a range are cold")
    .argument("<game>", GAME_HELP)
    .requiredOption("--to <N>", "the largest heap, included")
    .option("--from <M>", "the least heap")
    .requiredOption("--heaps <K>", "how many heaps are played side by side; their order matters")
    .option("--mod <M>", "give the count modulo M");
  withCheckpointFlags(withRunFlags(withOutputFlags(command))).action(
    async (game: string, flags: RangeFlags & { heaps: string; mod?: string }) => {
      const options = { ...rangeOptions(flags), heaps: flags.heaps, mod: flags.mod };
      await report(flags, async () => count(await loadGame(game), options), describe);
    },
  );
}
