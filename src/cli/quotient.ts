import { type Command, Option } from "commander";
import type { Attempt } from "../theory/misere/build.js";
import { EXIT } from "./exit.js";
import { GAME_HELP, type RunFlags, runOptions, withCheckpointFlags, withOutputFlags } from "./flags.js";
import { loadGame } from "./game-argument.js";
import { withMisereFlags } from "./misere-flags.js";
import { report } from "./output.js";
import { clearProgress } from "./progress.js";

interface QuotientFlags extends RunFlags {
  readonly to?: string;
  readonly maxOrder?: string;
  readonly check?: string;
  readonly verbose?: boolean;
}

const loadParts = () => Promise.all([import("../api/quotient.js"), import("./quotient-text.js")]);

async function runCheck(game: string, path: string, flags: QuotientFlags): Promise<void> {
  const [{ checkNamedQuotient }, { describeCheck }] = await loadParts();
  const { readSavedQuotient } = await import("../io/read/saved-quotient.js");
  const options = runOptions(flags);
  const { valid } = await report(
    flags,
    async () => checkNamedQuotient(await loadGame(game), await readSavedQuotient(path), path, options),
    (result) => describeCheck(result, path),
  );
  if (!valid) process.exitCode = EXIT.no;
}

async function runQuotient(game: string, flags: QuotientFlags): Promise<void> {
  if (flags.check !== undefined) return runCheck(game, flags.check, flags);
  const [{ quotient }, { describeAttempt, describeQuotient }] = await loadParts();
  function onAttempt(attempt: Attempt): void {
    clearProgress();
    process.stderr.write(`${describeAttempt(attempt)}\n`);
  }
  const options = { ...runOptions(flags), to: flags.to, maxOrder: flags.maxOrder, ...(flags.verbose && { onAttempt }) };
  const { stoppedBy } = await report(flags, async () => quotient(await loadGame(game), options), describeQuotient);
  if (stoppedBy) process.exitCode = EXIT.no;
}

export function addQuotient(program: Command): void {
  const check = new Option("--check <file>", "verify a quotient that was saved as JSON, with no search");
  const command = program
    .command("quotient")
    .description("the misere quotient of a one-heap game, with a proof")
    .argument("<game>", GAME_HELP)
    .option("--to <N>", "the last heap (default: run until there is a proof, or a limit is met)")
    .option("--max-order <N>", "stop at a candidate with more elements than this (default: 10000)")
    .option("--verbose", "list each candidate on stderr, with the least position that it gets wrong")
    .addOption(check.conflicts(["to", "maxOrder", "verbose", "checkpoint", "every"]));
  withCheckpointFlags(withMisereFlags(withOutputFlags(command))).action(runQuotient);
}
