// The host's side of assembly/lattice/strips.ts: the records of layout.ts, and the reading of finished bands.
import type { LatticeShape, Vector } from "../../games/shapes/lattice.js";
import type { Job } from "../../runtime/job.js";
import {
  type LatticeWorkspace,
  MOVE_BYTES,
  powerOfTwoAbove,
  roundUp,
  storeFields,
  storeGate,
  storeMoves,
} from "./memory.js";
import { listJumps, type Plan, planFor, type SweptRay, sameVector } from "./plan.js";
import type { Blocks } from "./stream.js";

const LANES = 16;
const BAND_ROWS = 64;
const BAND_BYTES = 64;
const SQUARE_BYTES: number = 2 * BAND_ROWS ** 2;
const BLOCK_CELLS = 2 ** 15;
const RAY_BYTES = 48;
const MOST_PLAIN_RAYS = 5;
const MOST_RAYS = 16;
/** More would make a piece too long to wait for. */
const MOST_RECORDED_MOVES = 256;
/** A slab's number has 16 bits, and a page lists a few beyond the last. */
const MOST_VALUE = 2 ** 19 - 1024;
const LEAST_SHARED_CELLS = 2 ** 25;
const QUEEN_STEPS = "0,0,1 0,1,0 0,1,1";
const ALONG_ROW = [0, 0, 1];

/** The box is padded to whole strips and tiles. */
export interface StripPlan {
  readonly plan: Plan;
  readonly corner: Vector;
  readonly rows: number;
  readonly columns: number;
  readonly plain: readonly SweptRay[];
  readonly others: readonly SweptRay[];
  readonly threads: number;
  /** Whether half the table is reflected, which halves the work and keeps a quarter of the table in memory. */
  readonly mirrors: boolean;
}

function isPlain({ step, firsts, gate }: SweptRay): boolean {
  return !gate && sameVector(firsts[0], step);
}

/** Jumps are a ray along the row that drops, at each cell, what it took in at the cell before. */
function jumpsAsRays(plan: Plan): SweptRay[] {
  return listJumps(plan).map(({ gate, moves }) => ({
    step: ALONG_ROW,
    firsts: moves,
    expired: moves.map(([, x, y]) => [0, x, y + 1]),
    gate,
  }));
}

/** Undefined for a shape that strips do not suit. */
export function planStrips(shape: LatticeShape, corner: Vector, job: Job): StripPlan | undefined {
  if (corner.length !== 2 || typeof shape.vectors === "function") return undefined;
  // A plan takes time for each strand, and a refusal asks for many plans.
  if (shape.rays?.some(({ thickness = 1 }) => Math.min(thickness, ...corner) > MOST_RECORDED_MOVES)) return undefined;
  const [rows, columns] = corner.map((heap) => roundUp(heap + 1, LANES));
  const plan = planFor(shape, [rows - 1, columns - 1], undefined);
  const recorded = plan.swept.reduce((sum, ray) => sum + ray.firsts.length, 2 * plan.jumpCount);
  if (plan.region.grows || plan.largestValue > MOST_VALUE || recorded > MOST_RECORDED_MOVES) return undefined;
  // Short steps come first: they rule out most slabs, and have the first claim on the plain rays' loop.
  const swept = plan.swept
    .filter(({ firsts }) => firsts.length > 0)
    .sort((a, b) => a.step[1] + a.step[2] - b.step[1] - b.step[2] || a.step[1] - b.step[1]);
  const plain = swept.filter(isPlain).slice(0, MOST_PLAIN_RAYS);
  const others = [...swept.filter((ray) => !plain.includes(ray)), ...jumpsAsRays(plan)];
  if (swept.length === 0 || plain.length + others.length > MOST_RAYS) return undefined;
  const threads = rows * columns < LEAST_SHARED_CELLS ? 1 : job.threads;
  const unrecorded = plain.map((ray) => ({ ...ray, firsts: ray.firsts.slice(1) }));
  const strips = { plan, corner, rows, columns, plain: unrecorded, others, threads, mirrors: true };
  return isSymmetric(strips) && bytesForStrips(strips) <= job.memory ? strips : { ...strips, mirrors: false };
}

