import type { Command } from "commander";
import { type PeriodOptions, period } from "../api/period.js";
import type { PeriodReport } from "../solve/period.js";
import type { Period } from "../theory/period/index.js";
import { EXIT } from "./exit.js";
import {
  GAME_HELP,
  gameOrRecorded,
  type RunFlags,
  runOptions,
  withCheckpointFlags,
  withLineFlag,
  withOutputFlags,
  withRecordFlag,
  withRunFlags,
} from "./flags.js";
import { loadGame, otherGamePage } from "./game-argument.js";
import { report } from "./output.js";

interface PeriodFlags extends RunFlags {
  readonly to?: string;
  readonly along?: string;
  readonly of?: PeriodOptions["of"];
}

const THEOREMS: Readonly<Record<string, string>> = {
  "repeated state": "a repeated state",
  "Guy-Smith": "the Guy-Smith theorem",
  "all-but": "the all-but theorem",
};

export const spellPeriod = ({ period, preperiod, saltus }: Period, ofOutcomes: boolean): string =>
  `period ${period}${ofOutcomes ? " of the outcomes" : ""}${saltus ? ` with saltus ${saltus}` : ""} from heap ${preperiod}`;

export const spellExcluded = (to: number): string => `there is no period with preperiod + period up to ${to}`;

export function describePeriod(result: PeriodReport, ofOutcomes: boolean): string {
  const spell = (found: Period): string => spellPeriod(found, ofOutcomes);
  if (result.proved && result.theorem === "automaton")
    return `${spell(result)}\nproved by automata, which show that the values obey the mex rule at every heap`;
  if (result.proved)
    return `${spell(result)}\nproved by ${THEOREMS[result.theorem]}, on heaps up to ${result.checkedTo}`;
  const lines = [`none proved up to ${result.checkedTo}`];
  if (result.excludedTo) lines.push(spellExcluded(result.excludedTo));
  if (!result.theorem) lines.push("no theorem here can prove a period of this game");
  if (result.apparent) lines.push(`apparent, not proved: ${spell(result.apparent)}`);
  return lines.join("\n");
}

export function addPeriod(program: Command): void {
  const command = program
    .command("period")
    .description("the least period of a one-heap game, with a proof")
    .argument("[game]", GAME_HELP)
    .option("--to <N>", "the last heap that a proof may need (default: run until there is a proof)")
    .option("--of <what>", "value (the default) or outcome");
  withCheckpointFlags(withRecordFlag(withRunFlags(withOutputFlags(withLineFlag(command))))).action(
    async (typed: string | undefined, flags: PeriodFlags) => {
      const game = await gameOrRecorded(typed, flags);
      const other = otherGamePage(game, "period");
      if (other) return (await import("./no-grundy-value.js")).runOtherGame(other, "period", [game], flags);
      const options = { ...runOptions(flags), to: flags.to, of: flags.of, along: flags.along };
      const { proved } = await report(
        flags,
        async () => period(await loadGame(game), options),
        (result) =>
          describePeriod(result, flags.of === "outcome" || flags.misere === true || flags.block !== undefined),
      );
      if (!proved) process.exitCode = EXIT.no;
    },
  );
}
