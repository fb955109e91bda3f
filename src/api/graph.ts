import type { SolvedNode } from "../engines/graph/retrograde.js";
import { NimberError } from "../errors.js";
import { trusted } from "../games/define.js";
import { isIterable, wrongKind } from "../games/fields.js";
import type { Game } from "../games/game.js";
import { Digraph, type Path } from "../games/graph/digraph.js";
import { tokenGame } from "../games/graph/token.js";
import type { RunOptions } from "./options.js";

export type { SolvedNode };

/** Each is a pair `[from, to]`, a longer path, or a lone node. A number stands for the name that spells it. */
export type Edges = Iterable<readonly (string | number)[]>;

function* readPaths(edges: Edges): Generator<Path> {
  if (!isIterable(edges)) throw wrongKind("the edges", 'a list such as [["a", "b"], ["a", "c"]]', edges);
  const isName = (name: unknown): boolean => (typeof name === "string" ? name !== "" : Number.isFinite(name));
  for (const path of edges) {
    if (!Array.isArray(path) || !Array.from(path).every(isName))
      throw wrongKind("each edge", 'a list of names, such as ["a", "b"]', path);
    yield path.map(String);
  }
}

function readGraph(edges: Edges): Digraph {
  const graph = new Digraph("graph", readPaths(edges));
  if (graph.names.length === 0) throw new NimberError("BAD_GAME", "a graph needs at least one node");
  return graph;
}

/** A token on a directed graph with no cycle, as a game for any call. A position is the name of a node. */
export const graphGame = (edges: Edges): Game => trusted(tokenGame(readGraph(edges)));

/** Who wins with one token on each node of a directed graph, which may have cycles. The nodes come as first named. */
export async function solveGraph(edges: Edges, options?: Pick<RunOptions, "misere">): Promise<SolvedNode[]> {
  const graph = readGraph(edges);
  const solved = (await import("../engines/graph/retrograde.js")).solveNodes(graph, Boolean(options?.misere));
  return graph.names.map((_, node) => solved(node));
}
