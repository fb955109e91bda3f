import { type Count, type GameInput, readBigCount } from "../../api/options.js";
import { NimberError } from "../../errors.js";
import type { BigPosition, Game, Option, Position } from "../../games/game.js";
import { isValid } from "../../games/guard.js";

/** The heaps of a position; one heap may stand alone. */
export type PositionInput = Count | readonly Count[];

/** One part of a sum of games. */
export interface Component {
  readonly game: GameInput;
  readonly position: PositionInput;
}

export const isSafe = (position: BigPosition): boolean => position.every((heap) => heap <= Number.MAX_SAFE_INTEGER);

/** How many positions have no heap above this one's. */
export function cellsBelow(position: BigPosition | Position): number {
  return position.map(Number).reduce((cells, heap) => cells * (heap + 1), 1);
}

export function toBig(option: Option): Option<BigPosition> {
  return "sum" in option ? { sum: option.sum.map((part) => part.map(BigInt)) } : option.map(BigInt);
}

/** Short enough for a message. */
export function spellPosition(position: BigPosition | Position): string {
  const heaps = position.slice(0, 12).map((heap) => {
    const digits = String(heap);
    return digits.length > 24 ? `${digits.slice(0, 6)}...(${digits.length} digits)` : digits;
  });
  return heaps.join(",") + (position.length > heaps.length ? ",..." : "");
}

export function safePosition(game: Game, position: BigPosition): Position {
  if (isSafe(position)) return position.map(Number);
  throw new NimberError(
    "LIMIT",
    `${game.name} at ${spellPosition(position)} is too large for its rules, and no formula answers`,
  );
}

export function readPosition(game: Game, input: PositionInput): BigPosition {
  const heaps: readonly Count[] = Array.isArray(input) ? input : [input];
  const typed = Array.from(heaps, (heap) => readBigCount(heap, "the heap", "BAD_POSITION"));
  const position = game.start?.(typed) ?? typed;
  const wanted = game.heaps ?? 1;
  if (wanted !== "any" && position.length !== wanted) {
    const example = wanted === 1 ? "5, or 5 7 for a sum" : [3, 5, 8, 13, 21, 34].slice(0, wanted).join(",");
    const counts = `${wanted} heap${wanted === 1 ? "" : "s"}, not ${position.length}`;
    throw new NimberError("BAD_POSITION", `a position of ${game.name} has ${counts}; write it as in ${example}`);
  }
  const checkHuge = isSafe(position) ? undefined : game.formula?.valid;
  if (game.valid && !(checkHuge?.(position) ?? isValid(game, safePosition(game, position)))) {
    throw new NimberError(
      "BAD_POSITION",
      `${spellPosition(position) || "the empty list"} is not a position of ${game.name}`,
    );
  }
  return position;
}
