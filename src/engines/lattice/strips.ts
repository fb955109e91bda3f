// Values of two heaps that never grow, sixteen cells at a time: decides whether a shape suits
// assembly/lattice/strips.ts, lays out its memory, and reads each band as it is finished. assembly/lattice/layout.ts
// defines the words.
import type { LatticeShape, Vector } from "../../games/shapes/lattice.js";
import {
  BAND_PROGRESS_BYTES,
  BAND_ROWS,
  LANES,
  LIST_BYTES_PER_SLAB,
  MOST_PLAIN_RAYS,
  MOST_RAYS,
  SCRATCH_BYTES,
  SLAB_VALUES,
  SQUARE_BYTES,
  StripRay,
  StripTable,
} from "../../generated/lattice.js";
import type { Job } from "../../runtime/job.js";
import type { Fields } from "../../runtime/wasm/struct.js";
import type { Values } from "../stream.js";
import {
  type LatticeWorkspace,
  powerOfTwoAbove,
  roundUp,
  storeCondition,
  storeRayMoves,
  storeRecords,
} from "./memory.js";
import { STRIP_LOOPS, type StripLoop, THREAD_METHODS } from "./methods.js";
import { groupSingleMoves, type MovePlan, planMoves, type SetRay, sameVector } from "./plan.js";
import type { Blocks } from "./stream.js";
import { BLOCK_CELLS, LEAST_SHARED_CELLS, MOST_RECORDED_MOVES, OPEN_BANDS_PER_THREAD } from "./tuning.js";

/** A slab's number has 16 bits, and a tile's list runs a few slabs beyond the last. */
const MOST_VALUE: number = SLAB_VALUES * (2 ** 16 - 128);
const QUEEN_STEPS = "0,0,1 0,1,0 0,1,1";
const ALONG_ROW = [0, 0, 1];

export interface StripPlan {
  readonly plan: MovePlan;
  readonly corner: Vector;
  /** The box is padded to whole strips and tiles. */
  readonly rows: number;
  readonly columns: number;
  readonly loop: StripLoop;
  /** The loop itself gives a plain ray's lines the value of its step, so that move is not among its `entering` ones. */
  readonly plain: readonly SetRay[];
  readonly general: readonly SetRay[];
  readonly threads: number;
  /** Whether half the table is reflected, which halves the work and keeps a quarter of the table in memory. */
  readonly mirrors: boolean;
}

function isPlain({ step, entering, condition }: SetRay): boolean {
  return !condition && sameVector(entering[0], step);
}

/** Single moves become a ray along the row, whose set drops at each cell what entered it at the cell before. */
function singleMovesAsRays(plan: MovePlan): SetRay[] {
  return groupSingleMoves(plan).map(({ condition, moves }) => ({
    step: ALONG_ROW,
    entering: moves,
    leaving: moves.map(([, x, y]) => [0, x, y + 1]),
    condition,
  }));
}

/** The loops that can take these rays, the fastest first. One with room to spare repeats its last plain ray. */
function loopsFor(rayCount: number, plainCount: number): StripLoop[] {
  return (Object.keys(STRIP_LOOPS) as StripLoop[]).filter((name) => {
    const { plainRays, hasGeneralRays } = STRIP_LOOPS[name];
    return hasGeneralRays ? plainRays === 0 || plainCount > 0 : plainCount === rayCount && rayCount <= plainRays;
  });
}

function chooseLoop(setRays: readonly SetRay[], singleGroups: number, job: Job): StripLoop {
  const plainCount = setRays.filter(isPlain).length;
  const loops = loopsFor(setRays.length + singleGroups, plainCount);
  const usual = loops.find((name) => STRIP_LOOPS[name].plainRays >= Math.min(plainCount, MOST_PLAIN_RAYS));
  return job.chooseMethod(usual ?? "all-general", loops);
}