const recordsCells = ({ plain, others }: StripPlan): boolean =>
  [...plain, ...others].some((ray) => ray.firsts.length + ray.expired.length > 0);

function isSymmetric(strips: StripPlan): boolean {
  const { corner, plain, plan } = strips;
  const isQueen = !recordsCells(strips) && plain.map(({ step }) => step).join(" ") === QUEEN_STEPS;
  return isQueen && corner[0] === corner[1] && plan.largestValue < 2 ** 16;
}

/** Where a ray's lines lie within a slab. Lanes outside the box reach into the margins. */
function placeLines({ step: [, a, b] }: SweptRay, { rows, columns, mirrors }: StripPlan) {
  const classes = a + b;
  const least = a * Math.ceil((columns - 1) / classes);
  // Diagonals that are only reflected stay empty, and a group with one of them would rule out no slab. So the main
  // diagonal ends the last group.
  const endsAtMirror = mirrors && a === b;
  const origin = endsAtMirror ? roundUp(least + 1, LANES) - 1 : least;
  const last = endsAtMirror ? origin : origin + (b * (rows - 1) + a * (classes - 1)) / classes;
  const groups = Math.floor(last / LANES) + 1;
  const margin = roundUp(LANES + 2 * a, LANES);
  return { classes, origin, groups, margin, classBytes: LANES * groups + 2 * margin };
}

function measure(strips: StripPlan) {
  const { plan, rows, columns, threads } = strips;
  const rays = [...strips.plain, ...strips.others];
  const places = rays.map((ray) => placeLines(ray, strips));
  const lineBytes = places.reduce((sum, { classes, classBytes }) => sum + classes * classBytes, 0);
  const slabs = Math.floor(plan.largestValue / 8) + 5;
  const valueShift = plan.largestValue < 2 ** 16 ? 1 : 2;
  const rowsBack = Math.max(0, ...rays.flatMap((ray) => [...ray.firsts, ...ray.expired].map((move) => move[1])));
  const bandsOpen = threads === 1 ? 1 : 2 * threads;
  const ringRows = powerOfTwoAbove(Math.min(rows, rowsBack + bandsOpen * BAND_ROWS) - 1);
  // An odd number of cache lines spreads slabs, and rows, over the cache's sets.
  const staggered = (bytes: number): number => roundUp(bytes, 128) + 64;
  return {
    rays,
    places,
    slabs,
    slabBytes: staggered(lineBytes),
    summaryBytes: roundUp(slabs / 8, 16) + 16,
    seatBytes: roundUp(2048 + 6 * slabs, 64),
    valueShift,
    bandsOpen,
    ringRows,
    squaresAcross: strips.mirrors ? Math.ceil(rows / BAND_ROWS / 2) : 0,
    rowBytes: staggered((columns + 2 * LANES) * 2 ** valueShift),
  };
}

export function bytesForStrips(strips: StripPlan): number {
  const { places, slabs, slabBytes, summaryBytes, seatBytes, ringRows, squaresAcross, rowBytes } = measure(strips);
  const perRay = places.reduce(
    (sum, { groups }) => sum + groups * summaryBytes + 21 * (strips.rows + strips.columns),
    0,
  );
  const cellBytes = ((strips.mirrors ? 2 : 1) * ringRows + 1) * rowBytes + squaresAcross ** 2 * SQUARE_BYTES;
  return slabs * slabBytes + perRay + strips.threads * seatBytes + cellBytes + 4 * BLOCK_CELLS;
}

