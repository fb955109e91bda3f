// Holds tables against one another, such as a game's own descriptions.

import { hasValues, variantOf } from "../../engines/play.js";
import { boundsOf, RowCursor, requireWalkable } from "../../engines/rows.js";
import { badOption } from "../../errors.js";
import { compareSources, SOME_POSITIVE_VALUE, type ValueSource } from "../../theory/comparison.js";
import { baseRun, extentOf, type LineRun } from "../line/line.js";
import { doubtsAbout, withNotes } from "../provenance.js";
import { openSource } from "../rows.js";
import type { RangeRun } from "../run.js";
import type { Source } from "../source.js";
import { engineOf } from "../strategies/engine-rows.js";
import { COLD_KERNEL, withColdKernel } from "./cold-kernel.js";
import { formulaSources } from "./formulas.js";
import { mismatchAt, type Verdict } from "./result.js";

type Table = [name: string | undefined, settings: Partial<RangeRun>, isOfOutcomes?: boolean];

async function nextOutcomes(source: Source): Promise<Float64Array | undefined> {
  const block = await source.next();
  return block && Float64Array.from(block, (value) => (value === 0 ? 0 : SOME_POSITIVE_VALUE));
}

/** Each table has its own game and engine, and a name, or else goes by its method. The first reports the progress. */
export async function compareTables(run: RangeRun, tables: Table[], others: ValueSource[] = []): Promise<Verdict> {
  const { game, job, from } = run;
  const to = boundsOf(run);
  const opened: Source[] = [];
  try {
    for (const [index, [, table]] of tables.entries()) {
      const share = job.with({ memory: job.memory / tables.length, ...(index > 0 && { onProgress: undefined }) });
      opened.push(await openSource({ ...run, ...table, job: share }));
    }
    if (opened[0].position === opened[0].end) throw badOption(`${game.name} has no position with heaps up to ${to}`);
    const named = opened.map((source, index) => ({
      name: tables[index][0] ?? source.method,
      next: () => (tables[index][2] ? nextOutcomes(source) : source.next()),
    }));
    const sources = [...named, ...others];
    const compared = sources.map(({ name }) => name);
    const { rows, first } = await compareSources(sources);
    const mismatch =
      first && mismatchAt(new RowCursor(game, to, from, first.row).position, compared, first.claims, !hasValues(run));
    const notes = opened.flatMap(({ method }, index) => doubtsAbout(tables[index][1].game ?? game, method));
    return {
      game: game.name,
      ...variantOf(run),
      agree: !first,
      compared,
      checked: rows,
      ...(mismatch && { mismatch }),
      ...withNotes(notes),
    };
  } finally {
    for (const source of opened) source.close();
  }
}

/** The search for cold positions is part of the engine, and is named apart only where it is at fault. */
function withinKernel(verdict: Verdict): Verdict {
  const { mismatch, compared } = verdict;
  const { [COLD_KERNEL]: claim = null, ...claims } = mismatch?.claims ?? {};
  const isCold = (said: unknown): boolean => said === 0 || said === "P";
  if (claim !== null && isCold(claim) !== isCold(claims[compared[0]])) return verdict;
  return { ...verdict, compared: compared.slice(0, -1), ...(mismatch && { mismatch: { ...mismatch, claims } }) };
}

/**
 * Rules against kernel against formula. The rules run on the graph engine where the kernel is another, and otherwise on
 * the reference. Listing every move is the slow part, so the `wasm` engine leaves it out if two descriptions remain.
 * A line has no rules of its own, so the box that holds it is checked.
 */
export async function verifyItself(run: RangeRun): Promise<Verdict> {
  if (run.line) return verifyItself(baseRun(run as LineRun, (await extentOf(run as LineRun)).corner));
  const { game, engine } = run;
  requireWalkable(game, boundsOf(run));
  const formulas = formulaSources(run);
  const rules: Partial<RangeRun> = {
    game: { ...game, shape: undefined },
    engine: engineOf({ ...run, engine: "wasm" }).method === "kernel" && engine !== "reference" ? "wasm" : "reference",
  };
  const tables: Table[] = [[undefined, { engine: "wasm" }]];
  if (engine !== "wasm" || formulas.length === 0) tables.unshift(["rules", rules]);
  const verdict = engineOf({ ...run, engine: "wasm" }).findCold
    ? withinKernel(await withColdKernel(run, (source) => compareTables(run, tables, [...formulas, source])))
    : await compareTables(run, tables, formulas);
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
