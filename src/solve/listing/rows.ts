// How far a list of two-heap positions is the start of the endless list. In ascending order, a position (x,y) far
// outside the box comes before every position of a later row, so each row must be shown to have no such position.
//
// The proof is a move that takes any amount from the second heap. No move joins two positions of one value, so once
// such a move leads from every (x,y) past the box to a listed position, row x has no more. With a block, it must lead
// to that many.
import { programOf } from "../../engines/compiled/proofs/program-of.js";
import { boundsOf, cornerOf } from "../../engines/rows.js";
import type { ColdBatches } from "../../engines/stream.js";
import type { RayMove } from "../../games/rule/program.js";
import { quickRangeOf, type Range } from "../../games/rule/structure/range.js";
import type { Term } from "../../games/rule/terms.js";
import type { RangeRun } from "../run.js";

/** A longer step is not tried, since each of its residues is checked. */
const LONGEST_STEP = 1024;

const isAlongRow = ({ step, firsts, count }: RayMove): boolean =>
  count === Number.POSITIVE_INFINITY &&
  step[0] === 0 &&
  step[1] > 0 &&
  step[1] <= LONGEST_STEP &&
  firsts.some(([fromFirstHeap]) => fromFirstHeap === 0);

/** Watches the positions of a box go by, and finds the first row that may have another outside it. */
export class RowWatcher {
  /** All rows before it are whole. Final once the batches have ended. */
  firstOpenRow: number = 0;
  private readonly rays: readonly RayMove[];
  private readonly terminal: Term | undefined;
  private readonly valid: Term | undefined;
  private readonly corner: readonly number[];
  /** The second heaps that are listed in row `firstOpenRow`. */
  private listed: number[] = [];
  private isStuck: boolean = false;
  /** Sums over the largest square of the box, which are 0 if the list is its own mirror image there. */
  private surplus: number = 0;
  private checksum: number = 0;

  constructor(private readonly run: RangeRun) {
    const program = programOf(run.game);
    this.rays = program?.moves.flatMap((move) => (move.kind === "ray" && isAlongRow(move) ? [move] : [])) ?? [];
    this.terminal = program?.terminal;
    this.valid = program?.valid;
    this.corner = cornerOf(run.game, boundsOf(run));
  }

  /** Whether the game has a move that can show a row to be whole. */
  get canClose(): boolean {
    return this.rays.length > 0;
  }

  /** Once the batches have ended. It may miss a difference, by a chance of about 2^-32. */
  get lacksMirrorImages(): boolean {
    return this.surplus !== 0 || this.checksum !== 0;
  }

  async *watch(batches: ColdBatches): ColdBatches {
    for await (const batch of batches) {
      for (let at = 0; at < batch.length; at += 2) this.add(batch[at], batch[at + 1]);
      yield batch;
    }
    this.closeRowsBefore(this.corner[0] + 1);
  }

  private add(x: number, y: number): void {
    const [low, high, sign] = [Math.min(x, y), Math.max(x, y), Math.sign(y - x)];
    if (high <= this.corner[0] && high <= this.corner[1]) {
      const mixed = Math.imul(low ^ Math.imul(high, 0x9e3779b1), 0x85ebca6b);
      this.checksum = (this.checksum + sign * Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35)) | 0;
      this.surplus += sign;
    }
    this.closeRowsBefore(x);
    if (!this.isStuck && this.canClose) this.listed.push(y);
  }

  private closeRowsBefore(end: number): void {
    for (; !this.isStuck && this.firstOpenRow < end; this.firstOpenRow++) {
      this.isStuck = !this.isWhole(this.firstOpenRow);
      if (this.isStuck) return;
      this.listed = [];
    }
  }

  private isWhole(x: number): boolean {
    const past = this.corner[1] + 1;
    const outside: Range[] = [
      { least: x, most: x },
      { least: past, most: Number.POSITIVE_INFINITY },
    ];
    const neverHolds = (test: Term): boolean => quickRangeOf(test, outside).most === 0;
    if (this.valid && neverHolds(this.valid)) return true;
    if (this.terminal && !neverHolds(this.terminal)) return false;
    const isOpen = ({ openIf }: RayMove): boolean => openIf.every((test) => quickRangeOf(test, outside).least > 0);
    return this.rays.some((ray) => isOpen(ray) && this.reachesListed(ray, past));
  }

  /** From each position past the box. Those of one step stand for all, since a longer move reaches the same options. */
  private reachesListed({ firsts, step: [, step] }: RayMove, past: number): boolean {
    for (let y = past; y < past + step; y++) {
      const reached = this.listed.filter((option) =>
        firsts.some(([across, first]) => across === 0 && y - first >= option && (y - first - option) % step === 0),
      );
      if (reached.length < (this.run.block ?? 1)) return false;
    }
    return true;
  }
}
