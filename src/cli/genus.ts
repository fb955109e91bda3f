import type { Command } from "commander";
import { readChoice, startRangeRun } from "../api/options.js";
import { isLimit } from "../errors.js";
import { tableHeaps } from "../games/game.js";
import { heapColumns, type RecordLayout } from "../io/format.js";
import type { GenusRow } from "../solve/genus.js";
import type { RangeRun } from "../solve/run.js";
import { GAME_HELP, type RangeFlags, rangeOptions, withOutputFlags, withRangeFlags } from "./flags.js";
import { loadGame } from "./game-argument.js";
import { withMisereFlags } from "./misere-flags.js";
import { askedFormat, printNotes, writeOutput } from "./output.js";

const FORMATS = ["text", "csv", "json"] as const;
/** Of the class and the genus. A longer genus only shifts its own line. */
const TEXT_WIDTHS = [8, 10];
/** Rows may come slowly, and are then shown as they come. */
const SHOW_MS = 200;

function layoutOf({ game, to }: RangeRun, fields: object): RecordLayout<GenusRow> {
  const heaps = String(heapColumns(tableHeaps(game))).split(",");
  const numbers = ["value", "misereValue", "outcome"];
  return {
    columns: [...heaps, ...numbers, "class", "genus"],
    widths: [
      ...heaps.map((name) => Math.max(name.length, `${to}`.length)),
      ...numbers.map(({ length }) => length),
      ...TEXT_WIDTHS,
    ],
    cells: (row) => [...row.position, row.value, row.misereValue, row.outcome, row.class, row.genus],
    json: { fields, list: "rows", record: (row) => JSON.stringify(row) },
  };
}

async function runGenus(game: string, flags: RangeFlags): Promise<void> {
  const [{ genusHeading }, { genusRows }, { RecordEncoder }] = await Promise.all([
    import("../api/genus.js"),
    import("../solve/genus.js"),
    import("../io/record-encoder.js"),
  ]);
  const format = readChoice(askedFormat(flags), "--format", FORMATS);
  const run = startRangeRun(await loadGame(game), rangeOptions(flags));
  const rows = genusRows(run);
  const heading = genusHeading(run);
  const encoder = new RecordEncoder(format, layoutOf(run, heading));
  await writeOutput(flags, async (write) => {
    let shownAt = performance.now();
    let hasRows = false;
    try {
      for await (const row of rows) {
        hasRows = true;
        if (!encoder.add(row) && performance.now() < shownAt + SHOW_MS) continue;
        await write(encoder.take());
        shownAt = performance.now();
      }
    } catch (error) {
      // The rows before a limit are as good as any.
      if (hasRows && isLimit(error)) await write(encoder.take());
      throw error;
    }
    await write(encoder.finish());
  });
  if (format !== "json") printNotes(heading);
}

export function addGenus(program: Command): void {
  const command = program
    .command("genus")
    .description("each position's misere value, genus and class: tame, restive, restless or wild")
    .argument("<game>", GAME_HELP);
  withMisereFlags(withOutputFlags(withRangeFlags(command), FORMATS)).action(runGenus);
}
