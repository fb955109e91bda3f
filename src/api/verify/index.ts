import { RowCursor, requireWalkable, rowCount } from "../../engines/rows.js";
import { badOption, NimberError } from "../../errors.js";
import { type Game, tableHeaps } from "../../games/game.js";
import { admit } from "../../runtime/admission.js";
import { doubtsAbout, withNotes } from "../../solve/provenance.js";
import { MAX_HEAP, type RangeRun } from "../../solve/run.js";
import { Source } from "../../solve/source.js";
import { compareWitnesses, type Witness } from "../../theory/comparison.js";
import { type Count, type GameInput, type RunOptions, resolveGame, startRangeRun } from "../options.js";
import { mismatchAt, type Verdict } from "./result.js";
import { type ExpectedRows, verifyRows } from "./rows.js";
import { formulaWitnesses } from "./witnesses.js";

export interface VerifyOptions extends RunOptions {
  /** Needed unless `against` is a list, which otherwise is compared whole. */
  readonly to?: Count;
  readonly from?: Count;
  /** Another game, or rows of a position's heaps and its value. Without it, the game is checked against itself. */
  readonly against?: GameInput | ExpectedRows;
}

/** Each table has a name, and its own game and engine. The first reports the progress. */
async function compareTables(
  run: RangeRun,
  tables: [string, Partial<RangeRun>][],
  others: Witness[],
): Promise<Verdict> {
  const { game, job, from, to, misere } = run;
  const sources: Source[] = [];
  try {
    for (const [index, [, table]] of tables.entries()) {
      const share = job.with({ memory: job.memory / tables.length, ...(index > 0 && { onProgress: undefined }) });
      sources.push(await Source.open({ ...run, ...table, job: share }));
    }
    if (sources[0].position === sources[0].end) throw badOption(`${game.name} has no position with heaps up to ${to}`);
    const witnesses = [...tables.map(([name], index) => ({ name, next: () => sources[index].next() })), ...others];
    const compared = witnesses.map(({ name }) => name);
    const { rows, first } = await compareWitnesses(witnesses);
    const mismatch =
      first && mismatchAt(new RowCursor(game, to, from, first.row).position, compared, first.claims, misere);
    const notes = sources.flatMap(({ method }, index) => doubtsAbout(tables[index][1].game ?? game, method));
    return {
      game: game.name,
      agree: !first,
      compared,
      checked: rows,
      ...(mismatch && { mismatch }),
      ...withNotes(notes),
    };
  } finally {
    for (const source of sources) source.close();
  }
}

/**
 * Rules against kernel against formula. The rules run on the graph engine where the kernel is another, and otherwise on
 * the reference. Listing every move is the slow part, so the `wasm` engine leaves it out if two descriptions remain.
 */
export async function verifyItself(run: RangeRun): Promise<Verdict> {
  const { game, engine } = run;
  requireWalkable(game, run.to);
  const formulas = formulaWitnesses(run);
  const rules: Partial<RangeRun> = {
    game: { ...game, shape: undefined },
    engine: game.shape && engine !== "reference" ? "wasm" : "reference",
  };
  const tables: [string, Partial<RangeRun>][] = [["kernel", { engine: "wasm" }]];
  if (engine !== "wasm" || formulas.length === 0) tables.unshift(["rules", rules]);
  const verdict = await compareTables(run, tables, formulas);
  const silent = formulas.filter(({ claims }) => claims() === 0).map(({ name }) => name);
  if (silent.length === 0) return verdict;
  const compared = verdict.compared.filter((name) => !silent.includes(name));
  if (compared.length < 2) return verifyItself({ ...run, engine: "auto" });
  return {
    ...verdict,
    compared,
    ...withNotes([...(verdict.notes ?? []), "The formula speaks of no position in this range."]),
  };
}

async function requireSamePositions({ game, job, from, to }: RangeRun, other: Game): Promise<void> {
  const refusal = (cause: string): NimberError =>
    new NimberError("UNSUPPORTED", `${game.name} and ${other.name} cannot be compared: ${cause}`);
  if (tableHeaps(game) !== tableHeaps(other))
    throw refusal(`they have ${tableHeaps(game)} and ${tableHeaps(other)} heaps`);
  if (!game.valid && !other.valid) return;
  const either = {
    ...game,
    valid: (position: readonly number[]) => (game.valid?.(position) ?? true) !== (other.valid?.(position) ?? true),
  };
  requireWalkable(either, to);
  if ((await rowCount(either, job, to, from)) > 0)
    throw refusal(`only one of them has the position ${new RowCursor(either, to, from).position}`);
}

const isRows = (against: VerifyOptions["against"]): against is ExpectedRows =>
  typeof against === "object" && against !== null && (Symbol.iterator in against || Symbol.asyncIterator in against);

/** Compares a game's rules, kernel and formula; or its table with another game's, or with a list of values. */
export async function verify(game: GameInput, options: VerifyOptions): Promise<Verdict> {
  const against = options?.against;
  const run = startRangeRun(game, {
    ...options,
    to: options?.to ?? ((isRows(against) ? MAX_HEAP : undefined) as Count),
  });
  if (isRows(against)) return admit(run.job, () => verifyRows(run, against, run));
  if (against === undefined) return admit(run.job, () => verifyItself(run));
  const other = resolveGame(against);
  return admit(run.job, async () => {
    await requireSamePositions(run, other);
    return compareTables(
      run,
      [
        ["computed", {}],
        ["expected", { game: other }],
      ],
      [],
    );
  });
}
