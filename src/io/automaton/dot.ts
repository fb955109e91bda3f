import type { DigitAutomaton } from "../../theory/automata/published.js";

/** Graphviz reads `\N` and the like in a label, and `&` starts an entity. */
const label = (text: string): string => `"${text.replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;")}"`;

/** In Graphviz's language. An edge lists its digits, one for each heap; accepting states have a double ring. */
export function toDot(automaton: DigitAutomaton, caption: string): string {
  const lines = automaton.flatMap(({ accepts, edges }, state) => [
    `${state}${accepts ? " [shape=doublecircle]" : ""}`,
    ...[...new Set(edges.map(({ to }) => to))].map((target) => {
      const read = edges.filter(({ to }) => to === target).map(({ digits }) => digits.join());
      return `${state} -> ${target} [label="${read.join("\\n")}"]`;
    }),
  ]);
  const start = automaton.length > 0 ? ["start [shape=point]", "start -> 0"] : [];
  const settings = ["rankdir=LR", `label=${label(caption)}`, "node [shape=circle]"];
  return `digraph automaton {\n${[...settings, ...start, ...lines].map((line) => `  ${line};\n`).join("")}}\n`;
}
