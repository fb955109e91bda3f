// Positions from the table of a box that holds them or their options, which the rules list; or, where only outcomes are
// wanted, from the cold positions of that box, which may reach much further.
import { addsUp, hasValues, splitFault } from "../../engines/play.js";
import { cornerAbove } from "../../engines/rows.js";
import type { ColdBatches } from "../../engines/stream.js";
import { NimberError } from "../../errors.js";
import { type BigPosition, type Option, type Position, partsOf } from "../../games/game.js";
import { pickRows, rowsOf } from "../collect.js";
import {
  cellsBelow,
  claimOfValue,
  comparePositions,
  isSafe,
  listOptions,
  safePosition,
  spellPosition,
  toBig,
} from "../positions.js";
import type { Run } from "../run.js";
import type { PositionSolver, PositionsQuestion } from "../strategy.js";
import { engineCold, engineOf, engineSource, extrasOf, leastRange, outcomesFor } from "./engine-rows.js";

/** Where a formula can stand in, a table gets about a second: this many cells of a lattice, or heaps of a sieve. */
const CELLS_BEFORE_LAST_RESORT = 2 ** 27;
const HEAPS_BEFORE_LAST_RESORT = 2 ** 22;

/** The values of some positions, from the least table that holds them. */
async function valuesAt(run: Run, positions: readonly Position[]): Promise<ArrayLike<number>> {
  const picked = await engineOf(run).valuesAt?.(positions, run.job, outcomesFor(run, false), extrasOf(run));
  if (picked) return picked;
  const range = leastRange(run, cornerAbove(positions));
  return (await engineSource(range, {})).use(async (source) => {
    const rows = await rowsOf(range, positions.length, (index) => positions[index]);
    const values = await pickRows(source, rows);
    return Array.from(rows, (row) => values.get(row) as number);
  });
}

/** 0 for each position that is in the batches, and 1 for any other. Both are walked in ascending order. */
async function outcomesAmong(batches: ColdBatches, positions: readonly Position[]): Promise<Uint8Array> {
  const outcomes = new Uint8Array(positions.length).fill(1);
  const order = Array.from(positions.keys()).sort((a, b) => comparePositions(positions[a], positions[b]));
  let next = 0;
  for await (const batch of batches) {
    for (let at = 0; at < batch.length; at += positions[0].length) {
      for (; next < order.length && comparePositions(batch, positions[order[next]], at) >= 0; next++) {
        if (comparePositions(batch, positions[order[next]], at) === 0) outcomes[order[next]] = 0;
      }
    }
    if (next === order.length) break;
  }
  return outcomes;
}

/** With `outcomesOnly`, any value but 0 may stand for a position that is not cold. */
async function judge(run: Run, positions: readonly Position[], outcomesOnly: boolean): Promise<ArrayLike<number>> {
  if (positions.length === 0) return [];
  const kept = await run.cache?.valuesAt(run, positions, outcomesOnly);
  if (kept) return kept;
  const batches = outcomesOnly && (await engineCold(leastRange(run, cornerAbove(positions))));
  return batches ? outcomesAmong(batches, positions) : valuesAt(run, positions);
}

/** The positions of a question, if one box for all of them is no larger than a box for each. */
function sharingOneBox({ positions }: PositionsQuestion): Position[] {
  const small = positions.filter(isSafe).map((position) => position.map(Number));
  const apart = small.reduce((cells, position) => cells + cellsBelow(position), 0);
  return small.length > 1 && cellsBelow(cornerAbove(small)) <= apart ? small : [];
}

/** With `givesOutcomes`, it spends no work on a value even if asked for one. */
export function boxSolver(run: Run, question: PositionsQuestion, givesOutcomes: boolean = false): PositionSolver {
  const isWithinReach = (position: Position): boolean =>
    cellsBelow(position) <= (position.length === 1 ? HEAPS_BEFORE_LAST_RESORT : CELLS_BEFORE_LAST_RESORT) ||
    !question.hasLastResort();

  function withinReach(big: BigPosition): Position {
    const position = safePosition(run.game, big);
    if (isWithinReach(position)) return position;
    throw new NimberError("LIMIT", `${run.game.name} at ${spellPosition(position)} is too large to compute`);
  }

  const together = sharingOneBox(question).filter(isWithinReach);
  const places = new Map(together.map((position, index) => [position.join(), index]));
  let shared: Promise<ArrayLike<number>> | undefined;

  return {
    method: engineOf(run).method,
    async evaluate(big, outcomeOnly) {
      const position = withinReach(big);
      const place = places.get(position.join());
      const needsNoValue = givesOutcomes || !hasValues(run);
      if (place !== undefined) shared ??= judge(run, together, needsNoValue);
      const values = await (place === undefined ? judge(run, [position], needsNoValue || outcomeOnly) : shared);
      return claimOfValue(run, BigInt(values?.[place ?? 0] as number), needsNoValue || outcomeOnly);
    },
    async *movesTo(position, target) {
      withinReach(position);
      const options: Option[] = [];
      for await (const option of listOptions(run, position)) options.push(option);
      const splits = options.some((option) => partsOf(option).length > 1);
      if (splits && !addsUp(run)) throw splitFault(run.game, run);
      const parts = options.flatMap((option) => partsOf(option));
      const values = await judge(run, parts, target === 0n && !splits);
      let at = 0;
      for (const option of options) {
        // In misere play, whoever is left with nothing has won.
        const start = Number(run.misere && partsOf(option).length === 0);
        if (BigInt(partsOf(option).reduce((total) => total ^ values[at++], start)) === target) yield toBig(option);
      }
      return true;
    },
  };
}
