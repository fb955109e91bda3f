import type { Command } from "commander";
import { GAME_HELP, withOutputFlags, withSolverFlags } from "./flags.js";
import type { SolveFlags } from "./solve-output.js";

export function addSolve(program: Command): void {
  const command = program
    .command("solve")
    .description("guess an automaton for the cold positions, and prove it for all heaps")
    .argument("<game>", GAME_HELP)
    .option("--value <G>", "the positions of value G, in place of the cold ones")
    .option(
      "--numeration <name>",
      "a base such as 2, zeckendorf, tribonacci or ostrowski:sqrt(2) (default: from the data)",
    )
    .option("--to <N>", "the largest heap to guess from, with no time limit (default: give up within 30 s)");
  withOutputFlags(withSolverFlags(command), ["text", "json", "dot", "svg", "walnut"])
    .option("--block <K>", "a position is cold when fewer than K of its options are")
    .action(async (game: string, flags: SolveFlags) => (await import("./solve-output.js")).runSolve(game, flags));
}
