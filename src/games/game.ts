import type { AllButShape } from "./shapes/all-but.js";
import type { LatticeShape } from "./shapes/lattice.js";
import type { RuleShape } from "./shapes/rule.js";
import type { SieveShape } from "./shapes/sieve.js";
import type { SplittingShape } from "./shapes/splitting.js";
import type { SubtractionShape } from "./shapes/subtraction.js";

/** Heaps, a stack, Chomp rows or a set in 32-bit words: non-negative safe integers. */
export type Position = readonly number[];
export type BigPosition = readonly bigint[];

/** What a move leaves: one position, or several that are then played side by side. */
export type Option<P = Position> = P | { readonly sum: readonly P[] };

/** P: the previous player wins (a cold position). N: the next player wins. */
export type Outcome = "P" | "N";

/** Data that says which kernel fits. */
export type Shape = SubtractionShape | AllButShape | SplittingShape | LatticeShape | SieveShape | RuleShape;

/** What is known about who wins under one play convention. A function returns undefined where it does not hold. */
export interface OutcomeFormula {
  outcome?(position: BigPosition): Outcome | undefined;
  /** Every move to a cold position. */
  winningMoves?(position: BigPosition): Iterable<Option<BigPosition>> | undefined;
  /** The cold positions whose heaps are all at most `to`, in ascending order, mirror images included. */
  cold?(to: number): Iterable<Position>;
}

export interface Formula extends OutcomeFormula {
  /**
   * "checked" agrees with the rules on a range but has no proof here, and results say so. A "conjecture", the default,
   * answers only where the rules are out of reach.
   */
  readonly status?: "proved" | "checked" | "conjecture";
  readonly citation?: string;
  value?(position: BigPosition): bigint | undefined;
  /** Every move to an option of value `target`. Sums need it once the options are too many to list. */
  movesTo?(position: BigPosition, target: bigint): Iterable<Option<BigPosition>> | undefined;
  /** The game's `valid`, for heaps past 2^53. */
  valid?(position: BigPosition): boolean;
  readonly misere?: OutcomeFormula;
}

/** How the heads of a coin-turning game lie. A position is the place of a lone head, and an option has the heads that it makes. */
export interface Coins {
  /** The place of the first coin, along a row or along each side of a grid. */
  readonly firstPlaces: Position;
  /** A coin that every move turns, and that the options leave out since a head there has no move. */
  readonly alwaysTurned?: Position;
}

/** The names of a graph's nodes. */
export interface NodeNames {
  /** Throws if there is no such node. */
  positionOf(name: string): number;
  nameOf(position: number): string;
}

/** Up to three descriptions of one game (`moves`, `shape`, `formula`), each of which checks the others. */
export interface Game {
  /** For a catalog game, the one spelling that parses back to it. */
  readonly name: string;
  /** How many numbers make a position. One, unless it says otherwise. */
  readonly heaps?: number | "any";
  /** With `heaps: "any"`, how many heaps a table has. Two, unless it says otherwise. */
  readonly tableHeaps?: number;
  /** Its moves in the rule language, on one line. With `heaps: "any"`, for the heaps of a table. */
  readonly rule?: string;
  moves(position: Position): Iterable<Option>;
  /**
   * With two heaps, whether one move leads from one valid position to the other. It lets `cold` go far where options are
   * many, and it promises that every move leaves one position with a smaller total.
   */
  reaches?(from: Position, to: Position): boolean;
  valid?(position: Position): boolean;
  /** One representative for all positions that are the same game. */
  canonical?(position: Position): Position;
  /** For a catalog game: positions whose sum is this one. The search in normal play takes them one at a time. */
  independentParts?(position: Position): readonly Position[];
  /** Completes what a user typed into a position: a lone n in Fibonacci Nim, nothing at all in a poset game. */
  start?(typed: BigPosition): BigPosition;
  /** For a catalog game whose `moves` or `canonical` is slow: one option takes as long as this many plain ones. */
  readonly optionCost?: number;
  /** For a catalog game: its positions side by side are the position that has all their heaps, as in Nim. */
  readonly sumsJoin?: boolean;
  /** For a catalog game: its formula fills a table before any engine, as it needs no memory and can start at any heap. */
  readonly prefersFormula?: boolean;
  /**
   * For a catalog game: `moves` sorts the heaps of each option, and the rule does not. Their values agree, but not their
   * numbers of distinct options, so a block cannot use the shape.
   */
  readonly sortsOptions?: boolean;
  /** For a catalog game: a position may be typed as coins, and a move says which to turn. */
  readonly coins?: Coins;
  /** For a token on a graph: a position may be typed as the name of its node. */
  readonly nodes?: NodeNames;
  readonly shape?: Shape;
  readonly formula?: Formula;
  /** A doubt about the rules themselves. Every result repeats it. */
  readonly caveat?: string;
}

export function tableHeaps(game: Pick<Game, "heaps" | "tableHeaps">): number {
  return game.heaps === "any" ? (game.tableHeaps ?? 2) : (game.heaps ?? 1);
}

export function partsOf<P extends readonly unknown[]>(option: Option<P>): readonly P[] {
  return "sum" in option ? option.sum : [option];
}

export const outcomeOfValue = (value: number | bigint): Outcome => (value > 0 ? "N" : "P");

export const coldIf = (isCold: boolean): Outcome => (isCold ? "P" : "N");
