// A directed graph with named nodes, in flat arrays, so that a million edges are read and walked in linear time.
import { NimberError, quoted } from "../../errors.js";

/** One node, an edge, or a path of several edges. */
export type Path = readonly string[];

/** The neighbours of node v are `nodes[starts[v]]` up to, but without, `nodes[starts[v + 1]]`. */
export interface Adjacency {
  readonly starts: Uint32Array;
  readonly nodes: Uint32Array;
}

export const neighbours = ({ starts, nodes }: Adjacency, node: number): Uint32Array =>
  nodes.subarray(starts[node], starts[node + 1]);

/** In the order of the edges, with a repeated edge once. */
function adjacencyOf(count: number, tails: readonly number[], heads: readonly number[]): Adjacency {
  const ends = new Uint32Array(count + 1);
  for (const tail of tails) ends[tail + 1]++;
  for (let node = 0; node < count; node++) ends[node + 1] += ends[node];
  const nodes = new Uint32Array(tails.length);
  for (let edge = 0; edge < tails.length; edge++) nodes[ends[tails[edge]]++] = heads[edge];
  const starts = new Uint32Array(count + 1);
  const lastTail = new Int32Array(count).fill(-1);
  for (let node = 0, edge = 0, kept = 0; node < count; node++) {
    for (; edge < ends[node]; edge++) {
      if (lastTail[nodes[edge]] === node) continue;
      lastTail[nodes[edge]] = node;
      nodes[kept++] = nodes[edge];
    }
    starts[node + 1] = kept;
  }
  return { starts, nodes };
}

/** Its nodes are counted from 0, in the order in which they are first named. */
export class Digraph {
  readonly names: string[] = [];
  readonly successors: Adjacency;
  readonly predecessors: Adjacency;
  /** The nodes that lead to no cycle, each after all its successors. */
  readonly order: number[] = [];
  private readonly nodeByName = new Map<string, number>();

  /** `name` is that of its game. */
  constructor(
    readonly name: string,
    paths: Iterable<Path>,
  ) {
    const [tails, heads]: number[][] = [[], []];
    for (const path of paths) {
      const nodes = path.map((name) => this.add(name));
      for (let at = 1; at < nodes.length; at++) {
        tails.push(nodes[at - 1]);
        heads.push(nodes[at]);
      }
    }
    const count = this.names.length;
    this.successors = adjacencyOf(count, tails, heads);
    this.predecessors = adjacencyOf(count, heads, tails);
    const waiting = this.degrees();
    for (let node = 0; node < count; node++) if (waiting[node] === 0) this.order.push(node);
    for (const node of this.order) {
      for (const tail of neighbours(this.predecessors, node)) if (--waiting[tail] === 0) this.order.push(tail);
    }
  }

  get hasCycle(): boolean {
    return this.order.length < this.names.length;
  }

  /** How many successors each node has. */
  degrees(): Uint32Array {
    const { starts } = this.successors;
    return starts.slice(1).map((end, node) => end - starts[node]);
  }

  /** The nodes of some cycle, in order. There must be one. */
  cycle(): number[] {
    const ends = new Set(this.order);
    const steps = new Map<number, number>();
    let node = this.names.findIndex((_, node) => !ends.has(node));
    for (; !steps.has(node); node = neighbours(this.successors, node).find((head) => !ends.has(head)) as number)
      steps.set(node, steps.size);
    return [...steps.keys()].slice(steps.get(node));
  }

  find(name: string): number | undefined {
    return this.nodeByName.get(name);
  }

  /** For a name that a user typed. A file's names have been normalised. */
  nodeNamed(name: string): number {
    const node = this.find(name) ?? this.find(name.normalize("NFKC").trim());
    if (node !== undefined) return node;
    const cause = name === "" ? "name the node of a token" : `there is no node ${quoted(name)}`;
    const some = this.names.slice(0, 3).map(quoted).join(", ");
    throw new NimberError("BAD_POSITION", `${this.name}: ${cause}; its nodes include ${some}`);
  }

  private add(name: string): number {
    const known = this.find(name);
    if (known !== undefined) return known;
    this.nodeByName.set(name, this.names.length);
    return this.names.push(name) - 1;
  }
}
