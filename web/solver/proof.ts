import { solve } from "../../src/deferred.js";
import { spellFlags } from "../../src/engines/play.js";
import { toDot } from "../../src/io/automaton/dot.js";
import { captionOf, describeSolution } from "../../src/solve/automaton/describe.js";
import type { Choice } from "../view.js";

/** What `solve` finds, in sentences, and any automaton in Graphviz's language. */
export async function findProof({ game, misere }: Choice): Promise<{ text: string; dot?: string }> {
  const solution = await solve(game, { misere, threads: 1 });
  const sentences = describeSolution(solution)
    .map((line) => (misere ? line.replace(spellFlags(solution), " in misère play") : line))
    .map((line) => line[0].toUpperCase() + line.slice(1).replace(/[^.]$/, "$&."));
  const text = [...sentences, ...(solution.notes ?? [])].join(" ");
  return { text, dot: solution.automaton ? toDot(solution.automaton, captionOf(solution)) : undefined };
}
