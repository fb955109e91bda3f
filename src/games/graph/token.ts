// A token that is moved along the edges of a directed graph with no cycle. engines/graph/retrograde.ts has cycles too.
import { NimberError, quoted } from "../../errors.js";
import type { Family } from "../family.js";
import { withTextOf } from "../fields.js";
import type { Game } from "../game.js";
import { Digraph, neighbours } from "./digraph.js";

/** A name that is also its node's position. */
export const NUMERAL: RegExp = /^(0|[1-9]\d{0,14})$/;
const SHOWN_NODES = 6;

/**
 * The position of each node. One that is named by a number has that number, so that a name and a position never mean two
 * nodes; the others get the least numbers that are left.
 */
export function positionsOf(graph: Digraph): number[] {
  let free = 0;
  return graph.names.map((name) => {
    if (NUMERAL.test(name)) return Number(name);
    while (graph.find(String(free)) !== undefined) free++;
    return free++;
  });
}

function cycleRefusal(graph: Digraph): NimberError {
  const cycle = graph.cycle();
  const shown = cycle.slice(0, SHOWN_NODES).map((node) => quoted(graph.names[node]));
  const steps = [...shown, ...(cycle.length > SHOWN_NODES ? ["..."] : []), shown[0]].join(" -> ");
  const wayOut =
    "one token gets a win, loss or draw from the commands value, move, options, table and cold, or from solveGraph()";
  return new NimberError(
    "UNSUPPORTED",
    `${graph.name} has the cycle ${steps}, so it has no Grundy values and no sums; ${wayOut}`,
  );
}

export function tokenGame(graph: Digraph): Game {
  if (graph.hasCycle) throw cycleRefusal(graph);
  const positions = positionsOf(graph);
  const nodeAt = new Map<number, number>();
  for (let node = 0; node < positions.length; node++) nodeAt.set(positions[node], node);
  const moves: Game["moves"] = ([position]) =>
    Array.from(neighbours(graph.successors, nodeAt.get(position) as number), (node) => [positions[node]]);
  // A checkpoint knows a game that came as an object by the text of its moves.
  const text = { toString: () => [positions, graph.successors.starts, graph.successors.nodes].join(";") };
  return {
    name: graph.name,
    moves: withTextOf(text, moves),
    valid: ([position]) => nodeAt.has(position),
    nodes: {
      positionOf: (name) => positions[graph.nodeNamed(name)],
      nameOf: (position) => graph.names[nodeAt.get(position) as number],
    },
  };
}

/** What follows `graph:`. Unlike other names it keeps its letter case, as a file does. */
export function parseGraph(text: string): Digraph {
  const items = text
    .replace(/\s*(->|→)\s*/g, "->")
    .split(/[\s,]+/)
    .filter(Boolean);
  const paths = items.map((item) => item.split("->"));
  const stray = items.find((_, at) => !paths[at].every((name) => /^[\p{L}\p{N}_.]+$/u.test(name)));
  if (stray === undefined && items.length > 0) return new Digraph(`graph:${items}`, paths);
  const cause = stray === undefined ? "the edges are missing" : `${quoted(stray)} is no node or edge`;
  throw new NimberError(
    "BAD_GAME",
    `graph: ${cause}; write 'graph:a->b,a->c', with letters and digits in a name, or graph:@edges.txt`,
  );
}

export const graphFamily: Family = {
  name: "graph",
  usage: "A->B,... | @FILE",
  rules:
    "Move a token along an edge of a directed graph. A position is the name of its node, and several tokens are a sum. List edges a->b, paths a->b->c and lone nodes; a file has one on each line. If the graph has a cycle, one token gets a win, a loss or a draw, and sums are refused.",
  examples: ["graph:1->0,2->0,2->1,3->1,4->2,4->3", "graph:top->left->end,top->right->left"],
  build: (args) => tokenGame(parseGraph(args.whole())),
};
