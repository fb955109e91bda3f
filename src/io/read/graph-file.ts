// The directed graph in an edge list. A graph may be too large, and its names too free, to be spelt as a game's name.
import { quoted } from "../../errors.js";
import { Digraph } from "../../games/graph/digraph.js";
import { GROUP } from "./cells.js";
import { chainsOf, type EdgeTerms, edgeLines, noteOnLookalikes } from "./edge-list.js";
import { fileFault, lineFault, withPath } from "./faults.js";
import type { Reading } from "./game-arguments.js";
import { readText } from "./text.js";

type GraphReading = Pick<Reading, "notes"> & { readonly graph: Digraph };

const EDGES: EdgeTerms = {
  reversed: "puts the end of an edge first, and its start must come first",
  misfit: "is not one node, one edge (from, then to) or one path a -> b -> c",
  pair: "an edge as a -> b",
  link: "->",
  onDoubt(row) {
    const advice = "write an edge with an arrow, as in a -> b, or start a heading with #";
    throw lineFault(row, `${quoted(row.text)} may be a heading or an edge; ${advice}`);
  },
};

/** `name` is that of its game. */
export function graphFromFile(name: string, file: string): GraphReading {
  const lines = edgeLines(file);
  // A poset's a < b could be an edge in either direction.
  const unclear = lines.find(({ text }) => text.includes("<") && text.replace(GROUP, "").includes("<"));
  if (unclear) throw lineFault(unclear, `${quoted(unclear.text)} has a <; write an edge as from -> to`);
  const unclosed = lines.find(({ text }) => text.includes('"') && /(^|[\s,;|])"/.test(text.replace(GROUP, "")));
  if (unclosed) throw lineFault(unclosed, `${quoted(unclosed.text)} opens a quote; a node's name must end on its line`);
  const paths = chainsOf(lines, EDGES);
  if (!paths.some((path) => path.length > 1)) throw fileFault("it lists no edge; write one on each line, as in a -> b");
  if (paths.every(([tail]) => tail?.endsWith(":")))
    throw fileFault("it looks like a list of neighbours; write an edge as a -> b");
  const graph = new Digraph(name, paths);
  return { graph, notes: noteOnLookalikes(graph.names, "nodes") };
}

export async function readGraphFile(path: string): Promise<GraphReading> {
  try {
    const { graph, notes } = graphFromFile(`graph:@${path}`, await readText(path));
    return { graph, notes: notes.map((note) => `${path}: ${note}`) };
  } catch (error) {
    throw withPath(path, error);
  }
}
