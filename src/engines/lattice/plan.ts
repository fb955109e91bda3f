// Sorts a shape's moves, for one region, into rays that keep a set of values for each line, and single moves.
// A set answers for all of a ray's moves at once, but only a ray whose options follow its lines can keep one.
import {
  type LatticeShape,
  type Ray,
  type Strand,
  strandsOfRay,
  type Vector,
  vectorsOf,
} from "../../games/shapes/lattice.js";
import { dot, inThreeHeaps, type Region, rankOf, regionBelow } from "../../games/shapes/lattice-region.js";
import { SET_HEADER_BYTES } from "../../generated/lattice.js";
import type { Job } from "../../runtime/job.js";
import type { StreamRequest } from "../stream.js";
import { type Condition, roundUp } from "./memory.js";
import { RAY_METHODS } from "./methods.js";
import { FREE_SET_BYTES, LEAST_MOVES_FOR_SETS, MOST_SET_BYTES_PER_CELL } from "./tuning.js";

/** A ray that keeps, for each of its lines, the set of the values that its moves reach. */
export interface SetRay {
  readonly step: Vector;
  /** The first move of each of its strands, whose option's value enters the set. */
  readonly entering: readonly Vector[];
  /** For a ray with a greatest step, the move just past it, whose option's value leaves the set. */
  readonly leaving: readonly Vector[];
  readonly condition?: Condition;
}

export interface MovePlan {
  readonly shape: LatticeShape;
  readonly heaps: number;
  readonly outcomes: StreamRequest["outcomes"];
  readonly region: Region;
  readonly largestValue: number;
  /** The size of one line's set, header included. */
  readonly setBytes: number;
  readonly setRays: readonly SetRay[];
  /** The other rays' strands, cut off where they leave the region. */
  readonly singleStrands: readonly Strand[];
  /** These two are bounds, and leave out an endless set of vectors: a plan never lists one. */
  readonly singleMoveCount: number;
  readonly cellsBack: number;
}

export interface SingleMoves {
  readonly condition?: Condition;
  readonly moves: readonly Vector[];
}

const moveAt = ({ first, step }: Strand, t: number): Vector => first.map((entry, heap) => entry + t * step[heap]);
const fits = ({ extents }: Region, move: Vector): boolean =>
  move.every((take, heap) => Math.abs(take) <= extents[heap]);
export const sameVector = (a: Vector, b: Vector): boolean => a.every((entry, heap) => entry === b[heap]);

/** How many of a strand's moves could be legal somewhere in the region, were it endless. */
function roomFor({ first, step }: Strand, { extents }: Region): number {
  let room = Infinity;
  for (let heap = 0; heap < 3; heap++) {
    const entry = step[heap];
    if (entry !== 0) room = Math.min(room, Math.floor((Math.sign(entry) * extents[heap] - first[heap]) / entry) + 1);
  }
  return Math.max(0, room);
}

function strandsIn(ray: Ray): Strand[] {
  const step = inThreeHeaps(ray.step);
  return strandsOfRay(ray).map(({ first, count, whenEachHeap }) => ({
    first: inThreeHeaps(first),
    step,
    count,
    whenEachHeap,
  }));
}

/** Undefined if sets would be wrong. `valuesAreMexes` says that no position has the value of one of its options. */
function asSetRay(strands: readonly Strand[], region: Region, valuesAreMexes: boolean): SetRay | undefined {
  const [leader] = strands;
  const { step, first, count, whenEachHeap: condition } = leader;
  // A position's options must be its first option and those of the position one step back, wherever that exists.
  const followsLines = rankOf(region, step) > 0 && step.every((entry, heap) => entry <= 0 || first[heap] >= 0);
  if (!followsLines || !fits(region, step)) return undefined;
  const entering = strands.map((strand) => strand.first).filter((move) => fits(region, move));
  if (strands.every((strand) => count >= roomFor(strand, region))) return { step, entering, leaving: [], condition };
  // A value can leave a set only if it is in there once, which holds where the options are options of one another.
  const valuesDiffer = valuesAreMexes && !condition && strands.length === 1 && sameVector(first, step);
  return valuesDiffer ? { step, entering, leaving: [moveAt(leader, count)] } : undefined;
}

/** With a `job`, each ray's method is chosen through it. */
export function planMoves(
  shape: LatticeShape,
  corner: Vector,
  outcomes?: StreamRequest["outcomes"],
  job?: Job,
): MovePlan {
  const region = regionBelow(shape, corner);
  const movesOf = (strand: Strand): number => Math.min(strand.count, roomFor(strand, region));
  const countMoves = (strands: readonly Strand[]): number => strands.reduce((sum, strand) => sum + movesOf(strand), 0);
  const rays = (shape.rays ?? []).map(strandsIn);
  const { vectors = [] } = shape;
  const endless = typeof vectors === "function";
  const listed = endless ? [] : vectors.map(inThreeHeaps).filter((move) => fits(region, move));

  const mostOptions = endless ? region.cells : countMoves(rays.flat()) + listed.length;
  const largestValue = outcomes ? 1 : Math.min(mostOptions, region.topLevel);
  const setBytes = SET_HEADER_BYTES + roundUp((largestValue + 2) / 8, 16);
  const setRays: SetRay[] = [];
  const singleStrands: Strand[] = [];
  for (const strands of rays) {
    const ray = asSetRay(strands, region, !outcomes && !shape.terminal);
    const setsPay =
      ray &&
      movesOf(strands[0]) >= LEAST_MOVES_FOR_SETS &&
      rankOf(region, ray.step) * setBytes <= MOST_SET_BYTES_PER_CELL * region.cells + FREE_SET_BYTES;
    const usual = setsPay ? "line-sets" : "single-moves";
    const method = job?.chooseMethod(usual, ray ? RAY_METHODS : ["single-moves"]) ?? usual;
    if (ray && method === "line-sets") setRays.push(ray);
    else
      for (const strand of strands) if (movesOf(strand) > 0) singleStrands.push({ ...strand, count: movesOf(strand) });
  }

  const farthest = [
    ...listed,
    ...setRays.flatMap((ray) => [...ray.entering, ...ray.leaving]),
    ...singleStrands.map((strand) => moveAt(strand, strand.count - 1)),
  ].reduce((most, move) => Math.max(most, dot(region.strides, move)), 0);
  const cellsBack = endless || region.grows ? region.cells : farthest;
  const singleMoveCount = countMoves(singleStrands) + listed.length;
  const heaps = corner.length;
  return { shape, heaps, outcomes, region, largestValue, setBytes, setRays, singleStrands, singleMoveCount, cellsBack };
}

/** The plan's single moves, by condition, in ascending order of what they take from the last heap. */
export function groupSingleMoves({ shape, heaps, region, singleStrands }: MovePlan): SingleMoves[] {
  const vectors = vectorsOf(shape, heaps, Math.max(...region.extents)).map(inThreeHeaps);
  const byCondition = new Map<Condition | undefined, Vector[]>([[undefined, vectors]]);
  for (const strand of singleStrands) {
    const moves = byCondition.get(strand.whenEachHeap) ?? [];
    byCondition.set(strand.whenEachHeap, moves);
    for (let t = 0; t < strand.count; t++) moves.push(moveAt(strand, t));
  }
  return [...byCondition]
    .map(([condition, moves]) => ({
      condition,
      moves: moves.filter((move) => fits(region, move)).sort((a, b) => a[2] - b[2]),
    }))
    .filter(({ moves }) => moves.length > 0);
}
