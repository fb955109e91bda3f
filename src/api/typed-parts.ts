// The parts of a sum as they were typed, where that is not as numbers: coins such as HTTHT, or the name of a node. The
// solvers see only numbers, and their moves are put back into the caller's terms here.
import { addsUp } from "../engines/play.js";
import {
  afterTurning,
  type Board,
  HEADS_NOTE,
  headsIn,
  inJustOne,
  turnedBy,
  wholeBoardGame,
} from "../games/coins/board.js";
import { type BigPosition, type Coins, partsOf } from "../games/game.js";
import type { Provenance } from "../solve/provenance.js";
import type { Run } from "../solve/run.js";
import type { Part, SumMove } from "../solve/strategy.js";

export interface TypedPart extends Part {
  /** Its place in the caller's sum. All the heads of one board have the same. */
  readonly component: number;
  readonly board?: Board & { readonly coins: Coins };
}

export interface Move {
  /** Which part of the sum, counted from 0. */
  readonly component: number;
  /** Where coins were typed, the place of the head that goes to tails. */
  readonly from: bigint[];
  /** The positions that replace that part. Where coins were typed, the places of the others that are turned. */
  readonly to: bigint[][];
  /** Only on the pass, which stands as a move of the first part to itself. */
  readonly pass?: true;
  /** In a coin-turning game, the places of all the coins to turn, ascending. */
  readonly turn?: bigint[][];
  /** Where coins were typed or a graph is played, that part before and after the move: as coins, or as a node's name. */
  readonly text?: { readonly from: string; readonly to: string };
}

const wholeBoardRuns = new WeakMap<Run, Run>();

/** The heads, each a part of its own. Where values do not add, one part that has them all. */
export function partsOfBoard(run: Run, component: number, board: NonNullable<TypedPart["board"]>): TypedPart[] {
  const { heads, coins } = board;
  if (addsUp(run)) {
    // No move ends at place 0, so that stands for a board of tails.
    const places = heads.length > 0 ? heads : [coins.firstPlaces.map(() => 0)];
    return places.map((head) => ({ run, position: head.map(BigInt), component, board }));
  }
  const whole = wholeBoardRuns.get(run) ?? { ...run, game: wholeBoardGame(run.game, coins) };
  wholeBoardRuns.set(run, whole);
  return [{ run: whole, position: heads.flat().map(BigInt), component, board }];
}

/** Adds a note to a result if it is that of heaps, where the caller may have meant the heads of one board. */
export function withNoteOnHeads<Result extends Pick<Provenance, "notes">>(
  parts: readonly TypedPart[],
  result: Result,
): Result {
  if (!parts.some(({ run, board }) => run.game.coins && !board && !addsUp(run))) return result;
  const note = `${HEADS_NOTE} For the game on coins, type them, as in HTTHT.`;
  return { ...result, notes: [...(result.notes ?? []), note] };
}

const copies = (positions: readonly BigPosition[]): bigint[][] => positions.map((position) => [...position]);

export function moveOf(parts: readonly TypedPart[], { component: at, option, pass }: SumMove): Move {
  const { run, position, component, board } = parts[at];
  const { coins, nodes } = run.game;
  const left = partsOf(option);
  const move = { component, from: [...position], to: copies(left) };
  if (pass) return { ...move, pass };
  if (nodes)
    return { ...move, text: { from: nodes.nameOf(Number(position[0])), to: nodes.nameOf(Number(left[0][0])) } };
  // Heads that are given as numbers are heaps, which never cancel. Only where values add is that the same game.
  if (!board) return coins && addsUp(run) ? { ...move, turn: copies(turnedBy(coins, position, left)) } : move;
  const turn = coins
    ? turnedBy(coins, position, left)
    : inJustOne(headsIn(board.coins, position), headsIn(board.coins, left[0]));
  return {
    component,
    from: [...turn[turn.length - 1]],
    to: copies(turn.slice(0, -1)),
    turn: copies(turn),
    text: { from: board.text, to: afterTurning(board, board.coins, turn) },
  };
}
