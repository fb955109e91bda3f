// Sentences in Walnut's language.
import type { Variable } from "../../theory/automata/automaton.js";
import { freeIn, type Relation, type Sentence, type Sum } from "../../theory/automata/sentence.js";

/** Keeps clear of the automata that Walnut comes with. */
export const PREFIX: string = "nimber_";

export class WalnutCommands {
  readonly lines: string[] = [];
  /** The relations that have no sentence, and so need a file. */
  readonly given = new Map<Relation, string>();
  private readonly names = new Map<Relation, string>();

  constructor(private readonly base: string) {}

  /** A command that prints TRUE if the sentence holds for no values of its variables. */
  refute(name: string, sentence: Sentence): void {
    const closed: Sentence = { kind: "exists", variables: freeIn(sentence), body: sentence };
    this.add("eval", PREFIX + name, `~${this.spell(closed, [])}`);
  }

  add(command: "def" | "eval", name: string, formula: string): void {
    this.lines.push(`${command} ${name} "?${this.base} ${formula}";`);
  }

  nameOf(relation: Relation): string {
    const known = this.names.get(relation);
    if (known) return known;
    const isTaken = [...this.names.values()].includes(PREFIX + relation.name);
    const name = PREFIX + relation.name + (isTaken ? `_${this.names.size}` : "");
    this.names.set(relation, name);
    if ("body" in relation) {
      const seen = [...relation.parameters];
      // Walnut takes a definition's parameters from its free variables.
      const unused = relation.parameters.filter((parameter) => !freeIn(relation.body).includes(parameter));
      const mentions = unused.map((parameter) => `${nameIn(seen, parameter)}>=0`);
      this.add("def", name, [this.spell(relation.body, seen), ...mentions].join(" & "));
    } else this.given.set(relation, name);
    return name;
  }

  private spell(sentence: Sentence, seen: Variable[]): string {
    switch (sentence.kind) {
      case "compare":
        return `(${sideOf(sentence.sum, 1, seen)}${sentence.orLess ? "<=" : "="}${sideOf(sentence.sum, -1, seen)})`;
      case "apply":
        return `$${this.nameOf(sentence.relation)}(${sentence.variables.map((variable) => nameIn(seen, variable))})`;
      case "not":
        return `(~${this.spell(sentence.body, seen)})`;
      case "exists": {
        const bound = sentence.variables.filter((variable) => freeIn(sentence.body).includes(variable));
        const body = this.spell(sentence.body, seen);
        return bound.length > 0 ? `(E ${bound.map((variable) => nameIn(seen, variable))} ${body})` : body;
      }
      default: {
        const [sign, ifEmpty] = sentence.kind === "and" ? [" & ", "0=0"] : [" | ", "0=1"];
        return `(${sentence.parts.map((part) => this.spell(part, seen)).join(sign) || ifEmpty})`;
      }
    }
  }
}

/** Walnut orders parameters by name, so the names ascend in the order in which they are first seen. */
function nameIn(seen: Variable[], variable: Variable): string {
  if (!seen.includes(variable)) seen.push(variable);
  const index = seen.indexOf(variable);
  return index < 26 ? String.fromCharCode("a".charCodeAt(0) + index) : `z${index}`;
}

/** Walnut has no negative numbers, so each term goes to the side on which it is positive. */
function sideOf({ factors, constant }: Sum, sign: number, seen: Variable[]): string {
  const terms = [...factors]
    .filter(([, factor]) => sign * factor > 0)
    .map(([variable, factor]) => `${sign * factor === 1 ? "" : `${sign * factor}*`}${nameIn(seen, variable)}`);
  return [...terms, ...(sign * constant > 0 ? [sign * constant] : [])].join("+") || "0";
}
