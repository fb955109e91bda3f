import type { Command } from "commander";
import { type Value, value } from "../api/value.js";
import { describeVariant } from "../engines/play.js";
import { gameOrRecorded, runOptions, withRecordFlag } from "./flags.js";
import { report } from "./output.js";
import { answerAlone, readSum, type SumFlags, withSumArguments } from "./sum-arguments.js";

function describe(result: Value, misere?: boolean): string {
  const winner = result.outcome === "N" ? "N: the player to move wins" : "P: the player to move loses";
  if (result.value !== null) return `${result.value} (${winner}; by ${result.method})`;
  const isPlayed = misere || result.block !== undefined;
  const why = isPlayed
    ? `${misere ? "misere " : ""}play${describeVariant(result)}`
    : "only the outcome is known, not the value";
  return `${winner} (${why}; by ${result.method})`;
}

export function addValue(program: Command): void {
  const command = program.command("value").description("the value of a position or a sum");
  withRecordFlag(withSumArguments(command)).action(async (typed: string[], flags: SumFlags) => {
    // A code has a point, and no name or rule starts with a digit.
    const lacksGame = flags.record !== undefined && /^\(*\d[^.]*$/.test(typed[0]);
    const words = lacksGame ? [await gameOrRecorded(undefined, flags), ...typed] : typed;
    if (await answerAlone("value", words, flags)) return;
    const options = { ...runOptions(flags), to: flags.to };
    await report(
      flags,
      async () => value(await readSum(words), options),
      (result) => describe(result, flags.misere),
    );
  });
}
