// Cold positions of two heaps that never grow. Only a cold position does any work: it marks the cells that can move
// to it, so that in table order each cell has all its marks when its turn comes.
//
// An endless ray that crosses the rows marks a whole line at once, by noting the row from which that line is hot.
// Every other move marks single cells, in a ring buffer of as many rows as one move can span.
import {
  type LatticeShape,
  latticeOptions,
  type Ray,
  type Strand,
  strandsOfRay,
  vectorsOf,
} from "../../games/shapes/lattice.js";
import type { StreamRequest } from "../stream.js";
import type { Condition } from "./memory.js";
import { SIEVE_STEPS_PER_YIELD } from "./tuning.js";

/** Whether the ray crosses the rows, and its moves last until they leave the box. A shift may cut them short. */
const marksLines = ({ step, most = Infinity, shift }: Ray, to: number): boolean =>
  step[0] > 0 && Math.max(...step) <= to && (most + 1) * step[0] + (shift?.[0] ?? 0) > to;

function ringRows({ rays = [], vectors = [] }: LatticeShape, to: number): number {
  if (typeof vectors === "function") return to + 1;
  const spans = rays
    .filter((ray) => !marksLines(ray, to))
    .flatMap(strandsOfRay)
    .map(({ first, step, count }) => first[0] + step[0] * Math.min(count - 1, to));
  const longest = [...spans, ...vectors.map(([down]) => down)].reduce((a, b) => Math.max(a, b), 0);
  return 1 + Math.min(to, longest);
}

/** Lines fall into classes by their rows modulo the step. */
const linesPerClass = ({ step: [down, across] }: Ray, to: number): number => to + 1 + across * Math.floor(to / down);

export function bytesForSieve(shape: LatticeShape, to: number): number {
  const { rays = [] } = shape;
  const lines = rays.reduce((sum, ray) => sum + (marksLines(ray, to) ? ray.step[0] * linesPerClass(ray, to) : 0), 0);
  return (ringRows(shape, to) + rays.length + 16) * (to + 1) + 4 * lines;
}

/** 1 for each heap that passes the condition. */
const passingHeaps = (condition: Condition | undefined, to: number): Uint8Array | undefined =>
  condition && Uint8Array.from({ length: to + 1 }, (_, heap) => (condition(heap) ? 1 : 0));

/** For each line of one ray, the first row from which it has a move to a cold position. */
class HotLines {
  readonly strands: readonly Strand[];
  private readonly step: readonly number[];
  private readonly perClass: number;
  private readonly passing: Uint8Array | undefined;
  private readonly hotFrom: Int32Array;

  constructor(
    ray: Ray,
    private readonly to: number,
  ) {
    this.strands = strandsOfRay(ray);
    this.step = ray.step;
    this.perClass = linesPerClass(ray, to);
    this.passing = passingHeaps(ray.whenEachHeap, to);
    this.hotFrom = new Int32Array(ray.step[0] * this.perClass).fill(to + 1);
  }

  /** The line through (x, y) is this plus y. */
  private lineAt(x: number): number {
    const [down, across] = this.step;
    return (x % down) * this.perClass + across * (Math.floor(this.to / down) - Math.floor(x / down));
  }

  /** `row` is row x, which has had its `markRow`: a move that stays in it must mark its cell too. */
  markMovesTo(row: Uint8Array, x: number, y: number): void {
    const { passing } = this;
    for (const { first } of this.strands) {
      if (x + first[0] > this.to || y + first[1] > this.to) continue;
      if (first[0] === 0 && (!passing || passing[x] & passing[y + first[1]])) row[y + first[1]] = 1;
      const line = this.lineAt(x + first[0]) + y + first[1];
      this.hotFrom[line] = Math.min(this.hotFrom[line], x + first[0]);
    }
  }

  markRow(row: Uint8Array, x: number): void {
    const { passing } = this;
    const hotFrom = this.hotFrom.subarray(this.lineAt(x));
    // The sign bit says whether the line is hot, without a branch that could not be predicted.
    if (!passing) for (let y = 0; y < row.length; y++) row[y] |= (hotFrom[y] - x - 1) >>> 31;
    else if (passing[x]) for (let y = 0; y < row.length; y++) row[y] |= ((hotFrom[y] - x - 1) >>> 31) & passing[y];
  }
}

/** One batch for each row, and undefined wherever the caller may yield. */
export function* sieveCold(shape: LatticeShape, request: StreamRequest): Generator<Float64Array | undefined> {
  const { to, job, outcomes } = request;
  const { rays = [] } = shape;
  const side = to + 1;
  const rows = ringRows(shape, to);
  const terminalSum = shape.terminal?.sumAtMost ?? -1;
  const isHot = new Uint8Array(rows * side);
  const lines = rays.filter((ray) => marksLines(ray, to)).map((ray) => new HotLines(ray, to));
  const cellRays = rays
    .filter((ray) => !marksLines(ray, to))
    .map((ray) => ({ strands: strandsOfRay(ray), passing: passingHeaps(ray.whenEachHeap, to) }));
  const listed = vectorsOf(shape, 2, to);
  const vectors = Int32Array.from(listed.filter((vector) => Math.max(...vector) <= to).flat());
  const hasMove = (x: number, y: number): boolean => !latticeOptions({ ...shape, vectors: listed }, [x, y]).next().done;
  let steps = 0;

  function markMovesTo(row: Uint8Array, x: number, y: number): void {
    for (const ray of lines) {
      ray.markMovesTo(row, x, y);
      steps += ray.strands.length;
    }
    for (let at = 0; at < vectors.length; at += 2) {
      if (x + vectors[at] <= to && y + vectors[at + 1] <= to)
        isHot[((x + vectors[at]) % rows) * side + y + vectors[at + 1]] = 1;
    }
    steps += vectors.length;
    for (const { strands, passing } of cellRays) {
      for (const { first, step, count } of strands) {
        let [u, v, t] = [x + first[0], y + first[1], 0];
        for (; t < count && u <= to && v <= to; t++, u += step[0], v += step[1]) {
          if (!passing || passing[u] & passing[v]) isHot[(u % rows) * side + v] = 1;
        }
        steps += t + 1;
      }
    }
  }

  for (let x = 0; x <= to; x++) {
    const row = isHot.subarray((x % rows) * side, ((x % rows) + 1) * side);
    for (const ray of lines) ray.markRow(row, x);
    // A terminal cell reaches no cold position, whatever its marks.
    const nextUnmarked = (from: number): number =>
      from <= Math.min(to, terminalSum - x) ? from : row.indexOf(0, from);
    const found: number[] = [];
    for (let y = nextUnmarked(0); y >= 0; y = nextUnmarked(y + 1)) {
      if (outcomes !== "misere" || hasMove(x, y)) {
        found.push(x, y);
        markMovesTo(row, x, y);
      }
      if (++steps < SIEVE_STEPS_PER_YIELD) continue;
      steps = 0;
      yield;
    }
    row.fill(0);
    job.report(x + 1, side);
    yield Float64Array.from(found);
  }
}
