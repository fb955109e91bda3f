// `table`, `value`, `move` and `period` for the games with no Grundy value.
import { readBigCount, readCount } from "../../api/options.js";
import type { BachetLottery } from "../../api/other-games/bachet-lottery.js";
import type { CumulativeSubtraction, ScorePeriod } from "../../api/other-games/cumulative-subtraction.js";
import { otherGame } from "../../api/other-games/index.js";
import type { MyopicCol } from "../../api/other-games/myopic-col.js";
import type { OtherRange } from "../../api/other-games/options.js";
import { DEFAULT_MOVE_LIMIT } from "../../api/value.js";
import { badOption, NimberError } from "../../errors.js";
import { noGrundyValue, type OtherPage } from "../../games/no-grundy-value.js";
import { EXIT } from "../exit.js";
import { type RangeFlags, rangeOptions } from "../flags.js";
import { expandFile } from "../game-argument.js";
import { report } from "../output.js";
import { writeRows } from "./rows.js";

type Flags = RangeFlags & { readonly limit?: string };

interface Request {
  readonly command: string;
  readonly position: string;
  readonly flags: Flags;
  readonly options: OtherRange;
}

const FLAGS = ["to", "from", "limit", "engine", "threads", "memory", "format", "out", "json"];

const WINNERS = {
  L: "Left wins, whoever starts",
  R: "Right wins, whoever starts",
  N: "the player to move wins",
  P: "the player to move loses",
};

async function reportMoves<Move>(
  flags: Flags,
  find: () => Promise<Move[]>,
  line: (move: Move) => string,
  none: string,
): Promise<void> {
  const limit = readCount(flags.limit ?? DEFAULT_MOVE_LIMIT, "--limit", 1);
  await report(
    flags,
    () => find().then((all) => ({ moves: all.slice(0, limit), truncated: all.length > limit })),
    ({ moves, truncated }) => [...moves.map(line), ...(truncated ? ["and more; see --limit"] : [])].join("\n") || none,
  );
}

function describePeriod(result: ScorePeriod): string {
  if (!result.proved) return `none proved up to ${result.checkedTo}`;
  const { period, preperiod, convergence } = result;
  return `the score has period ${period} from heap ${preperiod}; the largest move is best from heap ${convergence}`;
}

async function runCumulative(
  game: CumulativeSubtraction,
  { command, position, flags, options }: Request,
): Promise<void> {
  if (command === "table") {
    await writeRows(flags, game.table(options), {
      game: game.name,
      formats: ["text", "bfile", "csv", "json"],
      columns: ["n", "value", "take"],
      cells: ({ heap, value, takes }) => [heap, value, takes.at(-1) ?? 0],
    });
  } else if (command === "period") {
    if (!(await report(flags, () => game.period(options), describePeriod)).proved) process.exitCode = EXIT.no;
  } else if (command === "value") {
    await report(
      flags,
      () => game.value(position, options),
      ({ value, takes, method }) =>
        `${value} (the mover's lead; ${takes.length > 0 ? `take ${takes.at(-1)}` : "no move"}; by ${method})`,
    );
  } else {
    const heap = readBigCount(position, "the heap", "BAD_POSITION");
    await reportMoves(
      flags,
      async () => {
        const { value, takes } = await game.value(heap, options);
        return takes
          .reverse()
          .map((take) => ({ component: 0, from: [heap], to: [[heap - BigInt(take)]], take, value }));
      },
      ({ to, take, value }) => `${heap} -> ${to} (take ${take}, for a lead of ${value})`,
      "no move: the heap is below every amount",
    );
  }
}

async function runBachet(game: BachetLottery, { command, position, flags, options }: Request): Promise<void> {
  if (command === "table") {
    await writeRows(flags, game.table(options), {
      game: game.name,
      formats: ["text", "csv", "json"],
      columns: ["n", "value", "decimal", "lottery"],
      cells: ({ heap, value, decimal, lotteries }) => [heap, value, decimal.toFixed(6), lotteries[0] ?? ""],
    });
  } else if (command === "value") {
    await report(
      flags,
      () => game.value(position, options),
      ({ value, decimal }) => `${value} (the mover's chance of winning, about ${decimal.toFixed(6)})`,
    );
  } else {
    await reportMoves(
      flags,
      () =>
        game.value(position, options).then(({ lotteries, value }) => lotteries.map((lottery) => ({ lottery, value }))),
      ({ lottery, value }) => `pick ${lottery}, which wins with chance ${value}`,
      "no move: the heap is empty",
    );
  }
}

async function runCol(game: MyopicCol, { command, position, flags, options }: Request): Promise<void> {
  if (command === "value") {
    await report(
      flags,
      () => game.value(position, options),
      ({ value, outcome, method }) =>
        `${outcome}: ${WINNERS[outcome]} (${value === null ? "" : `value ${value}; `}by ${method})`,
    );
  } else {
    await reportMoves(
      flags,
      () => game.winningMoves(position, options),
      ({ player, vertex, to }) => `${player} paints ${vertex}: ${to}`,
      "no winning move: whoever starts loses",
    );
  }
}

export async function runOtherGame(
  page: OtherPage,
  command: string,
  words: readonly string[],
  flags: Flags,
): Promise<void> {
  const [name, position = "", ...more] = words;
  if (more.length > 0) throw noGrundyValue(page);
  const stray = Object.keys(flags).find((flag) => !FLAGS.includes(flag));
  if (stray) throw badOption(`--${stray} does not apply to ${page.name}`);
  const [, path] = /:\s*@(.*)$/.exec(name) ?? [];
  const game = otherGame(path === undefined ? name : await expandFile(page, path));
  if (position === "" && game.family !== "myopic-col" && (command === "value" || command === "move")) {
    throw new NimberError("BAD_POSITION", `give a heap after ${page.name}`);
  }
  const request = { command, position, flags, options: rangeOptions(flags) };
  if (game.family === "cumulative-subtraction") return runCumulative(game, request);
  return game.family === "bachet-lottery" ? runBachet(game, request) : runCol(game, request);
}
