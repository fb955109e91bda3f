import { existsSync } from "node:fs";
import type { Command } from "commander";
import { type GameInput, resolveGame } from "../api/options.js";
import { type VerifyOptions, verify } from "../api/verify.js";
import { tableHeaps } from "../games/game.js";
import type { Verdict } from "../solve/verify/result.js";
import { EXIT } from "./exit.js";
import { GAME_HELP, type RunFlags, runOptions, withOutputFlags, withRunFlags } from "./flags.js";
import { isGameModule, loadGame } from "./game-argument.js";
import { report } from "./output.js";

interface VerifyFlags extends RunFlags {
  readonly to?: string;
  readonly from?: string;
  readonly against?: string;
}

async function loadAgainst(text: string, game: GameInput): Promise<VerifyOptions["against"]> {
  const looksLikePath =
    !text.includes(":") && /[\\/]|\.(txt|[ct]sv|b|bfile|dat)$/i.test(text) && !/^[04]?\./.test(text);
  if (isGameModule(text) || !(existsSync(text) || looksLikePath || /^\.\.?\//.test(text))) return loadGame(text);
  const { readTableFile } = await import("../io/read/table.js");
  return readTableFile(text, tableHeaps(resolveGame(game)));
}

function describe({ game, compared, checked, mismatch }: Verdict, against?: string): string {
  const nameOf = (name: string): string => (name === "expected" ? `${against}` : name === "computed" ? game : name);
  if (mismatch) {
    const claims = Object.entries(mismatch.claims).map(([name, claim]) => `${nameOf(name)} ${claim ?? "silent"}`);
    return `mismatch at ${mismatch.position}: ${claims.join(", ")}`;
  }
  const names = compared.map(nameOf);
  return `${names.slice(0, -1).join(", ")} and ${names.at(-1)} agree on ${checked} positions`;
}

export function addVerify(program: Command): void {
  const command = program
    .command("verify")
    .description("compare a game's rules, kernel and formula, or its values with a file or another game")
    .argument("<game>", GAME_HELP)
    .option("--to <N>", "the largest heap, included (with a file, all its rows by default)")
    .option("--from <M>", "the least heap, for games on one heap")
    .option("--against <X>", "a b-file, a CSV or another game");
  withRunFlags(withOutputFlags(command)).action(async (name: string, flags: VerifyFlags) => {
    const game = await loadGame(name);
    const against = flags.against === undefined ? undefined : await loadAgainst(flags.against, game);
    const options = { ...runOptions(flags), to: flags.to, from: flags.from, against };
    const { agree } = await report(
      flags,
      () => verify(game, options),
      (verdict) => describe(verdict, flags.against),
    );
    if (!agree) process.exitCode = EXIT.no;
  });
}
