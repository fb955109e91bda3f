// Decides whether a shape suits assembly/lattice/strips.ts, and by which of its methods. assembly/lattice/layout.ts
// defines the words.
import type { LatticeShape, Vector } from "../../games/shapes/lattice.js";
import { LANES, MOST_PLAIN_RAYS, SLAB_VALUES } from "../../generated/lattice.js";
import type { Job } from "../../runtime/job.js";
import { roundUp } from "./memory.js";
import { areImages, hasSymmetricVectors, type LineRay, type StripMoves, sameVector, sortMoves } from "./strip-moves.js";
import { LEAST_SHARED_CELLS, MOVES_PER_CELL_COST } from "./tuning.js";

/** The inner loops by name, and how many plain rays each has room for. One with room to spare repeats its last. */
export const STRIP_LOOPS = { "no-plain": 0, "two-plain": 2, "three-plain": 3, "five-plain": 5 } as const;
export const THREAD_METHODS = ["one-thread", "wavefront"] as const;
export const TILE_METHODS = ["by-slabs", "by-antidiagonals"] as const;
type StripLoop = keyof typeof STRIP_LOOPS;

/** A slab's number has 16 bits, and a tile's list runs a few slabs beyond the last. */
const MOST_VALUE: number = SLAB_VALUES * (2 ** 16 - 128);

export interface StripPlan {
  readonly moves: StripMoves;
  readonly corner: Vector;
  /** The box is padded to whole strips and tiles. */
  readonly rows: number;
  readonly columns: number;
  /** Cells with at most this sum have no move. */
  readonly terminalSum: number;
  readonly loop: StripLoop;
  /** The loop itself gives a plain ray's lines the value of its step, so that move is not among its `entering` ones. */
  readonly plain: readonly LineRay[];
  readonly general: readonly LineRay[];
  /** Whether a tile is solved a slab at a time, by assembly/lattice/queen.ts. `plain` is then in its order. */
  readonly isQueen: boolean;
  readonly threads: number;
  /** Whether the cells below the diagonal are reflected, which saves their work and keeps half of them in memory. */
  readonly mirrors: boolean;
  /** Whether only the statistics are wanted. Then no rows are kept. */
  readonly counts: boolean;
}

const canBePlain = ({ step, entering, gate }: LineRay): boolean => gate === 0 && sameVector(entering[0], step);

function chooseLoop(plainCount: number, job: Job): StripLoop {
  const loops = Object.keys(STRIP_LOOPS) as StripLoop[];
  const usual = loops.find((name) => STRIP_LOOPS[name] >= Math.min(plainCount, MOST_PLAIN_RAYS)) as StripLoop;
  return job.chooseMethod(usual, plainCount > 0 ? loops : [usual]);
}

/** Short steps rule out most slabs, so they have the first claim. A mirror needs a ray and its image treated alike. */
function raysInLoop(candidates: readonly LineRay[], room: number): LineRay[] {
  const partsImages = room > 0 && room < candidates.length && areImages(candidates[room - 1], candidates[room]);
  return candidates.slice(0, partsImages ? room - 1 : room);
}

const QUEEN_STEPS: readonly Vector[] = [
  [0, 1],
  [1, 0],
  [1, 1],
];

/** The rays in the order of QUEEN_STEPS, if they are just those three, and record no move. */
function asQueen(plain: readonly LineRay[]): LineRay[] | undefined {
  const simple = plain.filter((ray) => ray.entering.length + ray.leaving.length === 0);
  const found = QUEEN_STEPS.flatMap((step) => simple.find((ray) => sameVector(ray.step, step)) ?? []);
  return found.length === plain.length && found.length === QUEEN_STEPS.length ? found : undefined;
}

/** A plan with no mirror, or undefined for a shape that strips cannot take. */
export function planStrips(shape: LatticeShape, corner: Vector, job: Job): StripPlan | undefined {
  if (corner.length !== 2) return undefined;
  const [rows, columns] = corner.map((heap) => roundUp(heap + 1, LANES));
  const moves = sortMoves(shape, [rows - 1, columns - 1]);
  if (!moves || moves.largestValue > MOST_VALUE) return undefined;

  const candidates = moves.rays.filter(canBePlain);
  const loop = chooseLoop(candidates.length, job);
  const inLoop = raysInLoop(candidates, STRIP_LOOPS[loop]);
  const plain = inLoop.map((ray) => ({ ...ray, entering: ray.entering.slice(1) }));
  const general = moves.rays.filter((ray) => !inLoop.includes(ray));
  const canShare = job.threads > 1;
  const singleMoves = [...plain, ...general].reduce((sum, ray) => sum + ray.entering.length, moves.vectors.length);
  const work = rows * columns * (1 + moves.conditions.length + singleMoves / MOVES_PER_CELL_COST);
  const usual = canShare && work >= LEAST_SHARED_CELLS ? "wavefront" : "one-thread";
  const threads = job.chooseMethod(usual, canShare ? THREAD_METHODS : [usual]) === "wavefront" ? job.threads : 1;
  const terminalSum = shape.terminal?.sumAtMost ?? -1;
  const hasOthers = general.length + moves.vectors.length + moves.conditions.length > 0;
  const queen = hasOthers ? undefined : asQueen(plain);
  const isQueen = queen !== undefined && job.chooseMethod("by-slabs", TILE_METHODS) === "by-slabs";
  const rays = { loop, plain: queen ?? plain, general, isQueen };
  return { moves, corner, rows, columns, terminalSum, ...rays, threads, mirrors: false, counts: false };
}

/** The ray that is this one with its heaps exchanged, and keeps its lines in the same way. */
export function imageOf(ray: LineRay, { plain, general }: StripPlan): LineRay | undefined {
  return (plain.includes(ray) ? plain : general).find((other) => areImages(ray, other));
}

export function canMirror(strips: StripPlan): boolean {
  const { moves, corner, plain, general } = strips;
  const canContinue = (ray: LineRay): boolean => Math.max(...ray.step) <= LANES && imageOf(ray, strips) !== undefined;
  const isSymmetric = [...plain, ...general].every(canContinue) && hasSymmetricVectors(moves);
  return isSymmetric && corner[0] <= corner[1] && moves.largestValue < 2 ** 16;
}
