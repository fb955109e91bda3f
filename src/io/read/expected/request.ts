import type { Play } from "../../../engines/play.js";
import type { Bounds } from "../../../engines/rows.js";
import { quoted } from "../../../errors.js";
import type { Outcome } from "../../../games/game.js";
import { lineFault } from "../faults.js";
import type { Line } from "../lines.js";
import { requireWhole, wholeNumber } from "../spellings.js";

/** What `verify` wants of a file. */
export interface Request extends Play {
  readonly heaps: number;
  /** Whether the game rules some positions out. */
  readonly hasHoles?: boolean;
  /** The file lists cold positions, and no values. */
  readonly cold?: boolean;
  /** These are the flags with which `table` or `cold` would write the file. With a `column`, `heaps` is 1. */
  readonly order?: "antidiagonals" | "triangle";
  readonly value?: number;
  readonly pairs?: boolean;
  readonly column?: string;
  readonly terms?: number;
  /** The index of a b-file only counts its rows, from this. */
  readonly offset?: number;
}

/** What a file says of itself. Its reader fills it in. */
export interface StatedRange {
  from?: number;
  to?: Bounds;
}

/** A position's heaps and its value; a bare value; or a cold position. */
export type Entry = number | Outcome | (number | Outcome)[];

/** A reader gives batches, since a step of an async generator costs more than reading an entry. */
export type Entries = AsyncGenerator<readonly Entry[]>;

export const isOutcome = (cell: string): boolean => /^[pn]$/i.test(cell);

export const valueIn = (row: Line, cell: string): number | Outcome =>
  isOutcome(cell) ? (cell.toUpperCase() as Outcome) : requireWhole(row, cell);

/** A term of a column, which may be negative or have a fraction. */
export function termIn(row: Line, cell: string): number {
  // A comma before three digits groups thousands, and any other is a decimal comma.
  const plain = cell.replace("−", "-").replace(/,(?!\d{3}$)(\d+)$/, ".$1");
  const term = /^[-+]?\d+(\.\d+)?(e[-+]?\d+)?$/i.test(plain) ? Number(plain) : wholeNumber(cell);
  if (term !== undefined && Math.abs(term) <= Number.MAX_SAFE_INTEGER) return term;
  throw lineFault(row, `${quoted(cell)} is not a number between -2^53 and 2^53`);
}

export const LISTS_POSITIONS: string = "it looks like a list of heaps, with no values; compare that with --as cold";
export const LISTS_VALUES: string = "it has values, and --as cold is for a list of positions";
