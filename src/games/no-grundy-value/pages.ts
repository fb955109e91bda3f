// The catalog's pages for the games that have no Grundy value. solvers.ts lists their solvers.
import { NimberError } from "../../errors.js";
import type { Family } from "../family.js";

export type OtherCommand = "table" | "value" | "move" | "period";

export interface OtherPage extends Omit<Family, "build"> {
  readonly examples: readonly string[];
  /** Continues "NAME has no Grundy value, because ...". */
  readonly reason: string;
  readonly commands: readonly OtherCommand[];
}

export const OTHER_HEADING: string = "Games with no Grundy value";

export const otherPages: readonly OtherPage[] = [
  {
    name: "cumulative-subtraction",
    usage: "MOVES | @FILE",
    rules:
      "Take from one heap any amount in a finite set. Each player keeps what they take, and plays to finish as far ahead of the other as possible.",
    theorem:
      "With s the largest move, taking s is best from some heap on, the convergence, which is at most quadratic " +
      "in s. From there the score repeats every 2s heaps.",
    citation: "Cohensius, Larsson, Meir and Wahlstedt, Cumulative subtraction games, arXiv:1805.09368",
    examples: ["cumulative-subtraction:5,7", "cumulative-subtraction:1..5"],
    reason: "it is played for a score",
    commands: ["table", "value", "move", "period"],
  },
  {
    name: "bachet-lottery",
    usage: "(P1,...,Pm),...",
    rules:
      "Pick one of the listed lotteries, which gives the chances of taking 1, ..., m from one heap, and take what " +
      "it draws. Whoever takes the last object, or overdraws, loses.",
    theorem:
      "Unless the lotteries are degenerate, the mover's chance of winning tends to 1/2; the source has the conditions.",
    citation: "Dagaev and Schurov, Bachet's game with lottery moves, arXiv:1903.08646",
    examples: ["bachet-lottery:(1/2,1/2)", "bachet-lottery:(3/4,1/4),(1/4,3/4)"],
    reason: "chance decides its moves",
    commands: ["table", "value", "move"],
  },
  {
    name: "myopic-col",
    usage: "path | cycle | A-B,... | @FILE",
    rules:
      "The players colour the vertices of a directed graph in turn, Left in blue and Right in red. A vertex is closed to a player once it has an arc to their colour. A position has a letter for each vertex: U (unpainted), B or R.",
    theorem:
      "On a path, or a cycle with a painted vertex, the value is a sum over the unpainted vertices: -1 before a blue " +
      "one, 1 before a red one, and otherwise *. An unpainted cycle is 0.",
    citation: "Bovee, Burke and Tennenhouse, Games from basic data structures, arXiv:1605.06327",
    examples: ["myopic-col:path", "myopic-col:cycle", "myopic-col:1-2,1-3,2-4,3-4"],
    reason: "its players have different moves",
    commands: ["value", "move"],
  },
];

export const findOtherPage = (name: string): OtherPage | undefined => otherPages.find((page) => page.name === name);

export function noGrundyValue({ name, reason, commands }: OtherPage): NimberError {
  const wayOut = `it stands alone in the commands ${commands.join(", ")}, or in the API's otherGame()`;
  return new NimberError("UNSUPPORTED", `${name} has no Grundy value, because ${reason}; ${wayOut}`);
}
