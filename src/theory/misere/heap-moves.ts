// The rules of a one-heap game as the quotient reads them: the options of each heap, as lists of smaller heaps.
import { NimberError } from "../../errors.js";
import { type Game, partsOf } from "../../games/game.js";
import { isValid, optionsOf } from "../../games/guard.js";
import type { Budget } from "./budget.js";

/** Listing an option from a game's `moves` takes as long as this many look-ups. */
const STEPS_PER_OPTION = 100;
/** A typed array's own object, and what else is kept for each heap. */
const BYTES_PER_HEAP = 256;

/** Whether a position of the game is one heap, or as in Nim a sum of single heaps. */
const isHeapGame = ({ heaps = 1, sumsJoin }: Game): boolean => heaps === 1 || sumsJoin === true;

export function requireHeapGame(game: Game): void {
  if (isHeapGame(game)) return;
  throw new NimberError("UNSUPPORTED", `a quotient is for games on one heap, and ${game.name} has several`);
}

export class HeapMoves {
  /**
   * For each heap so far, its options one after another: a count, and that many heaps. Heaps with no move are left out
   * of them. A heap that the game rules out has no options, and is in none.
   */
  readonly options: Uint32Array[] = [];
  private readonly counts: number[] = [0];

  constructor(
    private readonly game: Game,
    private readonly budget: Budget,
  ) {}

  hasMove(heap: number): boolean {
    return this.options[heap].length > 0;
  }

  /** How many options the smaller heaps have in all, counting one for a heap with none. */
  countBefore(heap: number): number {
    return this.counts[heap];
  }

  async listUpTo(last: number): Promise<void> {
    while (this.options.length <= last) this.options.push(await this.list(this.options.length));
  }

  private async list(heap: number): Promise<Uint32Array> {
    const { game, budget } = this;
    const words: number[] = [];
    let count = 0;
    for (const option of isValid(game, [heap]) ? optionsOf(game, [heap]) : []) {
      const start = words.push(0);
      for (const part of partsOf(option).flat()) {
        if (part >= heap) {
          const cause = `${game.name} has a move from ${heap} that leaves ${part}`;
          throw new NimberError("UNSUPPORTED", `a quotient needs every move to leave smaller heaps, and ${cause}`);
        }
        if (this.hasMove(part)) words.push(part);
      }
      words[start - 1] = words.length - start;
      count++;
      budget.require(8 * words.length);
      if (budget.spend(STEPS_PER_OPTION)) await budget.job.yield();
    }
    if (budget.spend(STEPS_PER_OPTION)) await budget.job.yield();
    budget.hold(BYTES_PER_HEAP + 4 * words.length);
    this.counts.push(this.counts[heap] + Math.max(1, count));
    return Uint32Array.from(words);
  }
}
