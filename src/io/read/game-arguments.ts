import { NimberError } from "../../errors.js";
import { arcsFromFile, orderFromFile } from "./edge-list.js";
import { withPath } from "./faults.js";
import { moveSetFromFile } from "./move-set.js";
import { readText } from "./text.js";

export interface Reading {
  /** What follows the colon in a game's name. */
  readonly text: string;
  /** What its author may not have meant. */
  readonly notes: readonly string[];
}

/** The families that take `@FILE`, and how its text becomes their arguments. */
export const FILE_ARGUMENTS: ReadonlyMap<string, (file: string) => Reading> = new Map([
  ["subtraction", moveSetFromFile],
  ["allbut", moveSetFromFile],
  ["cumulative-subtraction", moveSetFromFile],
  ["poset-game", orderFromFile],
  ["myopic-col", arcsFromFile],
]);

export async function readGameArguments(family: string, path: string): Promise<Reading> {
  const interpret = FILE_ARGUMENTS.get(family);
  if (!interpret) throw new NimberError("BAD_GAME", `${family} reads nothing from a file`);
  try {
    const { text, notes } = interpret(await readText(path));
    return { text, notes: notes.map((note) => `${path}: ${note}`) };
  } catch (error) {
    throw withPath(path, error);
  }
}
