// Reads and writes take-and-break codes, in the notation of Winning Ways with CGSuite's additions.
import { NimberError, quoted } from "../../errors.js";
import { MAX_CODE_DIGITS } from "../shapes/splitting.js";
import {
  type Digit,
  digitOfCounts,
  digitOfNumber,
  isSameDigit,
  isZero,
  MAX_HEAP_COUNT,
  spellDigit,
  withMark,
} from "./code-digit.js";

/** In its shortest form, so that one game has one spelling. */
export interface Code {
  /** The digits before the point; at least one. The last takes no token, the one before it adds one, and so on. */
  readonly before: readonly Digit[];
  /** For the moves that take 1, 2, ... tokens. */
  readonly after: readonly Digit[];
  /** What follows `after`, over and over. Empty in a finite code. */
  readonly cycle: readonly Digit[];
}

type Refuse = (cause: string) => NimberError;

const NUMBERED = Array.from({ length: 36 }, (_, bits) => digitOfNumber(bits));
const [ZERO] = NUMBERED;
const WRITTEN_DIGIT = /([\da-z*]|\{[^{}]*\})([!?=]?)|./gsu;

function readCounts(list: string, refuse: Refuse): Digit {
  const items = list.split(",").map((item) => {
    const [, count, mark, orMore] = /^(\d+)([!?=]?)(\+?)$/.exec(item) ?? [];
    if (!count) throw refuse(`braces list numbers of heaps, as in {2,3} or {2+}, and ${quoted(item)} is none`);
    if (Number(count) > MAX_HEAP_COUNT) throw refuse(`a number of heaps is at most ${MAX_HEAP_COUNT}`);
    return { count: Number(count), mark, orMore: orMore === "+" };
  });
  return digitOfCounts(items);
}

function readDigits(text: string, refuse: Refuse): Digit[] {
  return Array.from(text.matchAll(WRITTEN_DIGIT), ([written, symbol, mark]) => {
    if (!symbol) throw refuse(`${quoted(written)} is not a digit from 0 to 9 or A to Z`);
    const counts = symbol === "*" ? "0+" : symbol.slice(1, -1);
    return withMark(/\w/.test(symbol[0]) ? NUMBERED[Number.parseInt(symbol, 36)] : readCounts(counts, refuse), mark);
  });
}

const repeatsEvery = (digits: readonly Digit[], period: number): boolean =>
  digits.every((digit, at) => at < period || isSameDigit(digit, digits[at - period]));

function shortest({ before, after, cycle }: Code): Code {
  const period = cycle.findIndex((_, at) => cycle.length % (at + 1) === 0 && repeatsEvery(cycle, at + 1)) + 1;
  const [head, loop] = [[...after], period > 0 ? cycle.slice(0, period) : [ZERO]];
  while (head.length > 0 && isSameDigit(head[head.length - 1], loop[loop.length - 1])) {
    loop.unshift(head.pop() as Digit);
    loop.pop();
  }
  const first = before.findIndex((digit) => !isZero(digit));
  return { before: first < 0 ? [ZERO] : before.slice(first), after: head, cycle: loop.every(isZero) ? [] : loop };
}

export function spellCode({ before, after, cycle }: Code): string {
  const spell = (digits: readonly Digit[]): string => digits.map(spellDigit).join("");
  return `${spell(before)}.${spell(after) + (cycle.length > 0 ? `[${spell(cycle)}]` : "") || "0"}`;
}

/** Dots repeat the digits that stand twice at the end, or the only digit. Where that leaves a choice, nothing is guessed. */
function continued(before: readonly Digit[], after: readonly Digit[], refuse: Refuse): Code {
  const readings = new Map<string, Code>();
  for (let length = 1; length <= Math.max(after.length / 2, Number(after.length === 1)); length++) {
    if (!repeatsEvery(after.slice(-2 * length), length)) continue;
    const code = shortest({ before, after, cycle: after.slice(-length) });
    readings.set(spellCode(code), code);
  }
  if (readings.size === 1) return [...readings.values()][0];
  const examples = [...readings.keys()].slice(0, 2).join(" or ") || "0.6[1]";
  throw refuse(`the dots do not show which digits repeat; put those in brackets, as in ${examples}`);
}

/** Each code that digits with no point might stand for. */
function readingsOf(digits: string): string[] {
  if (!/^[\da-f]{1,20}$/.test(digits)) return ["0.77"];
  const afterFirst = /^[04]/.test(digits) ? [`${digits[0]}.${digits.slice(1) || "0"}`] : [];
  return [...new Set([`0.${digits}`, ...afterFirst])];
}

/** A move that takes nothing, or adds tokens, must leave so many heaps that each is smaller than the one that was split. */
function requireSmallerHeaps(before: readonly Digit[], refuse: Refuse): void {
  for (const [added, digit] of before.toReversed().entries()) {
    if (digit.slice(0, added + 2).every((ways) => ways === 0)) continue;
    const move = added === 0 ? "takes no token" : `adds ${added} token${added === 1 ? "" : "s"}`;
    const cause = `its ${spellDigit(digit)} before the point ${move}, and so must leave ${added + 2} heaps or more`;
    throw refuse(`${cause} for play to be sure to end; 4, 8 and C may stand just before the point`);
  }
}

function readCode(text: string, refuse: Refuse): Code {
  const undotted = text.replace(/(?<=\..*)(\.\.\.|…)$/, "");
  if (!undotted.includes(".")) throw refuse(`it needs its point, as in ${readingsOf(text).join(" or ")}`);
  const [first, second, ...more] = undotted.split(".");
  if (more.length > 0 || undotted === ".") throw refuse("write one point and its digits, as in 0.77");
  const hasDots = undotted !== text;
  const [, head = second, repeated = ""] = (!hasDots && /^(.*)(\[.+\]|\(.+\))$/.exec(second)) || [];
  if (/[[\]()]/.test(first + head)) throw refuse("brackets hold the last digits, which repeat, as in 0.6[1]");
  const [before, after, cycle] = [first, head, repeated.slice(1, -1)].map((part) => readDigits(part, refuse));
  const tooLong = (): NimberError => refuse(`it has more than ${MAX_CODE_DIGITS} digits`);
  if (Math.max(before.length, cycle.length, hasDots ? after.length : 0) > MAX_CODE_DIGITS) throw tooLong();
  const code = hasDots ? continued(before, after, refuse) : shortest({ before, after, cycle });
  if (code.after.length + code.cycle.length > MAX_CODE_DIGITS) throw tooLong();
  requireSmallerHeaps(code.before, refuse);
  return code;
}

/**
 * `text` is in lower case and has no spaces. Braces do not matter in a name, so `0.{77}` is Kayles; only where the text
 * is no hexadecimal code without them do they list numbers of heaps. `doubt` tells a user who may have meant those.
 */
export function parseCode(text: string): { code: Code; doubt?: string } {
  const refuse: Refuse = (cause) => new NimberError("BAD_GAME", `${quoted(text)} is no code: ${cause}`);
  const bare = text.replace(/[{}]/g, "");
  if (!/^([04]?\.)?[\da-f]*$/.test(bare)) return { code: readCode(text, refuse) };
  const code = readCode(bare, refuse);
  const [, count] = /\{([1-9]\d*)\}/.exec(text) ?? [];
  const advice = `for a digit that leaves exactly ${count} heaps, write {${count},${count}}`;
  return { code, doubt: count && `The braces are ignored, so the code is ${spellCode(code)}; ${advice}.` };
}
