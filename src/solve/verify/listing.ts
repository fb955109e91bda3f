// Holds what `cold` lists as a sequence against a list, term by term: pairs, a column of them, or positions in an order.
import { variantOf } from "../../engines/play.js";
import { boundsOf, cornerOf } from "../../engines/rows.js";
import { badOption, NimberError } from "../../errors.js";
import { tableHeaps } from "../../games/game.js";
import { heapColumns } from "../../io/format.js";
import { isCount } from "../../numbers/integers.js";
import { type ListRequest, openListing } from "../listing/index.js";
import { BYTES_PER_HELD_POSITION } from "../listing/select.js";
import { withNotes } from "../provenance.js";
import type { ExpectedRows } from "./expected.js";
import type { Mismatch, Verdict } from "./result.js";

/** A term's n, and then its cells. */
type Term = readonly number[];

export interface ListingSettings {
  /** The list says how many terms to compare, and the request does not. */
  readonly isWhole: boolean;
  /** The list's term n + shift stands for term n. */
  readonly shift: number;
}

function cellNames({ run, pairs, column }: ListRequest): readonly string[] {
  return column ? [column.text] : pairs ? ["a", "b"] : heapColumns(tableHeaps(run.game));
}

/** In ascending order of n. Only pairs and their columns may come with their n. */
async function readTerms(request: ListRequest, list: ExpectedRows, shift: number): Promise<Term[]> {
  const { run, pairs, column, first } = request;
  const names = cellNames(request);
  const terms: Term[] = [];
  let next = first;
  for await (const entry of list) {
    const cells = [entry].flat();
    const row = cells.length === names.length ? [next++, ...cells] : pairs ? cells : [];
    if (row.length !== names.length + 1 || !isCount(row[0]) || !row.every(column ? Number.isFinite : isCount)) {
      const wanted = `${names}${pairs ? `, or n,${names}` : ""}`;
      throw new NimberError(
        "BAD_FILE",
        `the row ${entry} does not fit a list of ${run.game.name}, which has ${wanted}`,
      );
    }
    const [n, ...term] = row as number[];
    if (n - shift >= first) terms.push([n - shift, ...term]);
    if (2 * BYTES_PER_HELD_POSITION * terms.length > run.job.memory) {
      throw run.job.outOfMemory(`the list to compare is held whole, and there is room for ${terms.length} terms`);
    }
    if (run.job.shouldYield) await run.job.yield();
  }
  return terms.sort((a, b) => a[0] - b[0]);
}

/** Whether the range of the request has a position that comes after all that it lists. */
function isInRange({ run, terms, column, order }: ListRequest, [, ...position]: Term): boolean {
  if (terms !== undefined || column) return false;
  const corner = cornerOf(run.game, boundsOf(run));
  return order === "antidiagonals"
    ? position[0] + position[1] <= run.to
    : position.every((heap, at) => heap <= corner[at]);
}

export async function verifyListing(
  asked: ListRequest,
  list: ExpectedRows,
  { isWhole, shift }: ListingSettings,
): Promise<Verdict> {
  const { run, column, first } = asked;
  const expected = await readTerms(asked, list, shift);
  const nothing = (): NimberError => badOption("there is nothing to compare: the list has no row in the range");
  if (expected.length === 0) throw nothing();
  const request = isWhole ? { ...asked, terms: expected[expected.length - 1][0] - first + 1 } : asked;
  const [names, heaps, listing] = [cellNames(request), tableHeaps(run.game), openListing(request)];
  let checked = 0;
  let mismatch: Mismatch | undefined;

  function compareNext(computed: ArrayLike<number | bigint | null>): void {
    const [n, ...cells] = expected[checked++];
    const at = cells.findIndex((cell, index) => cell !== computed[index]);
    if (at < 0) return;
    const claim = computed[at] ?? null;
    if (typeof claim === "bigint") throw new NimberError("LIMIT", `${names[at]} passes 2^53 at n = ${n}`);
    mismatch = { position: [n], column: names[at], claims: { computed: claim, expected: cells[at] } };
  }

  let n = first;
  // It reads to the end, since only then are the listing's notes known.
  for await (const batch of listing.batches) {
    for (let at = 0; at < batch.length && !mismatch; at += heaps, n++) {
      while (!mismatch && expected[checked]?.[0] === n) {
        compareNext(column ? [column.at(n, batch[at], batch[at + 1])] : batch.subarray(at, at + heaps));
      }
      if (column && run.job.shouldYield) await run.job.yield();
    }
  }
  if (!mismatch && checked < expected.length && isInRange(request, expected[checked])) compareNext([]);
  if (checked === 0) throw nothing();
  return {
    game: run.game.name,
    ...variantOf(run),
    agree: !mismatch,
    compared: ["computed", "expected"],
    checked,
    ...(mismatch && { mismatch }),
    ...withNotes(listing.summary().notes ?? []),
  };
}
