import { tableValue } from "../engines/periodic.js";
import { firstRow, RowCursor } from "../engines/rows.js";
import type { Stream } from "../engines/stream.js";
import { type BigPosition, type Game, type Outcome, type OutcomeFormula, outcomeOfValue } from "../games/game.js";
import { openSearcher, type Searcher } from "./positions/searcher.js";
import type { RangeRun, Run } from "./run.js";

/** `value` is null where only the outcome is known, as it always is in misere play. */
export interface Claim {
  readonly value: bigint | null;
  readonly outcome: Outcome;
}

const BLOCK = 4096;

export function formulaOf(game: Game, misere: boolean): OutcomeFormula | undefined {
  return misere ? game.formula?.misere : game.formula;
}

/** Whether the formula may answer where the rules could. */
export function trustsFormula({ game, engine }: Run): boolean {
  return engine === "auto" && (game.formula?.status ?? "conjecture") !== "conjecture";
}

/** What the formula says of a position, if it holds there. */
export function claimOf(game: Game, misere: boolean, position: BigPosition): Claim | undefined {
  const value = misere ? undefined : game.formula?.value?.(position);
  if (value !== undefined) return { value, outcome: outcomeOfValue(value) };
  const outcome = formulaOf(game, misere)?.outcome?.(position);
  return outcome && { value: outcome === "P" && !misere ? 0n : null, outcome };
}

/** The first row whose first heap is `to`, if there is a trusted formula to ask about it. */
function cornerOf(run: RangeRun): BigPosition | undefined {
  const cursor = trustsFormula(run) ? new RowCursor(run.game, run.to, run.to) : undefined;
  return cursor && !cursor.isPastEnd ? cursor.position.map(BigInt) : undefined;
}

/** The value of the table's far corner, if a formula gives it: a range whose values grow too large is refused early. */
export function cornerValue(run: RangeRun): bigint | undefined {
  const corner = run.misere ? undefined : cornerOf(run);
  return corner && run.game.formula?.value?.(corner);
}

/** Whether the formula speaks of the far corner of the table, and so is worth asking about every row. */
export function formulaFillsTable(run: RangeRun, outcomesOnly: boolean): boolean {
  if (!outcomesOnly && !run.misere) return cornerValue(run) !== undefined;
  const corner = cornerOf(run);
  return corner !== undefined && claimOf(run.game, run.misere, corner) !== undefined;
}

export interface FormulaStream extends Stream {
  /** Passes over the rows before `row`, where that takes no work. */
  skipTo(row: number): void;
}

/** The table by the formula, from heap `from` on. A position where the formula is silent is searched. */
export async function openFormulaStream(run: RangeRun, outcomesOnly: boolean): Promise<FormulaStream> {
  const { game, misere, job, from, to } = run;
  const cursor = new RowCursor(game, to, from);
  const block = new Uint32Array(BLOCK);
  let position = await firstRow(game, job, from);
  let length = 0;
  let searcher: Searcher | undefined;

  function claimedValue(): number | undefined {
    const claim = claimOf(game, misere, cursor.position.map(BigInt));
    if (!claim) return undefined;
    if (outcomesOnly || misere) return Number(claim.outcome === "N");
    return claim.value === null ? undefined : tableValue(claim.value, cursor.position);
  }

  async function searchedValue(): Promise<number> {
    searcher ??= await openSearcher(run);
    return outcomesOnly ? Number(!(await searcher.isCold([cursor.position]))) : searcher.value([...cursor.position]);
  }

  return {
    get position() {
      return position;
    },
    skipTo(row) {
      if (game.valid || row <= position + length) return;
      cursor.skip(row - position - length);
      [position, length] = [row, 0];
    },
    async next() {
      for (; length < BLOCK && !cursor.isPastEnd; length++, cursor.advance()) {
        if (length % 16 === 0 && job.shouldYield) await job.yield();
        block[length] = claimedValue() ?? (await searchedValue());
      }
      const filled = block.subarray(0, length);
      position += length;
      length = 0;
      return filled.length > 0 ? filled : undefined;
    },
    close: () => searcher?.close(),
  };
}
