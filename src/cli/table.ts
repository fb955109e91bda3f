import type { Command } from "commander";
import { type WriteOptions, writeTable } from "../api/write.js";
import { type Format, formatsWith } from "../io/formats/index.js";
import {
  GAME_HELP,
  gameOrRecorded,
  ORDER_HELP,
  type RangeFlags,
  rangeOptions,
  withCheckpointFlags,
  withOutputFlags,
  withRangeFlags,
  withRecordFlag,
  withRunFlags,
} from "./flags.js";
import { isGraph, loadGame, otherGamePage } from "./game-argument.js";
import { destination, formatFlag, printNotes, printNotice } from "./output.js";

export function writeOptions(flags: RangeFlags): WriteOptions {
  return {
    ...rangeOptions(flags),
    out: destination(flags),
    format: formatFlag(flags) as Format | undefined,
    offset: flags.offset,
    onNotice: printNotice,
  };
}

export function withWriteFlags(command: Command, kind: "table" | "cold"): Command {
  return withOutputFlags(withRangeFlags(command).option("--order <name>", ORDER_HELP), formatsWith(kind)).option(
    "--offset <K>",
    "number a b-file's rows consecutively, from K",
  );
}

export function addTable(program: Command): void {
  const command = program.command("table").description("the values of a range of heaps").argument("[game]", GAME_HELP);
  withCheckpointFlags(withRecordFlag(withRunFlags(withWriteFlags(command, "table")))).action(
    async (typed: string | undefined, flags: RangeFlags) => {
      const game = await gameOrRecorded(typed, flags);
      if (isGraph(game)) return (await import("./graph.js")).listNodes("table", game, flags);
      const other = otherGamePage(game, "table");
      if (other) return (await import("./no-grundy-value.js")).runOtherGame(other, "table", [game], flags);
      printNotes(await writeTable(await loadGame(game), writeOptions(flags)));
    },
  );
}
