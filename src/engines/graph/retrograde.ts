// Solves every node of a directed graph, in time linear in its edges, by working back from the nodes that have no move.
// A node that this never reaches is a draw: neither player can force an end that they win.
import type { Outcome } from "../../games/game.js";
import { type Digraph, neighbours } from "../../games/graph/digraph.js";

/** One token on one node. */
export interface SolvedNode {
  readonly node: string;
  /** Null in misere play, and in a graph with a cycle. */
  readonly value: number | null;
  /** D is a draw. */
  readonly outcome: Outcome | "D";
  /** How many moves play lasts, if the winner hurries and the loser delays. Null for a draw. */
  readonly length: number | null;
}

const UNDECIDED = -1;

/** The queue is in order of length, so a win is first reached by its quickest move, and a loss last by its slowest. */
function lengthsOf(graph: Digraph, isLoss: (length: number) => boolean): Int32Array {
  const waiting = graph.degrees();
  const lengths = Int32Array.from(waiting, (degree) => (degree === 0 ? 0 : UNDECIDED));
  const queue = graph.order.filter((node) => waiting[node] === 0);
  for (const node of queue) {
    for (const tail of neighbours(graph.predecessors, node)) {
      if (lengths[tail] !== UNDECIDED || (!isLoss(lengths[node]) && --waiting[tail] > 0)) continue;
      lengths[tail] = lengths[node] + 1;
      queue.push(tail);
    }
  }
  return lengths;
}

function valuesOf({ order, successors }: Digraph): Uint32Array {
  const values = new Uint32Array(order.length);
  // A mark is the node itself, so the marks never need clearing.
  const marks = new Int32Array(order.length + 1).fill(-1);
  for (const node of order) {
    for (const head of neighbours(successors, node)) marks[values[head]] = node;
    while (marks[values[node]] === node) values[node]++;
  }
  return values;
}

export function solveNodes(graph: Digraph, misere: boolean): (node: number) => SolvedNode {
  // The players alternate, so the length of play tells who makes its last move.
  const isLoss = (length: number): boolean => length % 2 === Number(misere);
  const lengths = lengthsOf(graph, isLoss);
  const values = misere || graph.hasCycle ? undefined : valuesOf(graph);
  return (node) => {
    const length = lengths[node] === UNDECIDED ? null : lengths[node];
    const outcome = length === null ? "D" : isLoss(length) ? "P" : "N";
    return { node: graph.names[node], value: values?.[node] ?? null, outcome, length };
  };
}
