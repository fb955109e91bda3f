import type { Command } from "commander";
import { DEFAULT_MOVE_LIMIT, type WinningMoves, winningMoves } from "../api/value.js";
import { runOptions } from "./flags.js";
import { report } from "./output.js";
import {
  answerAlone,
  type NamedComponent,
  readSum,
  type SumFlags,
  spellAfter,
  spellBefore,
  spellTurn,
  withSumArguments,
} from "./sum-arguments.js";

function describe({ moves, truncated, outcome, method }: WinningMoves, sum: readonly NamedComponent[]): string {
  if (moves.length === 0) {
    const why = outcome === "P" ? "the position is cold" : "no move is left, so the player to move has won";
    return `no winning move: ${why} (by ${method})`;
  }
  const lines = moves.map((move) => {
    const { component, pass, turn } = move;
    if (pass) return "pass";
    const part = `${sum.length > 1 ? `part ${component + 1}, ` : ""}${sum[component].name}`;
    return `${part}: ${spellBefore(move)} -> ${spellAfter(move)}${turn ? `; ${spellTurn(turn)}` : ""}`;
  });
  const count = `${moves.length} winning move${moves.length === 1 ? "" : "s"}`;
  return [...lines, `${count}${truncated ? ", and there may be more" : ""} (by ${method})`].join("\n");
}

export function addMove(program: Command): void {
  const command = program
    .command("move")
    .description("the winning moves of a position or a sum")
    .option("--limit <N>", `the most moves to list (default: ${DEFAULT_MOVE_LIMIT})`);
  withSumArguments(command).action(async (words: string[], flags: SumFlags & { limit?: string }) => {
    if (await answerAlone("move", words, flags)) return;
    const options = { ...runOptions(flags), to: flags.to, limit: flags.limit };
    const sum = await readSum(words);
    await report(
      flags,
      () => winningMoves(sum, options),
      (result) => describe(result, sum),
    );
  });
}
