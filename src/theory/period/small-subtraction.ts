import binary from "../../generated/period.js";
import { Workspace } from "../../runtime/wasm/workspace.js";
import { type PeriodResult, proofOf } from "./result.js";
import { repeatedState } from "./theorems.js";

interface Kernel {
  smallSubtractionPeriod(
    table: number,
    capacity: number,
    to: number,
    moves: number,
    moveCount: number,
    cap: number,
    terminal: number,
    preperiod: number,
  ): number;
}

/** Within these, one call takes milliseconds at the most. */
const MOST_MOVES = 32;
const LARGEST_MOVE = 2 ** 16;
const CAPACITY = 2 ** 20;
const MARGIN = 64;
const TOO_HARD = -1;
const oneHot = (value: number): number => 1 << value;

/** A game whose own memory limit is below this may be refused by the general search, and so has to go through it. */
export const SMALL_SUBTRACTION_BYTES: number = 16 * CAPACITY;

/** Gives what `findPeriod` gives, for one small subtraction game after another, with no set-up between them. */
export class SmallSubtraction {
  private readonly workspace: Workspace<Kernel>;
  private readonly table: number;
  /** The preperiod, and then the moves. */
  private readonly words: Uint32Array;

  private constructor(workspace: Workspace<Kernel>) {
    this.workspace = workspace;
    const words = workspace.allocate(4 * (1 + MOST_MOVES));
    this.table = workspace.allocate(MARGIN + LARGEST_MOVE + CAPACITY + MARGIN) + MARGIN + LARGEST_MOVE;
    this.words = workspace.view(Uint32Array, words, 1 + MOST_MOVES);
  }

  static async open(): Promise<SmallSubtraction> {
    return new SmallSubtraction(await Workspace.open<Kernel>(binary));
  }

  /** `moves` is ascending and has no repeats. Undefined for a game that is not small enough. */
  period(moves: readonly number[], to: number, ofOutcomes: boolean, misere: boolean): PeriodResult | undefined {
    const { words } = this;
    const reach = moves[moves.length - 1];
    if (moves.length > MOST_MOVES || reach > LARGEST_MOVE) return undefined;
    for (let index = 0; index < moves.length; index++) words[1 + index] = moves[index];
    const period = this.workspace.kernel.smallSubtractionPeriod(
      this.table,
      CAPACITY,
      Math.min(to, CAPACITY),
      words.byteOffset + 4,
      moves.length,
      oneHot(ofOutcomes ? 1 : 7),
      oneHot(misere ? 1 : 0),
      words.byteOffset,
    );
    if (period === TOO_HARD) return undefined;
    const theorem = repeatedState(reach, ofOutcomes);
    if (period === 0) return { proved: false, checkedTo: to, theorem: theorem.name };
    return proofOf(theorem, { period, preperiod: words[0], saltus: 0 }, to);
  }

  close(): void {
    this.workspace.release();
  }
}
