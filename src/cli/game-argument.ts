import { stat } from "node:fs/promises";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { GameInput } from "../api/options.js";
import { messageOf, NimberError } from "../errors.js";
import type { Family } from "../games/family.js";
import { findFamily, splitSpec } from "../games/spec.js";
import { onFile } from "../io/files/file-errors.js";
import { readText } from "../io/files/text-file.js";

export const isGameModule = (text: string): boolean => /\.[cm]?js$/i.test(text) && !text.includes(":@");

async function importGame(path: string): Promise<GameInput> {
  await onFile("BAD_FILE", `read ${path}`, () => stat(path));
  const module = await import(pathToFileURL(resolve(path)).href).catch((cause) => {
    throw new NimberError("BAD_FILE", `cannot load ${path}: ${messageOf(cause)}`, { cause });
  });
  if (typeof module.default === "object" && module.default !== null) return { name: path, ...module.default };
  throw new NimberError("BAD_GAME", `${path} must export its game as the default, as in: export default { moves }`);
}

export async function expandFile(family: Pick<Family, "name" | "argumentsFromFile">, path: string): Promise<string> {
  if (!family.argumentsFromFile) throw new NimberError("BAD_GAME", `${family.name} reads nothing from a file`);
  const text = await readText(path);
  try {
    return `${family.name}:${family.argumentsFromFile(text)}`;
  } catch (error) {
    throw error instanceof NimberError ? new NimberError(error.code, `${path}: ${error.message}`) : error;
  }
}

/** A game as the command takes it: a name, `name:@file`, or the path of a module. Only this opens them. */
export async function loadGame(text: string): Promise<GameInput> {
  const [, name, path] = /^([^:]*):\s*@(.*)$/.exec(text) ?? [];
  if (path !== undefined) return expandFile(findFamily(splitSpec(`${name}:`).name), path);
  if (isGameModule(text)) return importGame(text);
  if (/^\.{0,2}[\\/]/.test(text)) {
    throw new NimberError("BAD_GAME", `${text} is no game file, whose name ends in .mjs, .js or .cjs`);
  }
  return text;
}
