// The commands on a graph that its game cannot answer: those for one token where there is a cycle, and the lists of nodes
// by name.
import { readChoice, readCount, startJob } from "../api/options.js";
import { DEFAULT_OPTION_LIMIT } from "../api/position-options.js";
import { DEFAULT_MOVE_LIMIT } from "../api/value.js";
import { type SolvedNode, solveNodes } from "../engines/graph/retrograde.js";
import { badOption } from "../errors.js";
import { type Digraph, neighbours } from "../games/graph/digraph.js";
import { positionsOf } from "../games/graph/token.js";
import { RecordEncoder } from "../io/record-encoder.js";
import { MAX_HEAP } from "../solve/run.js";
import { type RangeFlags, type RunFlags, runOptions } from "./flags.js";
import { loadGraph } from "./game-argument.js";
import { askedFormat, columns, report, writeOutput } from "./output.js";

const SHARED_FLAGS = ["misere", "engine", "threads", "memory", "format", "out", "json"];
const OUTCOMES = { N: "N: the player to move wins", P: "P: the player to move loses", D: "D: a draw" };
const method = "search";
/** A column of longer names is not aligned. */
const MOST_NAME_WIDTH = 32;

function checkFlags(flags: RunFlags, own: readonly string[], subject: string): void {
  const other = Object.keys(flags).find((flag) => !SHARED_FLAGS.includes(flag) && !own.includes(flag));
  if (other) throw badOption(`--${other} does not apply to ${subject}`);
}

/** `table` or `cold`: the nodes in the order of their positions, which is that of the file unless they are numbers. */
export async function listNodes(command: "table" | "cold", game: string, flags: Partial<RangeFlags>): Promise<void> {
  checkFlags(flags, ["from", "to"], "the list of a graph's nodes");
  const format = readChoice(askedFormat(flags), "the format of a graph's nodes", ["text", "csv", "json"]);
  const [from, to] = [readCount(flags.from ?? 0, "--from"), readCount(flags.to ?? MAX_HEAP, "--to")];
  if (from > to) throw badOption(`--from ${from} is above --to ${to}`);
  const job = startJob(runOptions(flags));
  await writeOutput(flags, async (write) => {
    const graph = await loadGraph(game);
    const misere = Boolean(flags.misere);
    const solved = solveNodes(graph, misere);
    const positions = positionsOf(graph);
    const nodes = [...positions.keys()].filter((node) => from <= positions[node] && positions[node] <= to);
    const fields: (keyof SolvedNode)[] =
      command === "cold" ? ["node"] : misere || graph.hasCycle ? ["node", "outcome"] : ["node", "value"];
    const width = graph.names.reduce((most, name) => Math.max(most, name.length), "node".length);
    const encoder = new RecordEncoder<SolvedNode>(format, {
      columns: fields,
      widths: [Math.min(width, MOST_NAME_WIDTH), fields[fields.length - 1].length],
      cells: (row) => fields.map((field) => row[field] ?? ""),
      json: { fields: { game: graph.name, misere, method }, list: "nodes", record: (row) => JSON.stringify(row) },
    });
    for (const node of nodes.sort((a, b) => positions[a] - positions[b])) {
      const row = solved(node);
      if ((command === "cold" && row.outcome !== "P") || !encoder.add(row)) continue;
      await write(encoder.take());
      await job.yield();
    }
    await write(encoder.finish());
  });
}

const inMoves = (length: number | null): string =>
  length === null ? "" : ` in ${length} move${length === 1 ? "" : "s"}`;

const verdict = ({ outcome, length }: SolvedNode): string => OUTCOMES[outcome] + inMoves(length);

/** One token on a graph with a cycle. */
export async function answerForToken(
  command: "value" | "move" | "options",
  graph: Digraph,
  name: string,
  flags: RunFlags & { readonly limit?: string },
): Promise<void> {
  checkFlags(flags, ["limit"], "a graph with a cycle");
  const limit = readCount(
    flags.limit ?? (command === "move" ? DEFAULT_MOVE_LIMIT : DEFAULT_OPTION_LIMIT),
    "--limit",
    1,
  );
  const node = graph.nodeNamed(name);
  const solved = solveNodes(graph, Boolean(flags.misere));
  const own = solved(node);
  const options = Array.from(neighbours(graph.successors, node), solved);
  // Any move to a loss wins, but a player who never takes the quickest may go round a cycle for ever.
  const best = options
    .filter(({ outcome }) => outcome === (own.outcome === "D" ? "D" : "P"))
    .sort((a, b) => (a.length ?? 0) - (b.length ?? 0));
  const all = command === "move" ? best : command === "options" ? options : [];
  const [listed, truncated] = [all.slice(0, limit), all.length > limit];
  const lists = {
    value: {},
    move: own.outcome === "D" ? { moves: [], drawingMoves: listed, truncated } : { moves: listed, truncated },
    options: { options: listed, truncated },
  };
  const rows = listed.map(({ node, outcome, length }) => [
    `${own.node} -> ${node}`,
    command === "options" ? outcome : length === null ? "draws" : `wins${inMoves(length + 1)}`,
  ]);
  const lines = [columns(rows), truncated ? "and more; see --limit" : "", `${verdict(own)} (by ${method})`];
  await report(
    flags,
    async () => ({ ...own, ...lists[command], method }),
    () => lines.filter(Boolean).join("\n"),
  );
}
