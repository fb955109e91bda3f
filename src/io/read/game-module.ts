// A game that is a JavaScript module: its default export, or what that returns for some parameters.
import { stat } from "node:fs/promises";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { describeBytes, messageOf, NimberError, quoted } from "../../errors.js";
import { splitList } from "../../games/arguments.js";
import { defineGame, type GameDefinition } from "../../games/define.js";
import { settingsByGame } from "../../games/settings.js";
import { parseCount } from "../../numbers/evaluate.js";
import { onFile } from "../files/file-errors.js";
import { noteInput } from "../files/inputs.js";
import { MOST_FILE_BYTES } from "./limits.js";

type Value = number | bigint | boolean | string;

const fault = (path: string, cause: string): NimberError => new NimberError("BAD_GAME", `${path}: ${cause}`);
const isDefinition = (value: unknown): value is GameDefinition => typeof value === "object" && value !== null;

function readValue(text: string): Value {
  if (text === "true" || text === "false") return text === "true";
  if (/^-?\d*\.\d+$/.test(text)) return Number(text);
  try {
    const whole = /^-\d+$/.test(text) ? BigInt(text) : parseCount(text, "a parameter", "BAD_GAME");
    return Number.isSafeInteger(Number(whole)) ? Number(whole) : whole;
  } catch (error) {
    if (error instanceof NimberError) return text;
    throw error;
  }
}

/** `p=4,takes=1,3` has two parameters. Unlike those of a catalog game, they keep their letter case. */
function readParameters(path: string, text: string): Map<string, string[]> {
  const lists = new Map<string, string[]>();
  let list: string[] | undefined;
  for (const item of splitList(text)) {
    const [, name, value = item] = /^\s*([a-z]\w*)\s*=(.*)$/is.exec(item) ?? [];
    if (name) {
      if (lists.has(name)) throw fault(path, `${name}= is given twice`);
      list = [];
      lists.set(name, list);
    }
    if (!list || value.trim() === "") throw fault(path, `${quoted(item)} must look like p=4`);
    list.push(value.trim());
  }
  return lists;
}

async function importDefault(path: string): Promise<unknown> {
  noteInput(path);
  const file = await onFile("BAD_FILE", `read ${path}`, () => stat(path));
  if (!file.isFile() || file.size > MOST_FILE_BYTES) {
    const cause = `a game's module is a regular file within the limit of ${describeBytes(MOST_FILE_BYTES)}`;
    throw new NimberError("BAD_FILE", `cannot load ${path}: ${cause}`);
  }
  const module = await import(pathToFileURL(resolve(path)).href).catch((cause) => {
    throw new NimberError("BAD_FILE", `cannot load ${path}: ${messageOf(cause)}`, { cause });
  });
  return module.default;
}

/** Refuses a parameter that the function does not read, so that a misspelt one is not silently ignored. */
async function callWith(path: string, build: (parameters: object) => unknown, lists: Map<string, string[]>) {
  const values = [...lists].map(([name, list]) => [name, list.length > 1 ? list.map(readValue) : readValue(list[0])]);
  const asked = new Set<string | symbol>();
  const parameters = new Proxy(Object.fromEntries(values), { get: (all, name) => asked.add(name) && all[name] });
  let built: unknown;
  try {
    built = await build(parameters);
  } catch (cause) {
    throw new NimberError("BAD_GAME", `${path}: its function threw: ${messageOf(cause)}`, { cause });
  }
  const unread = [...lists.keys()].find((name) => !asked.has(name));
  if (unread === undefined) return built;
  const known = [...asked].map((name) => `${String(name)}=`).join(" and ");
  throw fault(
    path,
    `${unread}= is not a parameter; ${known ? `it takes ${known}` : `read it as ({ ${unread} }) => ...`}`,
  );
}

/** The export, or what it returns, may also be a rule or a name. `settings` is what follows the path's colon. */
export async function readGameModule(path: string, settings: string): Promise<GameDefinition | string> {
  const lists = readParameters(path, settings);
  const exported = await importDefault(path);
  if (typeof exported !== "function") {
    if (!isDefinition(exported) && typeof exported !== "string") {
      throw new NimberError("BAD_GAME", `${path} must export its game as the default, as in: export default { moves }`);
    }
    if (lists.size === 0) return typeof exported === "string" ? exported : { name: path, ...exported };
    throw fault(path, "to take parameters, export a function, as in: export default ({ p }) => ({ moves })");
  }
  const built = await callWith(path, exported as (parameters: object) => unknown, lists);
  if (typeof built === "string") return built;
  if (!isDefinition(built)) throw fault(path, "its function must return a game, as in ({ moves }), or a rule");
  const spelt = [...lists].map(([name, list]) => `${name}=${list}`);
  const game = defineGame({ ...built, name: `${built.name ?? path}${spelt.length > 0 ? `:${spelt}` : ""}` });
  settingsByGame.set(game, spelt.toSorted());
  return game;
}