/** A plan with no mirror, or undefined for a shape that strips cannot take. */
export function planStrips(shape: LatticeShape, corner: Vector, job: Job): StripPlan | undefined {
  if (corner.length !== 2 || typeof shape.vectors === "function") return undefined;
  // A plan takes time for each strand, and a refusal asks for many plans.
  if (shape.rays?.some(({ thickness = 1 }) => Math.min(thickness, ...corner) > MOST_RECORDED_MOVES)) return undefined;
  const [rows, columns] = corner.map((heap) => roundUp(heap + 1, LANES));
  const plan = planMoves(shape, [rows - 1, columns - 1]);
  const recorded = plan.setRays.reduce((sum, ray) => sum + ray.entering.length, 2 * plan.singleMoveCount);
  if (plan.region.grows || plan.largestValue > MOST_VALUE || recorded > MOST_RECORDED_MOVES) return undefined;
  // Short steps come first: they rule out most slabs, and have the first claim on the loop's room for plain rays.
  const setRays = plan.setRays
    .filter(({ entering }) => entering.length > 0)
    .sort((a, b) => a.step[1] + a.step[2] - b.step[1] - b.step[2] || a.step[1] - b.step[1]);
  const singles = singleMovesAsRays(plan);
  if (setRays.length === 0 || setRays.length + singles.length > MOST_RAYS) return undefined;

  const loop = chooseLoop(setRays, singles.length, job);
  const inLoop = setRays.filter(isPlain).slice(0, STRIP_LOOPS[loop].plainRays);
  const plain = inLoop.map((ray) => ({ ...ray, entering: ray.entering.slice(1) }));
  const general = [...setRays.filter((ray) => !inLoop.includes(ray)), ...singles];
  const canShare = job.threads > 1;
  const usual = canShare && rows * columns >= LEAST_SHARED_CELLS ? "wavefront" : "one-thread";
  const threads = job.chooseMethod(usual, canShare ? THREAD_METHODS : [usual]) === "wavefront" ? job.threads : 1;
  return { plan, corner, rows, columns, loop, plain, general, threads, mirrors: false };
}

const recordsMoves = ({ plain, general }: StripPlan): boolean =>
  [...plain, ...general].some((ray) => ray.entering.length + ray.leaving.length > 0);

export function canMirror(strips: StripPlan): boolean {
  const { corner, plain, plan } = strips;
  const isQueen = !recordsMoves(strips) && plain.map(({ step }) => step).join(" ") === QUEEN_STEPS;
  return isQueen && corner[0] === corner[1] && plan.largestValue < 2 ** 16;
}

