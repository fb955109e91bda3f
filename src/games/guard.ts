// A game's callbacks may be anyone's code. Whatever they throw or return, the message names the position.
import { errorWithFacts, messageOf, NimberError, quoted } from "../errors.js";
import type { BigPosition, Game, Option, Position } from "./game.js";

const SHOWN_NUMBERS = 16;
const SHOWN_STEPS = 12;

export function describePosition(position: Position | BigPosition): string {
  return `[${position.slice(0, SHOWN_NUMBERS).join(",")}${position.length > SHOWN_NUMBERS ? ",..." : ""}]`;
}

/** Any value, briefly and as its author would have written it. */
export function describeValue(value: unknown, depth: number = 3): string {
  if (typeof value === "string") return quoted(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof Promise) return "a promise";
  if (ArrayBuffer.isView(value)) return `a ${value.constructor.name}`;
  if (depth === 0) return "...";
  const inner = (item: unknown): string => describeValue(item, depth - 1);
  const few = (items: string[]): string => (items.length > 8 ? [...items.slice(0, 8), "..."] : items).join(",");
  if (Array.isArray(value)) return `[${few(value.slice(0, 9).map(inner))}]`;
  return `{${few(Object.entries(value).map(([key, item]) => `${key}:${inner(item)}`))}}`;
}

/** Says what a callback did, as in `halve: moves([7]) threw: ...`. */
export function rulesFault(
  game: Pick<Game, "name">,
  callback: string,
  at: Position | BigPosition,
  did: string,
): NimberError {
  return new NimberError("BAD_RULES", `${game.name}: ${callback}(${describePosition(at)}) ${did}`);
}

/** What to throw in place of a callback's own error. A NimberError already names its cause. */
export function thrownBy(
  game: Pick<Game, "name">,
  callback: string,
  at: Position | BigPosition,
  error: unknown,
): NimberError {
  if (error instanceof NimberError) return error;
  const { message } = rulesFault(game, callback, at, `threw: ${messageOf(error)}`);
  return new NimberError("BAD_RULES", message, { cause: error });
}

export function isPosition(game: Game, value: unknown): value is Position {
  if (!Array.isArray(value) || (game.heaps !== "any" && value.length !== (game.heaps ?? 1))) return false;
  for (let at = 0; at < value.length; at++) if (!Number.isSafeInteger(value[at]) || value[at] < 0) return false;
  return true;
}

function whyNoPosition(game: Game, value: unknown): string {
  if (typeof value === "number") return `a position is a list, as in [${value}]`;
  if (!Array.isArray(value)) return "a position is a list of numbers, and a sum is { sum: [position, ...] }";
  if (value.some(Array.isArray)) return "to leave several positions, write { sum: [position, ...] }";
  const heaps = game.heaps ?? 1;
  if (heaps === "any" || value.length === heaps) return "a position holds only whole numbers from 0 to 2^53 - 1";
  return `this game's positions have ${heaps} number${heaps === 1 ? "" : "s"} (see its "heaps")`;
}

export function noPosition(game: Game, callback: string, at: Position, given: unknown): NimberError {
  return rulesFault(
    game,
    callback,
    at,
    `gave ${describeValue(given)}, which is no position: ${whyNoPosition(game, given)}`,
  );
}

export function invalidOption(game: Game, from: Position, option: Position): NimberError {
  return rulesFault(game, "moves", from, `gave ${describePosition(option)}, which the game's own valid() rejects`);
}

/** The parts of an option that is a sum, unchecked. */
export function sumIn(option: unknown): readonly unknown[] | undefined {
  const sum = (option as { sum?: unknown } | null | undefined)?.sum;
  return Array.isArray(sum) ? sum : undefined;
}

/** What `moves` returned for `position`, once it is known to be a list or a generator. */
export function iterableMoves(game: Game, position: Position, moves: unknown): Iterable<unknown> {
  if (typeof moves === "object" && moves !== null && Symbol.iterator in moves) return moves as Iterable<unknown>;
  throw rulesFault(
    game,
    "moves",
    position,
    `returned ${describeValue(moves)}, not a list of options; [] means no move`,
  );
}

export function isValid(game: Game, position: Position): boolean {
  try {
    return !game.valid || Boolean(game.valid(position));
  } catch (error) {
    throw thrownBy(game, "valid", position, error);
  }
}

export function canonicalOf(game: Game, position: Position): Position {
  if (!game.canonical) return position;
  let form: unknown;
  try {
    form = game.canonical(position);
  } catch (error) {
    throw thrownBy(game, "canonical", position, error);
  }
  if (isPosition(game, form)) return form;
  throw noPosition(game, "canonical", position, form);
}

/** The game's `moves`, checked. Each option is a copy, so the rules may reuse or change their arrays. */
export function* optionsOf(game: Game, position: Position): Generator<Option> {
  const checked = (part: unknown): Position => {
    if (!isPosition(game, part)) throw noPosition(game, "moves", position, part);
    if (!isValid(game, part)) throw invalidOption(game, position, part);
    return part.slice();
  };
  try {
    for (const option of iterableMoves(game, position, game.moves(position.slice()))) {
      const sum = sumIn(option);
      yield sum ? { sum: Array.from(sum, checked) } : checked(option);
    }
  } catch (error) {
    throw thrownBy(game, "moves", position, error);
  }
}

/** Play leads from step 0 through `length` steps and back to step 0. */
export function cycleFault(name: string, length: number, describeStep: (step: number) => string): NimberError {
  const steps = Array.from({ length: Math.min(length, SHOWN_STEPS) }, (_, step) => describeStep(step));
  if (length > SHOWN_STEPS) steps.push(`(${length - SHOWN_STEPS} more)`);
  return new NimberError(
    "BAD_RULES",
    `${name} has a cycle, so play need not end: ${[...steps, steps[0]].join(" -> ")}`,
  );
}

export function misereSplitFault(game: Game): NimberError {
  const reason = "misere outcomes of the parts do not decide their sum; `value --misere` searches one position";
  const message = `${game.name} has no misere table: it splits a position, and ${reason}`;
  return errorWithFacts("UNSUPPORTED", message, { kind: "misere-split" });
}
