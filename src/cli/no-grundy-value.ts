// `table`, `value`, `move` and `period` for the games with no Grundy value.
import { readChoice, readCount } from "../api/options.js";
import { otherGame } from "../api/other-game.js";
import { DEFAULT_MOVE_LIMIT } from "../api/value.js";
import { badOption, NimberError } from "../errors.js";
import { type Answers, answersOf } from "../games/no-grundy-value/answers.js";
import type { OtherRange } from "../games/no-grundy-value/options.js";
import { noGrundyValue, type OtherCommand, type OtherPage } from "../games/no-grundy-value/pages.js";
import { formatsWith } from "../io/formats/index.js";
import { RecordEncoder } from "../io/record-encoder.js";
import { EXIT } from "./exit.js";
import { type RangeFlags, type RunFlags, rangeOptions } from "./flags.js";
import { expandFile } from "./game-argument.js";
import { askedFormat, report, writeOutput } from "./output.js";

interface Request {
  readonly name: string;
  readonly position: string;
  readonly flags: RunFlags & { readonly limit?: string };
  readonly options: OtherRange;
}

const FLAGS = ["to", "from", "limit", "engine", "threads", "memory", "format", "out", "json"];
const TEXT_COLUMN_WIDTH = 8;

/** Checks the limit at once, before any output is opened, and gives what cuts a list of moves to it. */
export function movesLimiter(given: string | undefined): (all: object[]) => { moves: object[]; truncated: boolean } {
  const limit = readCount(given ?? DEFAULT_MOVE_LIMIT, "--limit", 1);
  return (all) => ({ moves: all.slice(0, limit), truncated: all.length > limit });
}

const PRINTERS: Record<OtherCommand, (answers: Required<Answers>, request: Request) => Promise<void>> = {
  async value({ value }, { position, flags, options }) {
    await report(flags, () => value.find(position, options), value.describe);
  },

  async move({ move }, { position, flags, options }) {
    const limited = movesLimiter(flags.limit);
    await report(
      flags,
      () => move.find(position, options).then(limited),
      ({ moves, truncated }) =>
        [...moves.map(move.describe), ...(truncated ? ["and more; see --limit"] : [])].join("\n") || move.none,
    );
  },

  async period({ period }, { flags, options }) {
    if (!(await report(flags, () => period.find(options), period.describe)).proved) process.exitCode = EXIT.no;
  },

  table({ table: { rows, columns, cells, hasWholeValues } }, { name, flags, options }) {
    const formats = formatsWith("records").filter((format) => hasWholeValues || format !== "bfile");
    const encoder = new RecordEncoder(readChoice(askedFormat(flags), "this table's format", formats), {
      columns,
      widths: columns.map(() => TEXT_COLUMN_WIDTH),
      cells,
      json: { fields: { game: name }, list: "rows", record: (row) => JSON.stringify(row) },
    });
    return writeOutput(flags, async (write) => {
      for await (const row of rows(options)) if (encoder.add(row)) await write(encoder.take());
      await write(encoder.finish());
    });
  },
};

/** `command` is one that the page lists, and `words` are its arguments: the game, and perhaps a position. */
export async function runOtherGame(
  page: OtherPage,
  command: OtherCommand,
  [name, position = "", ...more]: readonly string[],
  flags: RunFlags,
): Promise<void> {
  if (more.length > 0) throw noGrundyValue(page);
  const unknownFlag = Object.keys(flags).find((flag) => !FLAGS.includes(flag));
  if (unknownFlag) throw badOption(`--${unknownFlag} does not apply to ${page.name}`);
  const [, path] = /:\s*@(.*)$/.exec(name) ?? [];
  const game = otherGame(path === undefined ? name : await expandFile(page.name, path));
  const answers = answersOf(game) as Required<Answers>;
  if (position === "" && answers.needsHeap && (command === "value" || command === "move")) {
    throw new NimberError("BAD_POSITION", `give a heap after ${page.name}`);
  }
  await PRINTERS[command](answers, { name: game.name, position, flags, options: rangeOptions(flags as RangeFlags) });
}
