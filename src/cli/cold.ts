import type { Command } from "commander";
import { writeCold } from "../api/write-cold.js";
import { printFit } from "./fit.js";
import { GAME_HELP, type ListFlags, listOptions, type RangeFlags, withListFlags, withRunFlags } from "./flags.js";
import { isGraph, loadGame } from "./game-argument.js";
import { printNotes } from "./output.js";
import { withWriteFlags, writeOptions } from "./table.js";

export function addCold(program: Command): void {
  const command = program.command("cold").description("the cold positions of a range").argument("<game>", GAME_HELP);
  withRunFlags(withListFlags(withWriteFlags(command, "cold")))
    .option("--fit", "test whether the cold pairs are a Beatty pair, or a shifted one, and print the slopes that fit")
    .action(async (name: string, flags: RangeFlags & ListFlags & { fit?: boolean }) => {
      if (isGraph(name)) return (await import("./graph.js")).listNodes("cold", name, flags);
      const game = await loadGame(name);
      if (flags.fit) await printFit(game, flags);
      else printNotes(await writeCold(game, { ...writeOptions(flags), ...listOptions(flags) }));
    });
}
