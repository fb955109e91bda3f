import { Command } from "commander";
import { withoutPassword } from "../errors.js";
import { VERSION } from "../version.js";
import { addAlphaTag } from "./alpha-tag.js";
import { addAudit } from "./audit.js";
import { addBeatty } from "./beatty.js";
import { addBench } from "./bench.js";
import { addCold } from "./cold.js";
import { addCount } from "./count.js";
import { addExplain } from "./explain.js";
import { addExplore } from "./explore.js";
import { addGames } from "./games.js";
import { addGenus } from "./genus.js";
import { addMixedRadix } from "./mixed-radix.js";
import { addMove } from "./move.js";
import { addOptions } from "./options.js";
import { addPeriod } from "./period.js";
import { addPlot } from "./plot.js";
import { addQuotient } from "./quotient.js";
import { addRun } from "./run.js";
import { addServe } from "./serve.js";
import { addSolve } from "./solve.js";
import { addStats } from "./stats.js";
import { addSweep } from "./sweep.js";
import { addTable } from "./table.js";
import { addValue } from "./value.js";
import { addVerify } from "./verify.js";
import { addWorker } from "./worker.js";

/** In the order of the help. A command with a heavy library imports it inside its action. */
const COMMANDS: readonly ((program: Command) => void)[] = [
  addTable,
  addCold,
  addStats,
  addCount,
  addPeriod,
  addSolve,
  addValue,
  addMove,
  addOptions,
  addGenus,
  addQuotient,
  addExplain,
  addVerify,
  addPlot,
  addMixedRadix,
  addAlphaTag,
  addGames,
  addRun,
  addAudit,
  addSweep,
  addWorker,
  addBeatty,
  addExplore,
  addServe,
  addBench,
];

/** commander's complaint, as one line. */
export const usageFault = (text: string): string =>
  withoutPassword(text)
    .replace(/^error: /, "")
    .trim()
    .replaceAll("\n", " ");

export function buildProgram(): Command {
  const program = new Command("nimber")
    .description("Sprague-Grundy values, proved periods, cold positions and winning moves of impartial games")
    .version(VERSION)
    .exitOverride()
    .configureOutput({
      outputError: (text, write) => write(`nimber: ${usageFault(text)}\n`),
    });
  for (const add of COMMANDS) add(program);
  return program;
}
