import type { Command } from "commander";
import type { Component } from "../api/positions.js";
import type { Move } from "../api/value.js";
import { NimberError } from "../errors.js";
import { splitList } from "../games/arguments.js";
import { type RunFlags, withOutputFlags, withRunFlags } from "./flags.js";
import { isGraph, loadGame, loadGraph, otherGamePage } from "./game-argument.js";

export interface SumFlags extends RunFlags {
  readonly to?: string;
}

export interface NamedComponent extends Component {
  /** The game as it was typed. */
  readonly name: string;
}

export function withSumArguments(command: Command): Command {
  command
    .argument(
      "<sum...>",
      "GAME POSITION... [+ GAME POSITION...], as in: kayles 5 7 + wythoff 3,5; a game may be a rule in quotes",
    )
    .option("--to <N>", "in a game on one heap, compute no heap above N, and look that far for a period in its place");
  return withRunFlags(withOutputFlags(command));
}

/** `3,5`, or as papers write it: (3, 5), [3,5] or {3,5}. */
export function heapsOf(word: string): string[] {
  const bare = word.trim().replace(/^[[{](.*)[\]}]$|^\(([^()]*)\)$/, "$1$2");
  if (/^,|,\s*,|,$/.test(bare)) throw new NimberError("BAD_POSITION", `${word} lacks a heap; write a position as 3,5`);
  return splitList(bare);
}

/** Reads `kayles 5 7 + wythoff 3,5`. A game with no position stands for its start, if it has one. */
export async function readSum(words: readonly string[]): Promise<NamedComponent[]> {
  const terms: string[][] = [[]];
  for (const word of words) {
    if (word === "+") terms.push([]);
    else terms[terms.length - 1].push(word);
  }
  const components: NamedComponent[] = [];
  for (const [name, ...positions] of terms) {
    if (name === undefined) throw new NimberError("BAD_POSITION", "a + must stand between two games with positions");
    const game = await loadGame(name);
    for (const position of positions.length > 0 ? positions : [""]) {
      components.push({ name, game, position: isGraph(name) ? position : heapsOf(position) });
    }
  }
  return components;
}

/** Answers for a game that takes part in no sum: one with no Grundy value, or a graph with a cycle. False for any other. */
export async function answerAlone(
  command: "value" | "move" | "options",
  words: readonly string[],
  flags: SumFlags,
): Promise<boolean> {
  const [game, node = ""] = words;
  const page = command !== "options" && otherGamePage(game, command);
  if (page) {
    await (await import("./no-grundy-value.js")).runOtherGame(page, command, words, flags);
    return true;
  }
  const graph = words.length <= 2 && isGraph(game) ? await loadGraph(game) : undefined;
  if (!graph?.hasCycle) return false;
  await (await import("./graph.js")).answerForToken(command, graph, node, flags);
  return true;
}

/** The part in which a move is made. */
export const spellBefore = ({ from, text }: Move): string => text?.from ?? from.join(",");

/** What a move leaves of that part. */
export const spellAfter = ({ to, text }: Move): string =>
  text?.to ?? (to.map((position) => position.join(",") || "nothing").join(" + ") || "nothing");

export const spellTurn = (turn: readonly (readonly bigint[])[]): string =>
  `turn ${turn.map((place) => (place.length > 1 ? `(${place})` : place)).join(", ")}`;
