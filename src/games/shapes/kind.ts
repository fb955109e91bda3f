// What every kind of shape says about itself. kinds.ts lists the kinds, and engines/registry.ts says who computes each.
import { messageOf, NimberError } from "../../errors.js";
import { badDefinition, type Fields, readFields } from "../fields.js";
import type { BigPosition, Option } from "../game.js";
import type { Theorem } from "./periodicity.js";
import type { SplittingShape } from "./splitting.js";

/** The values of a one-heap game: from a table, or from a proved period, which reaches any heap. */
export interface HeapValues {
  at(heap: bigint): bigint;
  readonly periodic?: { readonly preperiod: number; readonly period: number; readonly saltus: number };
}

/** Options, with a null after each TRIES_PER_YIELD tries or so, at which the caller can yield to the event loop. */
export type FoundOptions = Generator<Option<BigPosition> | null>;
export const TRIES_PER_YIELD: bigint = 4096n;

/** What follows from a shape, whichever engine computes it. A fact that is absent does not hold. */
export interface ShapeFacts {
  /** Some move leaves several heaps, so a misere table needs the outcomes of sums. */
  readonly splits?: boolean;
  /** A position leads to so few others that a search answers for it sooner than the table. */
  readonly prefersSearch?: boolean;
  /**
   * A position may lead to few others, as in Euclid's game, so a search is tried before a large table. Only briefly if
   * some move takes short steps from any position, since those reach most of the box.
   */
  readonly triesSearch?: "briefly" | "at length";
  /** The outcomes come no cheaper than the values, and only the values prove a period. */
  readonly outcomesNeedValues?: boolean;
  /** The game's octal or hexadecimal code. Its values are then told apart as rare and common. */
  readonly code?: SplittingShape;
  /** The amounts of a finite subtraction set, ascending. */
  takes?(): readonly number[];
  /**
   * The rules as data, by which a checkpoint knows its game: so `kayles` and `0.77` share checkpoints. It is stored,
   * and so must never change.
   */
  identity?(isOwnGame: boolean): unknown[] | undefined;
  /** The theorem that can prove a period of the values, or of the outcomes. */
  theorem?(ofOutcomes: boolean): Theorem;
  /**
   * The options of one heap that have the value `target`. With a period, the work does not grow with the heap,
   * unless it splits and has a saltus.
   */
  movesTo?(values: HeapValues, heap: bigint, target: bigint): FoundOptions;
}

export interface ShapeKind<Shape> {
  /** Its engines can leave out the positions that a game's `valid` rules out. Otherwise such a game is searched. */
  readonly allowsValid?: boolean;
  /** Kernels trust a shape, so a user's is checked, copied and put in order here. */
  read(given: Fields, name: string, heaps: number): Shape;
  facts(shape: Shape): ShapeFacts;
}

export function readOneHeapFields(given: Fields, heaps: number, ...known: string[]): Fields {
  if (heaps !== 1) throw badDefinition(`a shape of kind ${given.kind} is for one heap, not ${heaps}`);
  return readFields(given, `a shape of kind ${given.kind}`, ["kind", ...known]);
}

/** Wraps a function of a user's shape, so that any failure is reported with the call that failed. */
export function reportingFailure<Operand, Result>(
  name: string,
  callback: string,
  call: (operand: Operand) => Result,
): (operand: Operand) => Result {
  return (operand) => {
    try {
      return call(operand);
    } catch (cause) {
      throw new NimberError("BAD_RULES", `${name}: the shape's ${callback}(${operand}) failed: ${messageOf(cause)}`, {
        cause,
      });
    }
  };
}
