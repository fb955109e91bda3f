// What the streams save. It describes the game and not the method, so that every release can read it.
//
//   finite set              { position, recent }           the last max(S) values or outcomes, or all if fewer
//   all-but set             { position, recent, settled }  the last max(X) + 1; values 0..settled-1 occur before them
//   infinite set, values    { position, recent }           all the values
//   infinite set, outcomes  { position, cold }             the cold heaps, ascending
import { NimberError } from "../../errors.js";
import type { State, Values } from "../stream.js";

function wrongState(): NimberError {
  return new NimberError("CHECKPOINT", "the saved state does not belong to this subtraction game");
}

/** Where a stream starts: at 0, or where it was saved. */
export const startPosition = (resume: State | undefined): number => (resume ? savedCount(resume, "position") : 0);

export function savedCount(state: State, key: string): number {
  const count = state[key];
  if (typeof count !== "number" || !Number.isSafeInteger(count) || count < 0) throw wrongState();
  return count;
}

export function savedRecent(state: State, length: number): Values {
  const values = state.recent;
  const isValues = values instanceof Uint8Array || values instanceof Uint16Array || values instanceof Uint32Array;
  if (!isValues || values.length !== length) throw wrongState();
  return values;
}

export function savedCold(state: State): Float64Array {
  if (!(state.cold instanceof Float64Array)) throw wrongState();
  return state.cold;
}
