// The genus and class of any game's positions, from its rules.
import { NimberError } from "../../errors.js";
import { type Game, type Option, type Position, partsOf } from "../../games/game.js";
import { canonicalOf, cycleFault, describePosition, optionsOf } from "../../games/guard.js";
import type { Budget } from "./budget.js";
import { Forms } from "./forms.js";
import type { GameTable, Genus, GenusClass } from "./genus.js";
import { TAME_GAMES } from "./tame.js";

/** They are kept on the JavaScript heap, which `--memory` cannot enlarge. */
export const MOST_POSITIONS: number = 2 ** 22;
const MOST_DEPTH = 2 ** 19;
const BYTES_PER_POSITION = 100;
const BYTES_PER_FRAME = 1000;
const STEPS_PER_OPTION = 100;
const ON_PATH = -1;

interface Frame {
  readonly position: Position;
  readonly key: string;
  readonly moves: Iterator<Option>;
  readonly options: Set<number>;
  /** Of the option under way: the parts that are still to be added, and the sum of the others. */
  parts: Position[] | undefined;
  total: number;
}

/** It takes a game to be tame until a position shows otherwise, and then starts again with canonical forms. */
export class Classifier {
  private table: GameTable = TAME_GAMES;
  private readonly known = new Map<string, number>();

  constructor(
    private readonly game: Game,
    private readonly budget: Budget,
  ) {}

  async classify(position: Position): Promise<{ genus: Genus; class: GenusClass }> {
    const number = await this.numberOf(canonicalOf(this.game, position.slice()));
    if (number !== undefined) return { genus: this.table.genusOf(number), class: this.table.classOf(number) };
    this.budget.release(BYTES_PER_POSITION * this.known.size);
    this.known.clear();
    this.table = new Forms(this.budget);
    return this.classify(position);
  }

  /** Undefined if the table cannot hold some position on the way. */
  private async numberOf(root: Position): Promise<number | undefined> {
    const { game, known, table, budget } = this;
    const path: Frame[] = [];
    if (!known.has(root.join())) this.enter(root, path);
    for (let frame = path.at(-1); frame; frame = path.at(-1)) {
      if (budget.spend(STEPS_PER_OPTION)) await budget.job.yield();
      const part = frame.parts?.at(-1);
      if (part) {
        const number = known.get(part.join());
        if (number === undefined || number === ON_PATH) this.enter(part, path);
        else {
          const total = frame.total === 0 ? number : table.sum(frame.total, number);
          frame.total = typeof total === "number" ? total : await total;
          frame.parts?.pop();
        }
        continue;
      }
      if (frame.parts) frame.options.add(frame.total);
      const { done, value: option } = frame.moves.next();
      if (!done) {
        frame.parts = partsOf(option as Option).map((left) => canonicalOf(game, left));
        frame.total = 0;
        continue;
      }
      const number = table.withOptions([...frame.options]);
      if (number === undefined) return undefined;
      known.set(frame.key, number);
      path.pop();
    }
    return known.get(root.join());
  }

  private enter(position: Position, path: Frame[]): void {
    const { game, known, budget } = this;
    const key = position.join();
    if (known.has(key)) {
      const cycle = path.slice(path.findIndex((frame) => frame.key === key));
      throw cycleFault(game.name, cycle.length, (step) => describePosition(cycle[step].position));
    }
    if (known.size >= MOST_POSITIONS || path.length >= MOST_DEPTH) {
      const cause = path.length >= MOST_DEPTH ? "a play of more than 2^19 moves" : "more than 2^22 positions";
      throw new NimberError(
        "LIMIT",
        `the genus of ${game.name} at ${describePosition((path[0] ?? { position }).position)} needs ${cause}`,
      );
    }
    budget.hold(BYTES_PER_POSITION);
    budget.require(BYTES_PER_FRAME * path.length);
    known.set(key, ON_PATH);
    path.push({ position, key, moves: optionsOf(game, position), options: new Set(), parts: undefined, total: 0 });
  }
}