function* layOut(workspace: LatticeWorkspace, strips: StripPlan): Generator<undefined, number> {
  const { plan, rows, columns, plain, threads } = strips;
  const sizes = measure(strips);
  const entries = MOST_PLAIN_RAYS + strips.others.length;
  const linesBySum = workspace.allocate(4 * entries * (rows + columns));
  const fields: number[] = [];
  let free = workspace.allocate(sizes.slabs * sizes.slabBytes);
  for (const [index, { step, firsts, expired, gate }] of sizes.rays.entries()) {
    const { classes, origin, groups, margin, classBytes } = sizes.places[index];
    const lines = free + margin;
    free += classes * classBytes;
    // The last plain ray stands in for any that are missing.
    const entry = index < plain.length ? index : index - plain.length + MOST_PLAIN_RAYS;
    const entryEnd = index === plain.length - 1 ? MOST_PLAIN_RAYS : entry + 1;
    const addresses = workspace.view(Int32Array, linesBySum, entries * (rows + columns));
    for (let sum = 0; sum < rows + columns; sum++) {
      const line = lines + (sum % classes) * classBytes + origin - step[1] * Math.floor(sum / classes);
      for (let at = entry; at < entryEnd; at++) addresses[sum * entries + at] = line;
    }
    const summaries = gate || expired.length > 0 ? 0 : workspace.allocate(groups * sizes.summaryBytes);
    const gateBytes = yield* storeGate(workspace, gate, Math.max(...strips.corner), 2 * LANES);
    const [moves, end] = storeMoves(workspace, plan.region, [...expired, ...firsts]);
    fields.push(step[1], classes, classBytes, origin, lines, entry, summaries, groups, gateBytes);
    fields.push(moves, moves + MOVE_BYTES * expired.length, end);
  }
  const [rays, raysEnd] = storeFields(workspace, fields);
  return storeFields(workspace, [
    rays,
    raysEnd,
    rays + RAY_BYTES * strips.plain.length,
    sizes.slabBytes,
    columns,
    rows,
    plan.shape.terminal?.sumAtMost ?? -1,
    workspace.allocate(sizes.ringRows * sizes.rowBytes),
    sizes.rowBytes,
    sizes.ringRows - 1,
    sizes.valueShift,
    Number(recordsCells(strips)),
    sizes.summaryBytes,
    workspace.allocate(threads * sizes.seatBytes),
    sizes.seatBytes,
    workspace.allocate(BAND_BYTES * Math.ceil(rows / BAND_ROWS)),
    0,
    0,
    linesBySum,
    4 * entries,
    strips.mirrors ? workspace.allocate(sizes.ringRows * sizes.rowBytes) : 0,
    workspace.allocate(sizes.squaresAcross ** 2 * SQUARE_BYTES),
    sizes.squaresAcross,
  ])[0];
}

export function* stripByStrip(workspace: LatticeWorkspace, strips: StripPlan): Blocks {
  const { kernel } = workspace;
  const { bandsOpen, valueShift } = measure(strips);
  const [rows, columns] = strips.corner.map((heap) => heap + 1);
  const bands = Math.ceil(rows / BAND_ROWS);
  const blockRows = Math.ceil(BLOCK_CELLS / columns);
  const record = yield* layOut(workspace, strips);
  const crew = workspace.crew("takePiece", record, strips.threads - 1);
  const out = workspace.allocate((blockRows * columns) << valueShift);
  const block = workspace.view<Uint16Array | Uint32Array>(
    valueShift === 1 ? Uint16Array : Uint32Array,
    out,
    blockRows * columns,
  );
  for (let band = 0; band < bands; band++) {
    kernel.openBands(record, band, Math.min(bands, band + bandsOpen));
    while (!kernel.isBandDone(record, band)) {
      if (band > 0) crew.startHelpers();
      kernel.takePiece(record, 0);
      yield;
    }
    const end = Math.min(rows, (band + 1) * BAND_ROWS);
    for (let x = band * BAND_ROWS; x < end; x += blockRows) {
      const count = Math.min(blockRows, end - x);
      kernel.copyRows(record, x, count, columns, out);
      yield block.subarray(0, count * columns);
    }
  }
}