/** Where a ray's lines lie within a slab. Lanes outside the box reach into the margins. */
function placeLines({ step: [, a, b] }: SetRay, { rows, columns, mirrors }: StripPlan) {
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

function sizesOf(strips: StripPlan) {
  const { plan, rows, columns, threads } = strips;
  const rays = [...strips.plain, ...strips.general];
  const places = rays.map((ray) => placeLines(ray, strips));
  const lineBytes = places.reduce((sum, { classes, classBytes }) => sum + classes * classBytes, 0);
  // The loop tries four slabs at a time, so it may pass the last one.
  const slabs = Math.floor(plan.largestValue / SLAB_VALUES) + 5;
  const valueShift = plan.largestValue < 2 ** 16 ? 1 : 2;
  const rowsBack = Math.max(0, ...rays.flatMap((ray) => [...ray.entering, ...ray.leaving].map((move) => move[1])));
  const bandsOpen = threads === 1 ? 1 : OPEN_BANDS_PER_THREAD * threads;
  const ringRows = powerOfTwoAbove(Math.min(rows, rowsBack + bandsOpen * BAND_ROWS) - 1);
  // An odd number of cache lines spreads slabs, and rows, over the cache's sets.
  const staggered = (bytes: number): number => roundUp(bytes, 128) + 64;
  return {
    rays,
    places,
    slabs,
    slabBytes: staggered(lineBytes),
    summaryBytes: roundUp(slabs / 8, 16) + 16,
    scratchBytes: roundUp(SCRATCH_BYTES + LIST_BYTES_PER_SLAB * slabs, 64),
    valueShift,
    bandsOpen,
    ringRows,
    squaresAcross: strips.mirrors ? Math.ceil(rows / BAND_ROWS / 2) : 0,
    rowBytes: staggered((columns + 2 * LANES) * 2 ** valueShift),
  };
}

export function bytesForStrips(strips: StripPlan): number {
  const { places, slabs, slabBytes, summaryBytes, scratchBytes, ringRows, squaresAcross, rowBytes } = sizesOf(strips);
  // For each sum, a ray has at most MOST_PLAIN_RAYS addresses and a byte of its condition.
  const bytesBySum = (4 * MOST_PLAIN_RAYS + 1) * (strips.rows + strips.columns);
  const perRay = places.reduce((sum, { groups }) => sum + groups * summaryBytes + bytesBySum, 0);
  const cellBytes = ((strips.mirrors ? 2 : 1) * ringRows + 1) * rowBytes + squaresAcross ** 2 * SQUARE_BYTES;
  return slabs * slabBytes + perRay + strips.threads * scratchBytes + cellBytes + 4 * BLOCK_CELLS;
}

/** Gives the address of the StripTable. */
function* layOut(workspace: LatticeWorkspace, strips: StripPlan): Generator<undefined, number> {
  const { plan, rows, columns, plain, threads } = strips;
  const sizes = sizesOf(strips);
  const { slabBytes, rowBytes, ringRows, valueShift, summaryBytes, scratchBytes, squaresAcross } = sizes;
  const perSum = MOST_PLAIN_RAYS + strips.general.length;
  const linesBySum = workspace.allocate(4 * perSum * (rows + columns));
  const records: Fields<typeof StripRay>[] = [];
  let free = workspace.allocate(sizes.slabs * slabBytes);
  for (const [index, { step, entering, leaving, condition }] of sizes.rays.entries()) {
    const { classes, origin, groups, margin, classBytes } = sizes.places[index];
    const lines = free + margin;
    free += classes * classBytes;
    // The last plain ray stands in for any that are missing.
    const indexInSum = index < plain.length ? index : index - plain.length + MOST_PLAIN_RAYS;
    const indexEnd = index === plain.length - 1 ? MOST_PLAIN_RAYS : indexInSum + 1;
    const addresses = workspace.view(Int32Array, linesBySum, perSum * (rows + columns));
    for (let sum = 0; sum < rows + columns; sum++) {
      const line = lines + (sum % classes) * classBytes + origin - step[1] * Math.floor(sum / classes);
      for (let at = indexInSum; at < indexEnd; at++) addresses[sum * perSum + at] = line;
    }
    records.push({
      stepX: step[1],
      classes,
      classBytes,
      origin,
      lines,
      indexInSum,
      // A full line rules out a slab only if it stays full, and if every cell may use it.
      summaries: condition || leaving.length > 0 ? 0 : workspace.allocate(groups * summaryBytes),
      groupCount: groups,
      condition: yield* storeCondition(workspace, condition, Math.max(...strips.corner), 2 * LANES),
      ...storeRayMoves(workspace, plan.region, leaving, entering),
    });
  }
  const [rays, raysEnd] = storeRecords(workspace, StripRay, records);
  return workspace.struct(StripTable, {
    rays,
    raysEnd,
    plainEnd: rays + StripRay.bytes * plain.length,
    slabBytes,
    columns,
    rows,
    terminalSum: plan.shape.terminal?.sumAtMost ?? -1,
    values: workspace.allocate(ringRows * rowBytes),
    rowBytes,
    rowMask: ringRows - 1,
    valueShift,
    summaryBytes,
    scratch: workspace.allocate(threads * scratchBytes),
    scratchBytes,
    progress: workspace.allocate(BAND_PROGRESS_BYTES * Math.ceil(rows / BAND_ROWS)),
    linesBySum,
    sumBytes: 4 * perSum,
    mirror: strips.mirrors ? workspace.allocate(ringRows * rowBytes) : 0,
    squares: workspace.allocate(squaresAcross ** 2 * SQUARE_BYTES),
    squaresAcross,
    loopPlainRays: STRIP_LOOPS[strips.loop].plainRays,
    loopHasGeneralRays: STRIP_LOOPS[strips.loop].hasGeneralRays,
    recordsMoves: recordsMoves(strips),
  }).address;
}

export function* stripByStrip(workspace: LatticeWorkspace, strips: StripPlan): Blocks {
  const { kernel } = workspace;
  const { bandsOpen, valueShift } = sizesOf(strips);
  const [rows, columns] = strips.corner.map((heap) => heap + 1);
  const bands = Math.ceil(rows / BAND_ROWS);
  const blockRows = Math.ceil(BLOCK_CELLS / columns);
  const table = yield* layOut(workspace, strips);
  const crew = workspace.crew("takePiece", table, strips.threads - 1);
  const out = workspace.allocate((blockRows * columns) << valueShift);
  const block = workspace.view<Values>(valueShift === 1 ? Uint16Array : Uint32Array, out, blockRows * columns);
  for (let band = 0; band < bands; band++) {
    kernel.openBands(table, band, Math.min(bands, band + bandsOpen));
    while (!kernel.isBandDone(table, band)) {
      // The first band is done alone, so a caller that wants only the start of the table starts no helper.
      if (band > 0) crew.startHelpers();
      kernel.takePiece(table, 0);
      yield;
    }
    const end = Math.min(rows, (band + 1) * BAND_ROWS);
    for (let x = band * BAND_ROWS; x < end; x += blockRows) {
      const count = Math.min(blockRows, end - x);
      kernel.copyRows(table, x, count, columns, out);
      yield block.subarray(0, count * columns);
    }
  }
}
