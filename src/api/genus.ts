import { loadPlanner } from "#planner";
import { tableHeaps } from "../games/game.js";
import { admit } from "../runtime/admission.js";
import { type GenusRow, genusRows } from "../solve/genus.js";
import { doubtsAbout, type Provenance, withNotes } from "../solve/provenance.js";
import { type RangeRun, reportedTo } from "../solve/run.js";
import { type Bound, type GameInput, type RangeOptions, startRangeRun } from "./options.js";
import type { MisereOptions } from "./quotient.js";

export interface GenusOptions extends MisereOptions, Pick<RangeOptions<Bound>, "to" | "from"> {}

export interface GenusTable extends Pick<Provenance, "notes"> {
  readonly game: string;
  readonly heaps: number;
  readonly from: number;
  readonly to: number | number[];
  /** In the order of a table. */
  readonly rows: GenusRow[];
}

export function genusHeading(run: RangeRun): Omit<GenusTable, "rows"> {
  const { game, from } = run;
  return {
    game: game.name,
    heaps: tableHeaps(game),
    from,
    to: reportedTo(run),
    ...withNotes(doubtsAbout(game, "search")),
  };
}

/** The misere value, genus and class of each position of a range. */
export async function genus(game: GameInput, options: GenusOptions): Promise<GenusTable> {
  const run = startRangeRun(game, options);
  await loadPlanner();
  return admit(run.job, async () => {
    const rows: GenusRow[] = [];
    for await (const row of genusRows(run)) rows.push(row);
    return { ...genusHeading(run), rows };
  });
}
