// An endless subtraction set that is written as an expression in k.
import { NimberError } from "../../errors.js";
import { IntegerFunction } from "../../numbers/integer-function.js";
import { countBelow } from "../../numbers/search.js";
import type { Arguments } from "../arguments.js";

/** Terms checked at once, so that a set which falls or stalls is refused whatever range is asked for. */
const CHECKED_TERMS = 2048;
/** A longer run of equal terms is taken for a set that has stopped growing, which would be listed for ever. */
const LONGEST_STALL = 1024;
const MOST_MEMBERS = 2 ** 26;

export const isExpressionInK = (text: string): boolean => /(?<![a-z])k(?![a-z=])/.test(text);

/** The terms for k = 0, 1, 2, ..., rounded down, without repeats and without those below 1. */
export function membersOfSequence(args: Arguments, text: string): (limit: number, after?: number) => Float64Array {
  const term = new IntegerFunction(text, "k", "the set");
  let members = new Float64Array(64);
  let [count, k, stall, latest] = [0, 0, 0, 0];

  function addTerm(): void {
    const next = term.clamped(k, Number.MAX_SAFE_INTEGER);
    if (next < latest) throw args.fault(`the set ${text} must increase, but it falls at k = ${k}`);
    stall = next === latest ? stall + 1 : 0;
    if (stall > LONGEST_STALL) throw args.fault(`the set ${text} must increase, but it stalls at k = ${k - stall}`);
    if (next > latest) {
      if (count === MOST_MEMBERS) {
        throw new NimberError(
          "LIMIT",
          `the set ${text} is listed only to its first 2^26 members, which end at ${latest}`,
        );
      }
      if (count === members.length) {
        const listed = members;
        members = new Float64Array(2 * count);
        members.set(listed);
      }
      members[count++] = next;
    }
    latest = next;
    k++;
  }

  while (k < CHECKED_TERMS && latest < Number.MAX_SAFE_INTEGER) addTerm();
  return (limit, after = 0) => {
    while (latest <= limit && latest < Number.MAX_SAFE_INTEGER) addTerm();
    const listed = members.subarray(0, count);
    return listed.subarray(countBelow(listed, after + 1), countBelow(listed, limit + 1));
  };
}
