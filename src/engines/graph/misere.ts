// Misere outcomes do not add, so a sum is searched as one position of a larger game. That position lists the components
// that still have a move, in ascending order, each as: its game's number, its length, its numbers.
import { type Game, type Outcome, outcomeOfValue, type Position, partsOf } from "../../games/game.js";
import { canonicalOf, describePosition, optionsOf } from "../../games/guard.js";
import type { Job } from "../../runtime/job.js";
import type { SearchSettings } from "./search.js";
import { GraphSolver } from "./solver.js";

export interface Component {
  readonly game: Game;
  readonly position: Position;
}

/** It remembers across calls, which must not overlap. */
export interface MisereSearch {
  outcome(components: readonly Component[]): Promise<Outcome>;
  close(): void;
}

function compare(a: Position, b: Position): number {
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return a[at] - b[at];
  return 0;
}

function split(whole: Position): Position[] {
  const pieces: Position[] = [];
  for (let at = 0; at < whole.length; at += 2 + whole[at + 1]) pieces.push(whole.slice(at, at + 2 + whole[at + 1]));
  return pieces;
}

function join(pieces: Position[]): Position {
  const whole: number[] = [];
  for (const piece of pieces.sort(compare)) for (const number of piece) whole.push(number);
  return whole;
}

/** The larger game. A piece is one component, as its position lists it. */
class SumGame implements Game {
  readonly name: string = "the misere game";
  readonly heaps = "any";
  private readonly games: Game[] = [];

  /** None for a component that has no move. */
  piecesOf(game: Game, position: Position): Position[] {
    if (optionsOf(game, position).next().done) return [];
    if (!this.games.includes(game)) this.games.push(game);
    const form = canonicalOf(game, position.slice());
    return [[this.games.indexOf(game), form.length, ...form]];
  }

  *moves(whole: Position): Generator<Position> {
    const pieces = split(whole);
    for (const [index, piece] of pieces.entries()) {
      if (index > 0 && compare(piece, pieces[index - 1]) === 0) continue;
      const game = this.games[piece[0]];
      for (const option of optionsOf(game, piece.slice(2))) {
        const left = pieces.toSpliced(index, 1);
        for (const part of partsOf(option)) left.push(...this.piecesOf(game, part));
        yield join(left);
      }
    }
  }

  describe(whole: Position): string {
    return split(whole)
      .map((piece) => `${this.games[piece[0]].name} ${describePosition(piece.slice(2))}`)
      .join(" + ");
  }
}

export async function openMisereSearch(job: Job, { effort }: SearchSettings = {}): Promise<MisereSearch> {
  const sum = new SumGame();
  const solver = await GraphSolver.open(sum, job, { effort, misere: true, describe: (whole) => sum.describe(whole) });
  return {
    async outcome(components) {
      const whole = join(components.flatMap(({ game, position }) => sum.piecesOf(game, position)));
      return outcomeOfValue((await solver.solve([whole], false))[0]);
    },
    close: () => solver.close(),
  };
}
