import { Readable } from "node:stream";
import { messageOf, NimberError, quoted } from "../errors.js";
import { namesFile } from "../games/spec.js";
import { textPieces } from "../io/files/text-file.js";
import type { ListedGame } from "../sweep/sources.js";
import { loadGame } from "./game-argument.js";

const MOST_TITLE_LINES = 8;
const HEADER = /^(?:.*[,;\t])?\s*"?game"?\s*(?:[,;\t].*)?$/i;

async function* linesOf(path: string): AsyncGenerator<string> {
  let unended = "";
  for await (const piece of textPieces(path)) {
    if (piece.includes("\0")) throw new NimberError("BAD_FILE", `${path} is not a text file`);
    const lines = piece.split(/[\r\n]/);
    lines[0] = unended + lines[0];
    unended = lines.pop() ?? "";
    yield* lines;
  }
  yield unended;
}

/** The cells under `game`, so that the rows of one sweep can be the games of the next. */
async function* gameColumn(path: string, header: string, lines: AsyncIterable<string>): AsyncGenerator<string> {
  const { parse } = await import("csv-parse");
  const delimiter = /[,;\t]/.exec(header)?.[0] ?? ",";
  const names = header.split(delimiter);
  const column = names.findIndex((name) => HEADER.test(name));
  const rows: AsyncIterable<string[]> = Readable.from(lines, { highWaterMark: 1024 })
    .map((line) => `${line}\n`)
    .compose(parse({ delimiter, relaxColumnCount: true, trim: true }));
  try {
    for await (const row of rows) {
      // Without its quotes, subtraction:1,3,4 would quietly be read as subtraction:1.
      if (row.slice(names.length).some(Boolean)) {
        throw new Error(
          `the row ${quoted(row.join(delimiter))} has more cells than the header; put its game in quotes`,
        );
      }
      if (row[column]) yield row[column];
    }
  } catch (cause) {
    throw cause instanceof NimberError ? cause : new NimberError("BAD_FILE", `${path}: ${messageOf(cause)}`, { cause });
  }
}

const nameOn = (line: string): string => line.replace(/(^|\s)#.*/, "").replace(/^[\s"]+|[\s",;]+$/g, "");

/** One name a line, as an editor or a spreadsheet saves it, or a table with a column `game`, perhaps under a title. */
async function* namesIn(path: string): AsyncGenerator<string> {
  const lines = linesOf(path);
  const top: string[] = [];
  while (top.length < MOST_TITLE_LINES) {
    const { done, value: line } = await lines.next();
    if (done) break;
    const name = nameOn(line);
    if (/^games?$/i.test(name)) {
      top.length = 0;
      break;
    }
    if (HEADER.test(name)) return yield* gameColumn(path, line, lines);
    if (name !== "") top.push(name);
  }
  yield* top;
  for await (const line of lines) if (nameOn(line) !== "") yield nameOn(line);
}

/** A game as the command takes it. One whose file cannot be loaded still gets its row. */
export async function listedGame(name: string): Promise<ListedGame> {
  if (!namesFile(name)) return name;
  return loadGame(name).catch((error) => ({ name, unreadable: messageOf(error) }));
}

/** Reads the first game at once, so that a file with none is refused before any output. */
export async function openGameList(path: string): Promise<AsyncIterable<ListedGame>> {
  const names = namesIn(path);
  const first = await names.next();
  if (first.done) throw new NimberError("BAD_FILE", `${path} names no game; write one a line`);
  return (async function* () {
    yield listedGame(first.value);
    for await (const name of names) yield listedGame(name);
  })();
}
