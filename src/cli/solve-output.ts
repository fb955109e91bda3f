// Runs `solve`, and writes what it found: as a report, a drawing, or files for Walnut.
import { statSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeWhole } from "#files";
import { readChoice } from "../api/options.js";
import { solveWithProof } from "../api/solve.js";
import { badOption, NimberError } from "../errors.js";
import { toDot } from "../io/automaton/dot.js";
import { COMMAND_FILE, walnutFiles } from "../io/automaton/walnut.js";
import { onFile } from "../io/files/file-errors.js";
import { utf8 } from "../io/format.js";
import { captionOf, describeSolution } from "../solve/automaton/describe.js";
import type { Solution } from "../solve/automaton/solution.js";
import { EXIT } from "./exit.js";
import { type RunFlags, runOptions } from "./flags.js";
import { loadGame } from "./game-argument.js";
import {
  askedFormat,
  columns,
  formatFlag,
  makeFolder,
  printNotes,
  report,
  writeOutput,
  writeStdout,
} from "./output.js";

export interface SolveFlags extends RunFlags {
  readonly to?: string;
  readonly value?: string;
  readonly numeration?: string;
}

/** A longer table is for a program to read. */
const MOST_PRINTED_STATES = 32;
/** Graphviz takes minutes for more, and cannot be cancelled. */
const MOST_DRAWN_EDGES = 600;

type Solve = () => ReturnType<typeof solveWithProof>;

function describeStates({ automaton }: Solution): string[] {
  if (!automaton?.length) return [];
  if (automaton.length > MOST_PRINTED_STATES) return ["--json lists the states, and --out x.dot draws them"];
  const rows = automaton.map(({ accepts, edges }, state) => [
    state,
    accepts ? "yes" : "no",
    edges.map(({ digits, to }) => `${digits} -> ${to}`).join("   "),
  ]);
  return ["", columns([["state", "accepts", "digits, highest first -> next state"], ...rows])];
}

async function drawing(solution: Solution, format: "dot" | "svg"): Promise<string> {
  const { automaton } = solution;
  if (!automaton) throw new Unwritten(solution);
  const dot = toDot(automaton, captionOf(solution));
  if (format === "dot") return dot;
  if (automaton.flatMap(({ edges }) => [...new Set(edges.map(({ to }) => to))]).length > MOST_DRAWN_EDGES) {
    const cause = `an SVG has at most ${MOST_DRAWN_EDGES} edges, and this automaton of ${automaton.length} states has more`;
    throw new NimberError("LIMIT", `${cause}; --out x.dot writes it for Graphviz`);
  }
  return (await (await import("@viz-js/viz")).instance()).renderString(dot, { format });
}

/** There is nothing to draw, so a file of that name must stay as it is. */
class Unwritten extends Error {
  constructor(readonly solution: Solution) {
    super(solution.reason);
  }
}

async function writeDrawing(flags: SolveFlags, format: "dot" | "svg", solve: Solve): Promise<Solution> {
  try {
    return await writeOutput(flags, async (write) => {
      const { solution } = await solve();
      await write(utf8(await drawing(solution, format)));
      return solution;
    });
  } catch (error) {
    if (error instanceof Unwritten) return error.solution;
    throw error;
  }
}

async function writeForWalnut({ out }: SolveFlags, solve: Solve): Promise<Solution> {
  if (!out) throw badOption("--format walnut writes several files, so it needs --out and a folder");
  const found = await onFile("BAD_FILE", `write to ${out}`, async () => statSync(out, { throwIfNoEntry: false }));
  if (found?.isFile()) throw new NimberError("BAD_FILE", `--format walnut needs a folder, and ${out} is a file`);
  const { solution, proof, job } = await solve();
  for (const [name, text] of proof ? await walnutFiles(proof, job) : []) {
    await makeFolder(dirname(join(out, name)));
    await writeWhole(join(out, name), (write) => write(utf8(text)));
  }
  return solution;
}

export async function runSolve(game: string, flags: SolveFlags): Promise<void> {
  const ending = /\.(dot|gv|svg|png|pdf)$/i
    .exec(flags.out ?? "")?.[1]
    .toLowerCase()
    .replace("gv", "dot");
  const format = readChoice(formatFlag(flags) ?? ending ?? askedFormat(flags), "--format", [
    "text",
    "json",
    "dot",
    "svg",
    "walnut",
  ]);
  const options = { ...runOptions(flags), to: flags.to, value: flags.value, numeration: flags.numeration };
  const solve: Solve = async () => solveWithProof(await loadGame(game), options);
  let solution: Solution;
  if (format === "text" || format === "json") {
    const describe = (found: Solution): string => [...describeSolution(found), ...describeStates(found)].join("\n");
    solution = await report(flags, async () => (await solve()).solution, describe);
  } else {
    solution = await (format === "walnut" ? writeForWalnut(flags, solve) : writeDrawing(flags, format, solve));
    const lines = describeSolution(solution);
    if (format === "walnut" && solution.proved)
      lines.push(`copy the folders in ${flags.out} into Walnut's, and there run: load ${COMMAND_FILE};`);
    else if (format === "walnut" || !solution.automaton) lines.push("nothing was written");
    if (flags.out) await writeStdout(`${lines.join("\n")}\n`);
    else if (!solution.proved) printNotes({ notes: lines });
    printNotes(solution);
  }
  if (!solution.proved) process.exitCode = EXIT.no;
}
