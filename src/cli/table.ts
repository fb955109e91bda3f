import type { Command } from "commander";
import { type WriteOptions, writeTable } from "../api/write.js";
import { FORMATS, type Format } from "../io/format.js";
import {
  GAME_HELP,
  type RangeFlags,
  rangeOptions,
  withCheckpointFlags,
  withOutputFlags,
  withRangeFlags,
  withRunFlags,
} from "./flags.js";
import { loadGame } from "./game-argument.js";
import { formatFlag, printNotes, writeStdout } from "./output.js";

export function writeOptions(flags: RangeFlags): WriteOptions {
  return { ...rangeOptions(flags), out: flags.out ?? writeStdout, format: formatFlag(flags) as Format | undefined };
}

export function addTable(program: Command): void {
  const command = program.command("table").description("the values of a range of heaps").argument("<game>", GAME_HELP);
  withCheckpointFlags(withRunFlags(withOutputFlags(withRangeFlags(command), FORMATS))).action(
    async (game: string, flags: RangeFlags) => printNotes(await writeTable(await loadGame(game), writeOptions(flags))),
  );
}
