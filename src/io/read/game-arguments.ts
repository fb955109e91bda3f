import { NimberError } from "../../errors.js";
import { arcsFromFile, orderFromFile } from "./edge-list.js";
import { moveSetFromFile } from "./move-set.js";
import { readText } from "./text.js";

/** The families that take `@FILE`, and how its text becomes their arguments. */
export const FILE_ARGUMENTS: ReadonlyMap<string, (file: string) => string> = new Map([
  ["subtraction", moveSetFromFile],
  ["allbut", moveSetFromFile],
  ["cumulative-subtraction", moveSetFromFile],
  ["poset-game", orderFromFile],
  ["myopic-col", arcsFromFile],
]);

export async function readGameArguments(family: string, path: string): Promise<string> {
  const interpret = FILE_ARGUMENTS.get(family);
  if (!interpret) throw new NimberError("BAD_GAME", `${family} reads nothing from a file`);
  const text = await readText(path);
  try {
    return interpret(text);
  } catch (error) {
    throw error instanceof NimberError ? new NimberError(error.code, `${path}: ${error.message}`) : error;
  }
}
