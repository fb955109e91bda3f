// First-order sentences about whole numbers from 0 on, with addition. One with free variables stands for a set.
import type { Reader } from "./atoms.js";
import type { Automaton, Context, Variable } from "./automaton.js";

/** Multiples of variables, none of them 0, and a constant. */
export interface Sum {
  readonly factors: ReadonlyMap<Variable, number>;
  readonly constant: number;
}

/** A named set of tuples. Its automaton is built once, however often it is applied. */
export type Relation = { readonly name: string; readonly parameters: readonly Variable[] } & (
  | { readonly body: Sentence }
  | { readonly reader: (context: Context) => Reader }
  | { readonly automaton: Automaton }
);

export type Sentence =
  /** The sum is 0, or with `orLess` at most 0. */
  | { readonly kind: "compare"; readonly sum: Sum; readonly orLess: boolean }
  /** The variables are distinct. */
  | { readonly kind: "apply"; readonly relation: Relation; readonly variables: readonly Variable[] }
  | { readonly kind: "not"; readonly body: Sentence }
  | { readonly kind: "and" | "or"; readonly parts: readonly Sentence[] }
  | { readonly kind: "exists"; readonly variables: readonly Variable[]; readonly body: Sentence };

export const TRUE: Sentence = { kind: "and", parts: [] };
export const FALSE: Sentence = { kind: "or", parts: [] };

let variablesMade = 0;
/** No two quantifiers share a variable, so none can capture another's. */
export const newVariables = (count: number): Variable[] => Array.from({ length: count }, () => variablesMade++);

export const constant = (value: number): Sum => ({ factors: new Map(), constant: value });
export const variable = (name: Variable): Sum => ({ factors: new Map([[name, 1]]), constant: 0 });

/** a + times * b */
export function plus(a: Sum, b: Sum, times: number = 1): Sum {
  const factors = new Map(a.factors);
  for (const [name, factor] of b.factors) {
    factors.set(name, (factors.get(name) ?? 0) + times * factor);
    if (factors.get(name) === 0) factors.delete(name);
  }
  return { factors, constant: a.constant + times * b.constant };
}

export const scaled = (sum: Sum, times: number): Sum => plus(constant(0), sum, times);
export const total = (sums: readonly Sum[]): Sum => sums.reduce((a, b) => plus(a, b), constant(0));

/** TRUE or FALSE where the signs alone decide. */
export function compare(sum: Sum, orLess: boolean): Sentence {
  const factors = [...sum.factors.values()];
  const [neverFalls, neverRises] = [factors.every((factor) => factor > 0), factors.every((factor) => factor < 0)];
  if (neverFalls && sum.constant > 0) return FALSE;
  if (neverRises && sum.constant < 0) return orLess ? TRUE : FALSE;
  return neverRises && sum.constant === 0 && (orLess || neverFalls) ? TRUE : { kind: "compare", sum, orLess };
}

export const equal = (a: Sum, b: Sum): Sentence => compare(plus(a, b, -1), false);
export const atMost = (a: Sum, b: Sum): Sentence => compare(plus(a, b, -1), true);
export const less = (a: Sum, b: Sum): Sentence => atMost(plus(a, constant(1)), b);
export const unequal = (a: Sum, b: Sum): Sentence => or(less(a, b), less(b, a));

function joined(kind: "and" | "or", given: readonly Sentence[], neutral: Sentence, decisive: Sentence): Sentence {
  const parts = given.flatMap((part) => (part.kind === kind ? part.parts : [part]));
  if (parts.includes(decisive)) return decisive;
  return parts.length > 1 ? { kind, parts } : (parts[0] ?? neutral);
}

export const and = (...parts: Sentence[]): Sentence => joined("and", parts, TRUE, FALSE);
export const or = (...parts: Sentence[]): Sentence => joined("or", parts, FALSE, TRUE);

export function not(body: Sentence): Sentence {
  if (body === TRUE || body === FALSE) return body === TRUE ? FALSE : TRUE;
  return body.kind === "not" ? body.body : { kind: "not", body };
}

export const apply = (relation: Relation, variables: readonly Variable[]): Sentence => ({
  kind: "apply",
  relation,
  variables,
});

export function define(name: string, arity: number, body: (parameters: Variable[]) => Sentence): Relation {
  const parameters = newVariables(arity);
  return { name, parameters, body: body(parameters) };
}

export function freeIn(sentence: Sentence): Variable[] {
  switch (sentence.kind) {
    case "compare":
      return [...sentence.sum.factors.keys()];
    case "apply":
      return [...sentence.variables];
    case "not":
      return freeIn(sentence.body);
    case "exists":
      return freeIn(sentence.body).filter((name) => !sentence.variables.includes(name));
    default:
      return [...new Set(sentence.parts.flatMap(freeIn))];
  }
}
