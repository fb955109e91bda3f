import type { Command } from "commander";
import { DEFAULT_OPTION_LIMIT, type OptionList, options } from "../api/position-options.js";
import { runOptions } from "./flags.js";
import { columns, report } from "./output.js";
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

const UNKNOWN_VALUE = "?";

function describe(result: OptionList, sum: readonly NamedComponent[]): string {
  const { options: listed, truncated, value, outcome, method } = result;
  const hasValues = listed.some((option) => option.value);
  const rows = listed.map((option) => [
    ...(sum.length > 1 ? [option.pass ? "" : `part ${option.component + 1}: ${spellBefore(option)} ->`] : []),
    option.pass ? "pass" : spellAfter(option),
    ...(hasValues || value !== null ? [option.value ?? UNKNOWN_VALUE] : []),
    option.outcome,
    ...(option.turn ? [spellTurn(option.turn)] : []),
  ]);
  const count = `${truncated ? "the first " : ""}${listed.length} option${listed.length === 1 ? "" : "s"}`;
  const itself = `the position ${value === null ? "is" : `has value ${value},`} ${outcome}`;
  const summary = `${count}${truncated ? " (see --limit)" : ""}; ${itself} (by ${method})`;
  return rows.length > 0 ? `${columns(rows)}\n${summary}` : summary;
}

export function addOptions(program: Command): void {
  const command = program
    .command("options")
    .description("the options of a position or a sum, each with the value that it leaves")
    .option("--limit <N>", `the most options to list (default: ${DEFAULT_OPTION_LIMIT})`);
  withSumArguments(command).action(async (words: string[], flags: SumFlags & { limit?: string }) => {
    if (await answerAlone("options", words, flags)) return;
    const settings = { ...runOptions(flags), to: flags.to, limit: flags.limit };
    const sum = await readSum(words);
    await report(
      flags,
      () => options(sum, settings),
      (result) => describe(result, sum),
    );
  });
}
