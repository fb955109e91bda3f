// How much of a workspace each part of a strips table takes. assembly/lattice/layout.ts describes the parts.

import {
  BAND_PROGRESS_BYTES,
  BAND_ROWS,
  COUNTERS,
  LANES,
  LIST_BYTES,
  LIST_BYTES_PER_SLAB,
  MOST_PLAIN_RAYS,
  SCRATCH_BYTES,
  SLAB_VALUES,
  SQUARE_BYTES,
  StripMove,
} from "../../generated/lattice.js";
import { powerOfTwoAbove } from "../../numbers/integers.js";
import { roundUp } from "./memory.js";
import { type LineRay, lengthOf } from "./strip-moves.js";
import type { StripPlan } from "./strip-plan.js";
import { BLOCK_CELLS, COUNTED_BAND_ROWS, OPEN_BANDS_PER_THREAD } from "./tuning.js";

export type PlacedRay = ReturnType<typeof placeLines>;
export type StripSizes = ReturnType<typeof sizesOf>;

/** An odd number of cache lines spreads slabs, and rows, over the cache's sets. */
const staggered = (bytes: number): number => roundUp(bytes, 128) + 64;

/** Where a ray's lines lie within a slab. Lanes outside the table reach into the margins. */
function placeLines(ray: LineRay, { rows, columns, mirrors, moves }: StripPlan) {
  const [a, b] = ray.step;
  const phases = a + b;
  // A tile then meets as few groups as it can.
  const origin = roundUp(a * Math.ceil((columns - 1) / phases), LANES);
  // A line's place grows with b * x - a * y. In a mirrored table no cell has x - y of LANES or more.
  const farthest = Math.min(b * (rows - 1), mirrors ? Math.max(0, b - a) * (rows - 1) + a * (LANES - 1) : Infinity);
  const groups = Math.floor((origin + (farthest + a * (phases - 1)) / phases) / LANES) + 1;
  const margin = roundUp(LANES + 2 * a, LANES);
  const phaseBytes = LANES * groups + 2 * margin;
  // A full line rules out a slab only if it stays full. A row or a column has one kind, so it counts for that alone.
  const kindCount = a === 0 || b === 0 ? 2 ** moves.conditions.length : 1;
  const summaryCount = ray.leaving.length > 0 ? 0 : kindCount;
  return { ray, phases, origin, farthest, groups, margin, phaseBytes, bytes: phases * phaseBytes, summaryCount };
}

/** The moves whose options' values are read back. */
function takesOf({ moves, plain, general }: StripPlan) {
  const recorded = [...plain, ...general].flatMap((ray) => [...ray.entering, ...ray.leaving]);
  return { recorded, all: [...recorded, ...moves.vectors.map(({ take }) => take)] };
}

/** See assembly/lattice/recent.ts. */
function recentSizes(strips: StripPlan, openRows: number) {
  const { moves, rows, columns } = strips;
  const { recorded, all: takes } = takesOf(strips);
  const [rowsBack, columnsBack] = [0, 1].map((heap) => Math.max(0, ...takes.map((take) => take[heap])));
  const sumsBack = Math.max(0, ...takes.map(lengthOf));
  const ringRows = powerOfTwoAbove(rowsBack + openRows - 1);
  const planeBytes = ringRows + LANES;
  const bytePlanes = moves.vectors.length > 0 ? 3 : 1;
  const sumBytes = (bytePlanes + (recorded.length > 0 ? 4 : 0)) * planeBytes;
  const bytes = takes.length === 0 ? 0 : sumBytes * (sumsBack + rows + columns);
  return { moveCount: takes.length, columnsBack, sumsBack, ringRows, planeBytes, bytePlanes, sumBytes, bytes };
}

export function sizesOf(strips: StripPlan) {
  const { moves, rows, columns, threads } = strips;
  const placed = [...strips.plain, ...strips.general].map((ray) => placeLines(ray, strips));
  // The loop tries four slabs at a time, so it may pass the last one.
  const slabs = Math.floor(moves.largestValue / SLAB_VALUES) + 5;
  const valueShift = moves.largestValue < 2 ** 16 ? 1 : 2;
  const bandsOpen = threads === 1 ? 1 : OPEN_BANDS_PER_THREAD * threads;
  const bandRows = strips.counts && takesOf(strips).all.length === 0 ? COUNTED_BAND_ROWS : BAND_ROWS;
  const openRows = Math.min(rows, bandsOpen * bandRows);
  const listBytes = roundUp(LIST_BYTES + LIST_BYTES_PER_SLAB * slabs, 64);
  const classCount = 4 ** moves.conditions.length;
  const countsOffset = SCRATCH_BYTES + classCount * listBytes;
  const countsBytes = strips.counts ? roundUp(COUNTERS + 8 * (moves.largestValue + 1), 64) : 0;
  return {
    placed,
    slabs,
    slabBytes: staggered(placed.reduce((sum, { bytes }) => sum + bytes, 0)),
    summaryBytes: roundUp(slabs / 8, 16) + 16,
    addressesPerSum: MOST_PLAIN_RAYS + strips.general.length,
    classCount,
    listBytes,
    countsOffset,
    scratchBytes: countsOffset + countsBytes,
    valueShift,
    bandRows,
    bandsOpen,
    ringRows: strips.counts ? 0 : powerOfTwoAbove(openRows - 1),
    rowBytes: staggered((columns + 2 * LANES) * 2 ** valueShift),
    recent: recentSizes(strips, openRows),
    squaresAcross: strips.mirrors && !strips.counts ? Math.ceil(rows / BAND_ROWS / 2) : 0,
    progressBytes: BAND_PROGRESS_BYTES * Math.ceil(rows / bandRows),
  };
}

export function bytesForStrips(strips: StripPlan): number {
  const sizes = sizesOf(strips);
  const { placed, summaryBytes, recent } = sizes;
  const summaries = placed.reduce((sum, ray) => sum + ray.summaryCount * (ray.groups * summaryBytes + ray.bytes), 0);
  // A sum has its addresses, and there are fewer heaps than sums, with two bytes for each one's kind.
  const bySum = (4 * sizes.addressesPerSum + 2) * (strips.rows + strips.columns);
  const rows = ((strips.mirrors ? 2 : 1) * sizes.ringRows + 1) * sizes.rowBytes + 4 * BLOCK_CELLS;
  const records = sizes.classCount * (recent.moveCount * StripMove.bytes + 4096) + sizes.progressBytes;
  const values = rows + recent.bytes + sizes.squaresAcross ** 2 * SQUARE_BYTES;
  return sizes.slabs * sizes.slabBytes + summaries + bySum + values + strips.threads * sizes.scratchBytes + records;
}
