import { existsSync, statSync } from "node:fs";
import type { GameInput } from "../api/options.js";
import { NimberError } from "../errors.js";
import { trusted } from "../games/define.js";
import type { Digraph } from "../games/graph/digraph.js";
import { parseGraph, tokenGame } from "../games/graph/token.js";
import { findOtherPage, type OtherCommand, type OtherPage } from "../games/no-grundy-value/pages.js";
import { isRule } from "../games/rule/index.js";
import { findFamily, splitSpec } from "../games/spec.js";
import { printNotes } from "./output.js";

export interface GameFile {
  readonly path: string;
  readonly isModule: boolean;
  /** What follows the path's colon, as in `p=4`. */
  readonly settings: string;
}

/** A rule can end like a path only in a comment. */
export function gameFileOf(text: string): GameFile | undefined {
  const [, path, ending, settings = ""] = /^(.*?\.(rule|[cm]?js))(?::(.*))?$/is.exec(text) ?? [];
  if (!path || /:\s*@/.test(text) || (text.includes("#") && isRule(text))) return undefined;
  return { path, isModule: ending.toLowerCase() !== "rule", settings };
}

export const isGameModule = (text: string): boolean => gameFileOf(text)?.isModule === true;

/** Whether a text is a rule or a game's file, and so no file of data, whatever slashes and dots it has. */
export const isRuleOrGameFile = (text: string): boolean => isRule(text) || gameFileOf(text) !== undefined;

/** Whether a bare word is a file to read. A folder is not: a record may well have the name of its game. */
export const isExistingFile = (text: string): boolean => existsSync(text) && !statSync(text).isDirectory();

/** The full name that `family:@path` stands for. */
export async function expandFile(family: string, path: string): Promise<string> {
  const reading = await (await import("../io/read/game-arguments.js")).readGameArguments(family, path);
  printNotes(reading);
  return `${family}:${reading.text}`;
}

export const isGraph = (text: string): boolean => !isRuleOrGameFile(text) && splitSpec(text).name === "graph";

/** A file is read once, however often a sum names it. A pipe could not be read again. */
const graphs = new Map<string, Promise<Digraph>>();

async function readGraph(text: string): Promise<Digraph> {
  const { argumentText } = splitSpec(text);
  if (!argumentText.startsWith("@")) return parseGraph(argumentText);
  const reading = await (await import("../io/read/graph-file.js")).readGraphFile(argumentText.slice(1));
  printNotes(reading);
  return reading.graph;
}

export function loadGraph(text: string): Promise<Digraph> {
  const graph = graphs.get(text) ?? readGraph(text);
  graphs.set(text, graph);
  return graph;
}

/** A game as the command takes it: a name, a rule, `name:@file`, or the path of a rule or a module. Only this opens them. */
export async function loadGame(text: string): Promise<GameInput> {
  const file = gameFileOf(text);
  if (file?.isModule) return (await import("../io/read/game-module.js")).readGameModule(file.path, file.settings);
  if (file) return (await import("../io/read/rule-file.js")).readRuleFile(file.path, file.settings);
  if (isRule(text)) return text;
  const [, name, path] = /^([^:]*):\s*@(.*)$/.exec(text) ?? [];
  if (path !== undefined && isGraph(text)) return trusted(tokenGame(await loadGraph(text)));
  if (path !== undefined) return expandFile(findFamily(splitSpec(`${name}:`).name).name, path);
  if (/^\.{0,2}[\\/]|^[^:]*\.rule\b/i.test(text)) {
    const form = "whose name ends in .rule, .mjs, .js or .cjs; parameters follow a colon, as in ryuo.rule:p=4";
    throw new NimberError("BAD_GAME", `${text} is no game file, ${form}`);
  }
  return text;
}

/** The page of a game that has no Grundy value but answers this command itself. `loadGame` refuses all such games. */
export function otherGamePage(text: string, command: OtherCommand): OtherPage | undefined {
  const page = findOtherPage(splitSpec(text).name);
  return page?.commands.includes(command) ? page : undefined;
}
