// Positions as calls hold them, in bigints, and their way to and from the rules, which take numbers.
import { hasValues } from "../engines/play.js";
import { NimberError } from "../errors.js";
import { type BigPosition, type Game, type Option, outcomeOfValue, type Position, partsOf } from "../games/game.js";
import { optionsOf } from "../games/guard.js";
import type { Run } from "./run.js";
import type { Claim, Part, SumMove } from "./strategy.js";

export const MOST_LISTED_OPTIONS: number = 2 ** 22;
/** What a prepared table gives for a position that it does not hold. */
export const NOT_IN_TABLE: number = -1;

export const isSafe = (position: BigPosition): boolean => position.every((heap) => heap <= Number.MAX_SAFE_INTEGER);

/** How many positions have no heap above this one's. */
export function cellsBelow(position: BigPosition | Position): number {
  return position.map(Number).reduce((cells, heap) => cells * (heap + 1), 1);
}

export const largestBox = (positions: readonly BigPosition[]): number =>
  positions.reduce((most, position) => Math.max(most, cellsBelow(position)), 1);

export function toBig(option: Option): Option<BigPosition> {
  return "sum" in option ? { sum: option.sum.map((part) => part.map(BigInt)) } : option.map(BigInt);
}

/** The same for all options that leave the same positions. */
export const optionKey = (option: Option<BigPosition>): string => partsOf(option).map(String).sort().join("+");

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

export const hasOption = ({ run: { game }, position }: Part): boolean =>
  !optionsOf(game, safePosition(game, position)).next().done;

/** The options of a position from its rules, as long as they are few enough to list. */
export async function* listOptions({ game, job }: Run, position: BigPosition): AsyncGenerator<Option> {
  let count = 0;
  for (const option of optionsOf(game, safePosition(game, position))) {
    if (++count > MOST_LISTED_OPTIONS) {
      const cause = `more than ${MOST_LISTED_OPTIONS} options, and no formula picks among them`;
      throw new NimberError("LIMIT", `${game.name} at ${spellPosition(position)} has ${cause}`);
    }
    if (count % 256 === 0 && job.shouldYield) await job.yield();
    yield option;
  }
}

/** What a computed value says. With `outcomeOnly`, and where the run has no values, it may be 1 for any position that is not cold. */
export function claimOfValue(run: Run, value: bigint, outcomeOnly: boolean): Claim {
  return { value: !hasValues(run) || (outcomeOnly && value > 0n) ? null : value, outcome: outcomeOfValue(value) };
}

/** What a move leaves of a sum. */
export function partsAfter(parts: readonly Part[], move: SumMove | undefined): readonly Part[] {
  if (!move) return parts;
  const { run } = parts[move.component];
  return parts.toSpliced(move.component, 1, ...partsOf(move.option).map((position) => ({ run, position })));
}

/** Of some options of the position that has the heaps of all the parts, what those that move in one part leave of it. */
export function* changesOf(
  parts: readonly Part[],
  component: number,
  options: Iterable<Option<BigPosition>>,
): Generator<BigPosition> {
  const { position } = parts[component];
  const start = parts.slice(0, component).reduce((count, part) => count + part.position.length, 0);
  for (const option of options) {
    const left = partsOf(option)[0].slice(start, start + position.length);
    if (left.some((heap, at) => heap !== position[at])) yield left;
  }
}

/** In a table's order. Either position may lie inside a longer array, from its `start` on. */
export function comparePositions(
  a: ArrayLike<number>,
  b: ArrayLike<number>,
  aStart: number = 0,
  bStart: number = 0,
  heaps: number = b.length,
): number {
  let heap = 0;
  while (heap < heaps - 1 && a[aStart + heap] === b[bStart + heap]) heap++;
  return a[aStart + heap] - b[bStart + heap];
}
