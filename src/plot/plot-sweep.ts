import { badOption, NimberError, quoted } from "../errors.js";
import { Job } from "../runtime/job.js";
import { type Drawing, type DrawingOptions, drawTo, readSize } from "./output.js";
import { type SweepColumns, SweepPicture, type SweepRow } from "./pictures/sweep.js";

export interface SweepPlotOptions extends DrawingOptions {
  /** The parameters along the axes. By default the sweep's first two. */
  readonly x?: string;
  readonly y?: string;
  /** The result to show. By default the main one of the sweep's task. */
  readonly colour?: string;
  /** Begins the title. */
  readonly name?: string;
  readonly signal?: AbortSignal;
}

const MOST_FAILED_FIRST = 100_000;
const RESULT_FIELDS = /^(proved|period|checked(To)?|max|checksum|agree|error|notes)$/i;
/** For each task, a field that all its rows have, and the result that it is run for. */
const MAIN_RESULTS = [
  ["proved", "period"],
  ["period", "period"],
  ["max", "max"],
  ["agree", "agree"],
] as const;

function chooseColumns(row: SweepRow, options: SweepPlotOptions): SweepColumns {
  // A spreadsheet may add a column with no name, or change the case of a name.
  const fields = Object.keys(row).filter((field) => field !== "");
  const spelled = (name: string): string =>
    fields.includes(name) ? name : (fields.find((field) => field.toLowerCase() === name.toLowerCase()) ?? name);
  const has = (name: string): boolean => fields.includes(spelled(name));
  const main = MAIN_RESULTS.find(([field]) => has(field))?.[1];
  const [givenX, givenY, colour] = [options.x, options.y, options.colour ?? main].map((name) => name && spelled(name));
  const leading = fields.slice(0, has("game") ? fields.indexOf(spelled("game")) : -1);
  // A sweep writes its parameters first. In a file whose columns were moved, nothing says which they are.
  const isInOrder = !leading.some((name) => RESULT_FIELDS.test(name));
  const parameters = isInOrder ? leading : [];
  const unused = parameters.filter((name) => ![givenX, givenY, colour].includes(name));
  const x = givenX ?? unused.shift();
  const y = givenY ?? unused.shift();
  const known = `the sweep's columns are ${fields.slice(0, 20).map(quoted).join(", ")}`;
  if (x === undefined || y === undefined)
    throw badOption(`a plot needs two parameters; name them with --x and --y; ${known}`);
  if (colour === undefined) throw badOption(`name the result to show with --colour; ${known}`);
  const missing = [x, y].find((name) => !fields.includes(name));
  if (missing !== undefined) throw badOption(`there is no column ${quoted(missing)}; ${known}`);
  return { x, y, colour };
}

/** Draws the rows of a sweep, as they stream by, over two of its parameters. */
export async function plotSweep(
  rows: Iterable<SweepRow> | AsyncIterable<SweepRow>,
  options: SweepPlotOptions = {},
): Promise<Drawing> {
  const size = readSize(options, true);
  const job = new Job({ signal: options.signal });
  return drawTo(options, size, async () => {
    let picture: SweepPicture | undefined;
    // The row of a game that failed does not say what the task was.
    const failed: SweepRow[] = [];
    let hasColour = options.colour === undefined;
    for await (const row of rows) {
      if (picture || !row.error) {
        picture ??= new SweepPicture(options.name ?? "sweep", size, chooseColumns(row, options));
        for (const next of [...failed.splice(0), row]) picture.add(next);
        hasColour ||= picture.colour in row;
      } else if (failed.push(row) === MOST_FAILED_FIRST) break;
      if (job.shouldYield) await job.yield();
    }
    if (!picture) {
      const cause = failed.length > 0 ? `no result in its first ${failed.length} rows: ${failed[0].error}` : "no rows";
      throw new NimberError("BAD_FILE", `the sweep has ${cause}`);
    }
    if (!hasColour) throw badOption(`no row of the sweep has a column ${quoted(String(options.colour))}`);
    return picture;
  });
}
