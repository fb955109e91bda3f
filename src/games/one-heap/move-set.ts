import { quoted } from "../../errors.js";
import type { Arguments } from "../arguments.js";

export const MAX_MOVE: number = 10_000_000;
export const MAX_MOVE_COUNT: number = 1_000_000;

/** Reads `1..5,9`, perhaps after `s=`, as an ascending set. */
export function parseMoveSet(args: Arguments, most: number = MAX_MOVE): number[] {
  const moves = new Set<number>();
  for (const item of [...args.list(), ...args.list("s")]) {
    const ends = item.split("..");
    if (ends.length > 2) throw args.fault(`${quoted(item)} is no range; write FIRST..LAST`);
    const [first, last = first] = ends.map((end) => args.toInteger(end, "move", { least: 1, most }));
    if (last < first) throw args.fault(`the range ${item} is empty`);
    for (let move = first; move <= last; move++) {
      if (moves.add(move).size > MAX_MOVE_COUNT) throw args.fault(`a set has at most ${MAX_MOVE_COUNT} moves`);
    }
  }
  if (moves.size === 0) throw args.fault(`the set is empty; list its members, as in ${args.family}:2,3`);
  return [...moves].sort((a, b) => a - b);
}

/** Spells an ascending set, with a range for each run of five or more. */
export function spellMoveSet(moves: readonly number[]): string {
  const items: string[] = [];
  for (let first = 0, last = 0; first < moves.length; first = ++last) {
    while (moves[last + 1] === moves[last] + 1) last++;
    items.push(last - first >= 4 ? `${moves[first]}..${moves[last]}` : moves.slice(first, last + 1).join(","));
  }
  return items.join(",");
}
