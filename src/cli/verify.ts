import type { Command } from "commander";
import { type GameInput, readCount, readVariant, resolveGame } from "../api/options.js";
import { type VerifyOptions, verify } from "../api/verify.js";
import { badOption } from "../errors.js";
import { tableHeaps } from "../games/game.js";
import type { Request } from "../io/read/expected/request.js";
import type { Verdict } from "../solve/verify/result.js";
import { EXIT } from "./exit.js";
import {
  GAME_HELP,
  type ListFlags,
  listOptions,
  type RangeFlags,
  rangeOptions,
  withOutputFlags,
  withRangeFlags,
  withRunFlags,
} from "./flags.js";
import { isExistingFile, isRuleOrGameFile, loadGame } from "./game-argument.js";
import { report } from "./output.js";

interface VerifyFlags extends RangeFlags, ListFlags, Pick<VerifyOptions, "as" | "shift"> {
  readonly against?: string;
}

function namesList(text: string): boolean {
  const looksLikePath =
    !text.includes(":") && /[\\/]|\.(txt|[ct]sv|b|bfile|dat|json|npy|md)$/i.test(text) && !/^[04]?\./.test(text);
  return !isRuleOrGameFile(text) && (isExistingFile(text) || looksLikePath || /^\.\.?\//.test(text));
}

function requestFor(input: GameInput, flags: VerifyFlags): Request {
  const { order, column, along } = flags;
  const game = resolveGame(input);
  const [value, terms, offset] = (["value", "terms", "offset"] as const).map((name) =>
    flags[name] === undefined ? undefined : readCount(flags[name], `--${name}`),
  );
  const pairs = flags.pairs || column !== undefined;
  return {
    heaps: (along ?? column) === undefined ? tableHeaps(game) : 1,
    hasHoles: game.valid !== undefined,
    misere: flags.misere,
    ...readVariant(flags),
    cold: column === undefined && (flags.as === "cold" || pairs || value !== undefined),
    order: order === "rows" ? undefined : order,
    ...{ value, pairs, column, terms, offset },
  };
}

async function loadAgainst(game: GameInput, flags: VerifyFlags): Promise<VerifyOptions["against"]> {
  const { against, offset } = flags;
  if (against !== undefined && namesList(against)) {
    return (await import("../io/read/expected/index.js")).readExpected(against, requestFor(game, flags));
  }
  if (offset !== undefined) throw badOption("--offset needs a b-file in --against");
  return against === undefined ? undefined : loadGame(against);
}

function describeCount(checked: number, { against, as, value, pairs, column }: VerifyFlags): string {
  if (column !== undefined) return `${checked} terms`;
  if (as === "cold" && !namesList(`${against}`)) return `the outcomes of ${checked} positions`;
  const noun = pairs ? "pairs" : "positions";
  if (value !== undefined) return `${checked} ${noun} of value ${value}`;
  return `${checked} ${as === "cold" || pairs ? "cold " : ""}${noun}`;
}

function describe({ game, compared, checked, mismatch }: Verdict, flags: VerifyFlags): string {
  const { against, shift } = flags;
  const expected = `${against}${shift === undefined ? "" : ` (shifted by ${shift})`}`;
  const nameOf = (name: string): string => (name === "expected" ? expected : name === "computed" ? game : name);
  if (mismatch) {
    const { position, column } = mismatch;
    const claims = Object.entries(mismatch.claims).map(([name, claim]) => `${nameOf(name)} ${claim ?? "silent"}`);
    return `mismatch at ${column ? `term ${position}, in ${column}` : position}: ${claims.join(", ")}`;
  }
  const names = compared.map(nameOf);
  return `${names.slice(0, -1).join(", ")} and ${names.at(-1)} agree on ${describeCount(checked, flags)}`;
}

export function addVerify(program: Command): void {
  const command = program
    .command("verify")
    .description("compare a game's rules, kernel and formula, or its values with a file or another game")
    .argument("<game>", GAME_HELP);
  withRangeFlags(command, "the largest heap, included, or one for each heap (with a file, all its rows by default)")
    .option("--against <X>", "a file of values, such as any that table writes, or another game")
    .option("--shift <K>", "compare heap n with heap n+K of X; K may be negative, or one for each heap")
    .option("--as <kind>", "values (the default), or cold to compare only the cold positions")
    .option("--order <name>", "of the file's bare values on two heaps: rows (the default), antidiagonals or triangle")
    .option("--offset <K>", "the b-file's index only counts its rows, from K")
    .option("--value <G>", "the file lists the positions of Grundy value G")
    .option("--pairs", "the file lists pairs, as n,a,b or a,b")
    .option("--column <expression>", "the file has this sequence of the pairs, such as b");
  withRunFlags(withOutputFlags(command)).action(async (name: string, flags: VerifyFlags) => {
    const game = await loadGame(name);
    const against = await loadAgainst(game, flags);
    const options = { ...rangeOptions(flags), ...listOptions(flags), as: flags.as, shift: flags.shift, against };
    const { agree } = await report(
      flags,
      () => verify(game, options),
      (verdict) => describe(verdict, flags),
    );
    if (!agree) process.exitCode = EXIT.no;
  });
}
