// The values along a line, from the least box that holds it.
import { hasValues } from "../../engines/play.js";
import { boundsOf, boxSize, cellOf, firstRow, RowCursor, requireEnd, requireWalkable } from "../../engines/rows.js";
import type { State } from "../../engines/stream.js";
import { NimberError } from "../../errors.js";
import type { Position } from "../../games/game.js";
import { formulaFillsTable, trustsFormula } from "../formulas.js";
import { plan } from "../planner.js";
import type { RangeRun } from "../run.js";
import type { SourceState } from "../source.js";
import { baseRun, extentOf, type LineRun, type LineStream } from "./line.js";
import { coldReader, formulaReader, type PositionReader, tableReader } from "./readers.js";

/** Stored in checkpoints. The table of the box can go on only in the same box, or on one heap in a longer one. */
type LineState = { readonly position: number; readonly corner: Position; readonly source?: SourceState };

/** A checkpoint can keep the table's work only at the end of one of its blocks, so this is above their usual size. */
const BLOCK = 2 ** 20;
/** Its cell in the box, its place in their order with room to sort, and its value. */
const BYTES_PER_SORTED_POSITION = 8 + 12 + 4;

/** A formula needs only the line, and a table the whole box. */
function prefersFormula(run: LineRun, box: RangeRun, outcomesOnly: boolean): boolean {
  if (!trustsFormula(box) || !formulaFillsTable(box, outcomesOnly)) return false;
  const offers = plan("rows", box, {});
  const share = Math.min(1, (run.to - run.from + 1) / boxSize(box.game, boundsOf(box)));
  return offers.some(({ method, cost }) => method === "formula" && cost * share <= offers[0].cost);
}

/** Reads all the positions from the cursor on in a table's order, and then gives them in the line's. */
function sortedValues(
  run: LineRun,
  cursor: RowCursor,
  corner: Position,
  reader: PositionReader,
): () => Promise<Uint32Array> {
  const { line, job, to } = run;
  const [first] = cursor.position;
  job.requireRoom(
    "a line that runs against the order of the table",
    to,
    (last) => BYTES_PER_SORTED_POSITION * (last - first + 1),
  );
  return async () => {
    const cells = new Float64Array(Math.max(0, to - first + 1));
    const places: number[] = [];
    for (; !cursor.isPastEnd; cursor.advance()) {
      const place = cursor.position[0] - first;
      cells[place] = cellOf(line.positionAt(first + place), corner);
      places.push(place);
      if (place % 1024 === 0 && job.shouldYield) await job.yield();
    }
    const values = new Uint32Array(cells.length);
    for (const [done, place] of places.toSorted((a, b) => cells[a] - cells[b]).entries()) {
      const position = line.positionAt(first + place);
      values[place] = reader.peek(position) ?? (await reader.read(position));
      if (done % 1024 === 0 && job.shouldYield) await job.yield();
    }
    return places.length === values.length ? values : Uint32Array.from(places, (place) => values[place]);
  };
}

/** Each block is what the reader has at hand after one wait. */
function ascendingValues({ line, to }: LineRun, cursor: RowCursor, reader: PositionReader): () => Promise<Uint32Array> {
  const block = new Uint32Array(Math.min(BLOCK, to + 1));
  return async () => {
    let length = 0;
    for (; length < block.length && !cursor.isPastEnd; cursor.advance()) {
      const position = line.positionAt(cursor.position[0]);
      const value = length === 0 ? await reader.read(position) : reader.peek(position);
      if (value === undefined) break;
      block[length++] = value;
    }
    return block.subarray(0, length);
  };
}

export async function openLineStream(run: LineRun, outcomes: boolean, resume?: State): Promise<LineStream> {
  const { game, line, job, from, to } = run;
  if (!Number.isFinite(to)) throw new NimberError("UNSUPPORTED", "a line is computed in a box, so it needs --to");
  const outcomesOnly = outcomes || !hasValues(run);
  const { corner, ascends } = await extentOf(run);
  const box = { ...baseRun(run, corner), job: job.with({ onProgress: undefined }) };
  const saved = resume as LineState | undefined;
  const start = await firstRow(game, job, from);
  let position = saved?.position ?? start;
  const cursor = new RowCursor(game, to, from, position - start);

  const byFormula = prefersFormula(run, box, outcomesOnly);
  async function openReader(): Promise<PositionReader> {
    if (byFormula) return formulaReader(box, outcomesOnly);
    requireWalkable(box.game, corner);
    if (!ascends) requireEnd(box.game, corner);
    if (outcomesOnly && corner.length > 1 && !plan("cold", box)[0].readsRows) return coldReader(box);
    const goesOn = corner.length === 1 ? saved && saved.corner[0] <= corner[0] : saved?.corner.join() === corner.join();
    const first = cursor.isPastEnd ? corner : line.positionAt(cursor.position[0]);
    return tableReader(box, first, goesOn && ascends ? saved?.source : undefined);
  }
  const reader = await openReader();
  try {
    const fill =
      ascends || byFormula ? ascendingValues(run, cursor, reader) : sortedValues(run, cursor, corner, reader);
    return {
      get method() {
        return reader.method;
      },
      get position() {
        return position;
      },
      async next() {
        if (cursor.isPastEnd) return undefined;
        await job.yield();
        const block = await fill();
        position += block.length;
        return block;
      },
      save: (): LineState => ({ position, corner, source: reader.save?.() }),
      close: () => reader.close(),
    };
  } catch (error) {
    reader.close();
    throw error;
  }
}
