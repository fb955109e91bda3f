import { readChoice } from "../../api/options.js";
import { badOption } from "../../errors.js";
import type { Write } from "../../io/format.js";
import { type Format, formatOfPath } from "../../io/format.js";
import { formatFlag, type OutputFlags, writeStdout } from "../output.js";

export interface RowLayout<Row> {
  readonly game: string;
  readonly formats: readonly Format[];
  readonly columns: readonly string[];
  /** The heap and its value come first. */
  cells(row: Row): (string | number)[];
}

const CHUNK_LENGTH = 2 ** 16;
const TEXT_COLUMN = 8;

function lineOf(format: Format, cells: readonly (string | number)[]): string {
  if (format === "bfile") return cells.slice(0, 2).join(" ");
  if (format === "text")
    return cells
      .map((cell) => `${cell}`.padStart(TEXT_COLUMN))
      .join("  ")
      .trimEnd();
  return cells.map((cell) => (`${cell}`.includes(",") ? `"${cell}"` : cell)).join(",");
}

/** Streams a table whose rows are objects, to stdout or `--out`. */
export async function writeRows<Row>(
  flags: OutputFlags,
  rows: AsyncIterable<Row>,
  layout: RowLayout<Row>,
): Promise<void> {
  if (flags.out === "") throw badOption("--out must name a file");
  const format = readChoice(formatFlag(flags) ?? formatOfPath(flags.out ?? ""), "this table's format", layout.formats);
  const produce = async (write: Write): Promise<void> => {
    let text = format === "bfile" ? "" : `${lineOf(format, layout.columns)}\n`;
    if (format === "json") text = `{"game":${JSON.stringify(layout.game)},"rows":[`;
    let separator = "";
    for await (const row of rows) {
      text += format === "json" ? separator + JSON.stringify(row) : `${lineOf(format, layout.cells(row))}\n`;
      separator = ",";
      if (text.length < CHUNK_LENGTH) continue;
      await write(Buffer.from(text));
      text = "";
    }
    await write(Buffer.from(format === "json" ? `${text}]}\n` : text));
  };
  return flags.out === undefined ? produce(writeStdout) : (await import("#files")).writeWhole(flags.out, produce);
}
