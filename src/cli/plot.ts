import { basename } from "node:path";
import type { Command } from "commander";
import { badOption } from "../errors.js";
import type { DrawingOptions, PlotOptions, SweepPlotOptions } from "../plot/index.js";
import { interruptSignal } from "./exit.js";
import {
  GAME_HELP,
  gameOrRecorded,
  listOptions,
  ORDER_HELP,
  type RangeFlags,
  rangeOptions,
  withListFlags,
  withRangeFlags,
  withRecordFlag,
  withRunFlags,
} from "./flags.js";
import { loadGame } from "./game-argument.js";
import { printNotes } from "./output.js";

type PlotFlags = RangeFlags & PlotOptions & SweepPlotOptions;

const GAME_FLAGS = ["to", "from", "kind", "fold", "engine", "threads", "memory", "misere", "pass", "block"] as const;
const SEQUENCE_FLAGS = ["along", "order", "terms", "value", "pairs", "column", "record"] as const;
const SWEEP_FLAGS = ["x", "y", "colour"] as const;

const isSweepFile = (text: string): boolean => /\.(csv|tsv|jsonl|ndjson)$/i.test(text) && !/:\s*@/.test(text);

function refuseFlags(flags: PlotFlags, names: readonly (keyof PlotFlags)[], purpose: string): void {
  const given = names.find((name) => flags[name] !== undefined);
  if (given) throw badOption(`--${given} is for a plot of ${purpose}`);
}

async function run(typed: string | undefined, flags: PlotFlags): Promise<void> {
  const subject = await gameOrRecorded(typed, flags);
  const { out, format, size, theme, kind, fold, x, y, colour } = flags;
  const drawing: DrawingOptions = { out, format, size, theme };
  const { plot, plotSweep } = await import("../plot/index.js");
  if (isSweepFile(subject)) {
    refuseFlags(flags, [...GAME_FLAGS, ...SEQUENCE_FLAGS], "a game, not of a sweep's file");
    const { readSweepRows } = await import("../io/read/sweep-rows.js");
    const name = basename(subject).replace(/\.\w+$/, "");
    await plotSweep(readSweepRows(subject), { ...drawing, x, y, colour, name, signal: interruptSignal(flags) });
    return;
  }
  refuseFlags(flags, SWEEP_FLAGS, "a sweep's .csv or .jsonl file");
  printNotes(
    await plot(await loadGame(subject), { ...rangeOptions(flags), ...listOptions(flags), ...drawing, kind, fold }),
  );
}

export function addPlot(program: Command): void {
  const command = program
    .command("plot")
    .description("a picture of a game or of a sweep, as PNG or SVG")
    .argument("[game]", `${GAME_HELP}; or a sweep's .csv or .jsonl file`)
    .requiredOption("--out <file>", "the picture; its ending is .png or .svg");
  withListFlags(withRangeFlags(command).option("--order <name>", ORDER_HELP))
    .option("--kind <name>", "values, fold, heatmap, cold or histogram (default: values, or heatmap for two heaps)")
    .option("--fold <width>", "write the values in rows of this many heaps")
    .option("--x <column>", "a sweep's parameter across (default: the first)")
    .option("--y <column>", "a sweep's parameter upwards (default: the second)")
    .option("--colour <column>", "a sweep's result to show (default: period, or max for stats)")
    .option("--size <WxH>", "in pixels, as in 1200x720")
    .option("--theme <name>", "light or dark")
    .option("--format <name>", "png or svg, if the file's ending does not say");
  withRecordFlag(withRunFlags(command)).action(run);
}
