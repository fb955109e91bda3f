// Writes "there are values for which all of these hold" in an equivalent form that is cheap to decide. An automaton
// grows steeply with its tracks, so variables are removed by substitution where that is possible, and else one group at a
// time, from as few of the conditions as will do.
import type { Variable } from "./automaton.js";
import {
  and,
  atMost,
  compare,
  constant,
  freeIn,
  not,
  or,
  plus,
  type Sentence,
  type Sum,
  variable,
} from "./sentence.js";

const MOST_BRANCHES = 16;

/** Undefined where a relation is applied to the variable, and the sum is not another variable that could stand there. */
function substituted(sentence: Sentence, name: Variable, value: Sum): Sentence | undefined {
  if (!freeIn(sentence).includes(name)) return sentence;
  switch (sentence.kind) {
    case "compare": {
      const change = plus(value, variable(name), -1);
      return compare(plus(sentence.sum, change, sentence.sum.factors.get(name)), sentence.orLess);
    }
    case "apply": {
      const [[other, factor] = [name, 0]] = value.factors;
      if (value.factors.size > 1 || factor !== 1 || value.constant !== 0 || sentence.variables.includes(other)) return;
      return { ...sentence, variables: sentence.variables.map((given) => (given === name ? other : given)) };
    }
    case "not":
    case "exists": {
      const body = substituted(sentence.body, name, value);
      return body && (sentence.kind === "not" ? not(body) : { ...sentence, body });
    }
    default: {
      const parts = sentence.parts.map((part) => substituted(part, name, value));
      return parts.every((part) => part !== undefined) ? (sentence.kind === "and" ? and : or)(...parts) : undefined;
    }
  }
}

const conjunctsOf = (sentence: Sentence): readonly Sentence[] =>
  sentence.kind === "and" ? sentence.parts : [sentence];

/** The body without one of the variables, if an equation gives that one. */
function withOneSolved(variables: readonly Variable[], body: Sentence): Sentence | undefined {
  for (const name of variables) {
    for (const part of conjunctsOf(body)) {
      if (part.kind !== "compare" || part.orLess) continue;
      const factor = part.sum.factors.get(name) ?? 0;
      if (Math.abs(factor) !== 1) continue;
      const value = plus(variable(name), part.sum, -factor);
      const rest = substituted(body, name, value);
      if (rest) return and(rest, atMost(constant(0), value));
    }
  }
  return undefined;
}

/** Whether `a` implies `b` on its face: `b`, or one of its alternatives, is the same bound or a looser one. */
function implies(a: Sentence, b: Sentence): boolean {
  if (b.kind === "or") return b.parts.some((part) => implies(a, part));
  if (a.kind !== "compare" || b.kind !== "compare" || !b.orLess) return false;
  const gap = plus(a.sum, b.sum, -1);
  return gap.factors.size === 0 && gap.constant >= 0;
}

/** Sparse sets come first, so that each product stays small. */
function rankOf(part: Sentence): number {
  const isSparse = part.kind === "apply" || part.kind === "exists";
  return freeIn(part).length + (isSparse ? 0 : part.kind === "compare" && !part.orLess ? 100 : 200);
}

/** Alternatives that have few tracks each, and many together. They are cheaper to follow one by one. */
const isWideChoice = (part: Sentence): boolean =>
  part.kind === "or" && freeIn(part).length >= 4 && part.parts.every((one) => freeIn(one).length < freeIn(part).length);

/** `branches` counts the copies of the body that such alternatives have led to. */
export function exists(variables: readonly Variable[], body: Sentence, branches: number = 1): Sentence {
  if (body.kind === "or") return or(...body.parts.map((part) => exists(variables, part, branches)));
  const solved = withOneSolved(variables, body);
  if (solved) return exists(variables, solved, branches);

  let parts: Sentence[] = [];
  for (const part of conjunctsOf(body)) {
    if (!parts.some((kept) => implies(kept, part))) parts = [...parts.filter((kept) => !implies(part, kept)), part];
  }
  const choice = parts.find((part) => isWideChoice(part) && freeIn(part).some((name) => variables.includes(name)));
  if (choice?.kind === "or" && branches * choice.parts.length <= MOST_BRANCHES) {
    const rest = parts.filter((part) => part !== choice);
    return or(...choice.parts.map((part) => exists(variables, and(...rest, part), branches * choice.parts.length)));
  }
  const [group] = variables
    .map((name) => parts.filter((part) => freeIn(part).includes(name)))
    .filter((members) => members.length > 0)
    .sort((a, b) => freeIn(and(...a)).length - freeIn(and(...b)).length);
  if (!group) return and(...parts);
  const others = parts.filter((part) => !group.includes(part));
  const inner = and(...group.sort((a, b) => rankOf(a) - rankOf(b)));
  const removed = freeIn(inner).filter((name) => variables.includes(name) && !freeIn(and(...others)).includes(name));
  return exists(variables, and({ kind: "exists", variables: removed, body: inner }, ...others), branches);
}
