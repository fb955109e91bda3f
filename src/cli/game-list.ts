import { messageOf, NimberError } from "../errors.js";
import { namesFile } from "../games/spec.js";
import { InputConflict } from "../io/files/inputs.js";
import { readGameNames } from "../io/read/game-list.js";
import type { ListedGame } from "../sweep/sources.js";
import { loadGame } from "./game-argument.js";

/** A game as the command takes it. One whose file cannot be loaded still gets its row. */
export async function listedGame(name: string): Promise<ListedGame> {
  if (!namesFile(name)) return name;
  return loadGame(name).catch((error) => {
    if (error instanceof InputConflict) throw error;
    return { name, unreadable: messageOf(error) };
  });
}

/** Reads the first game at once, so that a file with none is refused before any output. */
export async function openGameList(path: string): Promise<AsyncIterable<ListedGame>> {
  const names = readGameNames(path);
  const first = await names.next();
  if (first.done) throw new NimberError("BAD_FILE", `${path} names no game; write one a line`);
  return (async function* () {
    yield listedGame(first.value);
    for await (const name of names) yield listedGame(name);
  })();
}
