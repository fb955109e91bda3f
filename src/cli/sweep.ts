import type { Command } from "commander";
import { isRule } from "../games/rule/index.js";
import { namesFile } from "../games/spec.js";
import type { SweepGames, SweepOptions } from "../sweep/index.js";
import type { SweepFormat } from "../sweep/plan.js";
import { EXIT } from "./exit.js";
import { clusterOf, type RunFlags, runOptions, withCheckpointFlags, withRunFlags } from "./flags.js";
import { gameFileOf, isExistingFile, loadGame } from "./game-argument.js";
import { formatFlag, printNotice, writeStdout } from "./output.js";

interface SweepFlags extends RunFlags, Pick<SweepOptions, "for" | "where" | "check" | "task" | "of" | "to"> {
  readonly redis?: string;
}

const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, text];

async function gamesOf(text: string): Promise<SweepGames> {
  // As a list, the lines of a game's file would each be a game.
  const file = gameFileOf(text.replace(/^@/, ""));
  if (file && !file.isModule) {
    return (await import("../io/read/rule-file.js")).readRuleTemplate(file.path, file.settings);
  }
  if ((/[{?]/.test(text) || (!file && isRule(text))) && !text.startsWith("@")) return text;
  if (file || /:\s*@/.test(text)) return [await loadGame(text.replace(/^@/, ""))];
  const isList = text.startsWith("@") || namesFile(text) || /\.(txt|[ct]sv)$/i.test(text) || isExistingFile(text);
  return isList ? (await import("./game-list.js")).openGameList(text.replace(/^@/, "")) : text;
}

async function runSweep(games: string, flags: SweepFlags): Promise<void> {
  const { writeSweep } = await import("../sweep/index.js");
  const { task, of, to, where, check } = flags;
  const format = flags.json && flags.format === "jsonl" ? "jsonl" : formatFlag(flags);
  const counts = await writeSweep(await gamesOf(games), {
    ...runOptions(flags),
    ...{ task, of, to, where, check, for: flags.for },
    out: flags.out ?? writeStdout,
    format: (format === "json" ? "jsonl" : format) as SweepFormat | undefined,
    cluster: await clusterOf(flags),
  });
  if (counts.games === 0) printNotice("the sweep has no game");
  if (counts.failed > 0) printNotice(`${counts.failed} of ${counts.games} games failed; their rows say why`);
  if (check) {
    const ran = counts.games - counts.failed;
    if (ran > 0)
      printNotice(
        counts.negative > 0 ? `${counts.negative} of ${ran} games fail the check` : `the check holds for ${ran} games`,
      );
    if (counts.negative + counts.failed > 0) process.exitCode = EXIT.no;
  } else if (counts.negative > 0 && task === "verify") {
    printNotice(`${counts.negative} of ${counts.games} games have a mismatch`);
    process.exitCode = EXIT.no;
  }
}

export function addSweep(program: Command): void {
  const command = program
    .command("sweep")
    .description("one row for each of many games")
    .argument(
      "<games>",
      "a template such as 'subtraction:{a},{b},{a+b}', '0.???' or 'ryuo.rule:p={p}', or @FILE with one game a line",
    )
    .option("--for <name=range>", "a parameter, such as b=a+1..99; repeat it for nested loops", repeated)
    .option("--where <condition>", "keep only these games, such as 'gcd(a,b)=1'", repeated)
    .option("--check <condition>", "print only the rows that fail it, such as 'period=a+b'", repeated)
    .option("--task <name>", "period (the default), stats, verify or quotient")
    .option(
      "--to <N>",
      "each game's largest heap, or one for each heap (default: 65536 for period, 1000 for stats and quotient, 50 for verify)",
    )
    .option("--of <what>", "value (the default) or outcome, for period")
    .option("--format <name>", "csv (the default) or jsonl")
    .option("--out <file>", "write to a file, whose ending picks the format")
    .option("--json", "the same as --format jsonl")
    .option("--redis <url>", "run the games on the workers of this server, such as redis://HOST:6379");
  withCheckpointFlags(withRunFlags(command)).action(runSweep);
}
