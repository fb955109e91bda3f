// The directed graph in an edge list. A graph may be too large, and its names too free, to be spelt as a game's name.
import { quoted } from "../../errors.js";
import type { Path } from "../../games/graph/digraph.js";
import { GROUP } from "./cells.js";
import { chainsOf, edgeLines, noteOnLookalikes } from "./edge-list.js";
import { fileFault, lineFault, withPath } from "./faults.js";
import type { Reading } from "./game-arguments.js";
import { readText } from "./text.js";

type GraphReading = Pick<Reading, "notes"> & { readonly paths: readonly Path[] };

export function graphFromFile(file: string): GraphReading {
  const lines = edgeLines(file);
  // A poset's a < b could be an edge in either direction.
  const unclear = lines.find(({ text }) => text.includes("<") && text.replace(GROUP, "").includes("<"));
  if (unclear) throw lineFault(unclear, `${quoted(unclear.text)} has a <; write an edge as from -> to`);
  const paths = chainsOf(lines, (heading) => {
    const advice = "write an edge with an arrow, as in a -> b, or start a heading with #";
    throw lineFault(heading, `${quoted(heading.text)} may be a heading or an edge; ${advice}`);
  });
  if (!paths.some((path) => path.length > 1)) throw fileFault("it lists no edge; write one on each line, as in a -> b");
  return { paths, notes: noteOnLookalikes([...new Set(paths.flat())], "nodes") };
}

export async function readGraphFile(path: string): Promise<GraphReading> {
  try {
    const { paths, notes } = graphFromFile(await readText(path));
    return { paths, notes: notes.map((note) => `${path}: ${note}`) };
  } catch (error) {
    throw withPath(path, error);
  }
}
