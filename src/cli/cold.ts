import type { Command } from "commander";
import { writeCold } from "../api/write.js";
import { formatsWith } from "../io/formats/index.js";
import { printFit } from "./fit.js";
import { GAME_HELP, type RangeFlags, withOutputFlags, withRangeFlags, withRunFlags } from "./flags.js";
import { loadGame } from "./game-argument.js";
import { printNotes } from "./output.js";
import { writeOptions } from "./table.js";

export function addCold(program: Command): void {
  const command = program.command("cold").description("the cold positions of a range").argument("<game>", GAME_HELP);
  withRunFlags(withOutputFlags(withRangeFlags(command), formatsWith("cold")))
    .option("--fit", "test whether the cold pairs are a Beatty pair, and print the slopes that fit")
    .action(async (name: string, flags: RangeFlags & { fit?: boolean }) => {
      const game = await loadGame(name);
      if (flags.fit) await printFit(game, flags);
      else printNotes(await writeCold(game, writeOptions(flags)));
    });
}
