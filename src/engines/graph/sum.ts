// Misere play, a pass and a block do not add over a sum, so it is searched as one position of a larger game. That position
// is a 1 if the pass is unused or else a 0, and then the components in ascending order, each as: the number of its slot,
// its length, its numbers.
//
// A slot is a game, so that equal components are interchangeable; they are in canonical form, and those with no move are
// left out. A block counts distinct options, so there each component has a slot of its own and stays as it is.
import { type Game, type Option, type Outcome, outcomeOfValue, type Position, partsOf } from "../../games/game.js";
import { canonicalOf, describePosition, optionsOf } from "../../games/guard.js";
import type { Job } from "../../runtime/job.js";
import { countsOptions, describeVariant, type Play, splitFault } from "../play.js";
import { GraphSolver, type SearchSettings } from "./solver.js";

export interface Component {
  readonly game: Game;
  readonly position: Position;
}

/** The pass, if there is one, is unused. It remembers across calls, which must not overlap. */
export interface SumSearch {
  outcome(components: readonly Component[]): Promise<Outcome>;
  /** Not in misere play, nor with a block. */
  value(components: readonly Component[]): Promise<number>;
  close(): void;
}

function compare(a: Position, b: Position): number {
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return a[at] - b[at];
  return 0;
}

function split(whole: Position): Position[] {
  const pieces: Position[] = [];
  for (let at = 1; at < whole.length; at += 2 + whole[at + 1]) pieces.push(whole.slice(at, at + 2 + whole[at + 1]));
  return pieces;
}

function join(mayPass: number, pieces: Position[]): Position {
  const whole = [mayPass];
  for (const piece of pieces.sort(compare)) for (const number of piece) whole.push(number);
  return whole;
}

/** The larger game. A piece is one component, as its position lists it. */
class SumGame implements Game {
  readonly heaps = "any";
  private readonly slots: { readonly game: Game; readonly place: number }[] = [];
  private readonly countsOptions: boolean;

  constructor(private readonly play: Play) {
    this.countsOptions = countsOptions(play);
  }

  get name(): string {
    return `${this.onlyGame?.name ?? "the sum"}${this.play.misere ? " in misere play" : ""}${describeVariant(this.play)}`;
  }

  private get onlyGame(): Game | undefined {
    const game = this.slots[0]?.game;
    return this.slots.every((slot) => slot.game === game) ? game : undefined;
  }

  wholeOf(components: readonly Component[]): Position {
    const pieces = components.flatMap(({ game, position }, index) =>
      this.piecesOf(this.slotOf(game, this.countsOptions ? index : 0), position),
    );
    return join(Number(this.play.pass ?? false), pieces);
  }

  *moves(whole: Position): Generator<Option> {
    const [mayPass] = whole;
    const pieces = split(whole);
    let canMove = false;
    for (const [index, piece] of pieces.entries()) {
      if (index > 0 && compare(piece, pieces[index - 1]) === 0) continue;
      const { game } = this.slots[piece[0]];
      for (const option of optionsOf(game, piece.slice(2))) {
        const parts = partsOf(option);
        if (parts.length > 1 && this.countsOptions) throw splitFault(game, this.play);
        const left = pieces.toSpliced(index, 1);
        for (const part of parts) left.push(...this.piecesOf(piece[0], part));
        canMove = true;
        yield this.leave(mayPass, left);
      }
    }
    if (mayPass && canMove) yield this.leave(0, pieces);
  }

  describe(whole: Position): string {
    const nameOf = (slot: number): string => (this.onlyGame ? "" : `${this.slots[slot].game.name} `);
    return split(whole)
      .map((piece) => nameOf(piece[0]) + describePosition(piece.slice(2)))
      .join(" + ");
  }

  /** Once the pass is used, the values of normal play add up again. */
  private leave(mayPass: number, pieces: Position[]): Option {
    if (mayPass || this.play.misere || this.countsOptions) return join(mayPass, pieces);
    return { sum: pieces.map((piece) => [0, ...piece]) };
  }

  private slotOf(game: Game, place: number): number {
    const slot = this.slots.findIndex((known) => known.game === game && known.place === place);
    return slot >= 0 ? slot : this.slots.push({ game, place }) - 1;
  }

  private piecesOf(slot: number, position: Position): Position[] {
    if (this.countsOptions) return [[slot, position.length, ...position]];
    const { game } = this.slots[slot];
    if (optionsOf(game, position).next().done) return [];
    const form = canonicalOf(game, position.slice());
    return [[slot, form.length, ...form]];
  }
}

export async function openSumSearch(job: Job, play: Play, settings: SearchSettings = {}): Promise<SumSearch> {
  const sum = new SumGame(play);
  const { misere, block } = play;
  const solver = await GraphSolver.open(sum, job, {
    ...settings,
    misere,
    block,
    describe: (whole) => sum.describe(whole),
  });
  return {
    outcome: async (components) => outcomeOfValue((await solver.solve([sum.wholeOf(components)], false))[0]),
    value: async (components) => (await solver.solve([sum.wholeOf(components)], true))[0],
    close: () => solver.close(),
  };
}
