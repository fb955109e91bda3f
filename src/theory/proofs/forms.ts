// Sums of multiples with real factors, and how to speak of their floors in sentences, which know only whole numbers.
import { NimberError } from "../../errors.js";
import { gcd } from "../../numbers/integers.js";
import type { Rational } from "../../numbers/rational.js";
import { Real } from "../../numbers/real.js";
import { floorReader } from "../automata/atoms.js";
import type { Variable } from "../automata/automaton.js";
import type { Numeration } from "../automata/numeration.js";
import {
  and,
  apply,
  atMost,
  constant,
  equal,
  FALSE,
  less,
  newVariables,
  plus,
  type Relation,
  type Sentence,
  type Sum,
  scaled,
  TRUE,
  variable,
} from "../automata/sentence.js";

/** What an expression is worth where the guard holds. An expression's cases exclude each other, and fix their locals. */
export interface Case<Value> {
  readonly locals: readonly Variable[];
  readonly guard: Sentence;
  readonly value: Value;
}

const MOST_CASES = 256;

/** For a rule that no sentence can say. The cause follows "the rule". */
export const unsayable = (cause: string): NimberError => new NimberError("UNSUPPORTED", `the rule ${cause}`);

export const when = <Value>(guard: Sentence, value: Value, locals: readonly Variable[] = []): Case<Value>[] =>
  guard === FALSE ? [] : [{ locals, guard, value }];
export const always = <Value>(value: Value): Case<Value>[] => when(TRUE, value);

/** Goes on from each case. */
export function split<From, To>(cases: readonly Case<From>[], next: (value: From) => readonly Case<To>[]): Case<To>[] {
  const all = cases.flatMap((outer) =>
    next(outer.value).flatMap(({ locals, guard, value }) =>
      when(and(outer.guard, guard), value, [...outer.locals, ...locals]),
    ),
  );
  if (all.length > MOST_CASES) throw unsayable(`has an expression with more than ${MOST_CASES} cases`);
  return all;
}

/** Every way to pick a case of each. */
export const together = <Value>(lists: readonly (readonly Case<Value>[])[]): Case<Value[]>[] =>
  lists.reduce<Case<Value[]>[]>(
    (sofar, cases) => split(sofar, (values) => split(cases, (value) => always([...values, value]))),
    always([]),
  );

/** -n - 1, which turns the numbers from 0 on into the negative ones and back. */
export const complement = (sum: Sum): Sum => plus(constant(-1), sum, -1);

/** A whole number of either sign that meets a condition. */
export function someInteger(condition: (integer: Sum) => Sentence): Case<Sum>[] {
  const [name] = newVariables(1);
  return [variable(name), complement(variable(name))].flatMap((integer) => when(condition(integer), integer, [name]));
}

export interface Form {
  readonly factors: ReadonlyMap<Variable, Real>;
  readonly constant: Real;
}

const [ZERO, ONE] = [Real.of(0n), Real.of(1n)];
export const constantForm = (value: Real): Form => ({ factors: new Map(), constant: value });

export const formOf = (sum: Sum): Form => ({
  factors: new Map([...sum.factors].map(([name, factor]) => [name, Real.of(BigInt(factor))])),
  constant: Real.of(BigInt(sum.constant)),
});

/** a + times * b */
export function added(a: Form, b: Form, times: Real | bigint = 1n): Form {
  const factors = new Map(a.factors);
  for (const [name, factor] of b.factors) {
    factors.set(name, factor.times(times).plus(factors.get(name) ?? 0n));
    if (factors.get(name)?.sign() === 0) factors.delete(name);
  }
  return { factors, constant: a.constant.plus(b.constant.times(times)) };
}

export const multiplied = (form: Form, times: Real | bigint): Form => added(constantForm(ZERO), form, times);

/** Sums are added in doubles, which must not round. */
function small(whole: bigint): number {
  if (-(2n ** 24n) <= whole && whole <= 2n ** 24n) return Number(whole);
  throw unsayable("has a constant past 2^24");
}

function sumOf({ factors, constant: last }: Form, scale: bigint): Sum {
  const whole = (number: Real): number => small(number.floor(scale));
  return { factors: new Map([...factors].map(([name, factor]) => [name, whole(factor)])), constant: whole(last) };
}

/** m = floor((n + 1) * slope), for the slope of an Ostrowski system. */
export const FLOOR: Relation = { name: "floor", parameters: newVariables(2), reader: floorReader };

/** floor(scale * form), for a positive scale that makes it a sum. */
export interface ScaledFloor {
  readonly floor: Sum;
  readonly scale: number;
  /** Nothing was rounded away. */
  readonly isExact: boolean;
}

/** The form as plain + slope * multiples, both with rational factors. */
function overSlope(form: Form, { slope, name }: Numeration): [plain: Form, multiples: Form] {
  function share(number: Real): Real {
    if (!number.rational && !number.quadratic) throw unsayable(`has the number ${number}, which is not quadratic`);
    const part = number.rational ? ZERO.rational : slope && number.shareOf(slope);
    if (!part) throw unsayable(`has multiples of ${number}, which ${name} cannot follow`);
    return Real.of(part);
  }
  const shares = new Map([...form.factors].map(([track, factor]) => [track, share(factor)]));
  const multiples = multiplied({ factors: shares, constant: share(form.constant) }, 1n);
  return [added(form, multiples, (slope as Real).times(-1n)), multiples];
}

const commonDenominator = (numbers: readonly Real[]): bigint =>
  numbers.map((number) => (number.rational as Rational).denominator).reduce((a, b) => (a * b) / gcd(a, b), 1n);

export function scaledFloor(form: Form, numeration: Numeration): Case<ScaledFloor>[] {
  if ([...form.factors.values()].every((factor) => factor.rational)) {
    const scale = commonDenominator([...form.factors.values()]);
    const isExact = form.constant.times(scale).rational?.denominator === 1n;
    return always({ floor: sumOf(form, scale), scale: small(scale), isExact });
  }
  const parts = overSlope(form, numeration);
  const scale = commonDenominator(parts.flatMap((part) => [...part.factors.values(), part.constant]));
  const [plain, multiples] = parts.map((part) => sumOf(part, scale));
  const [n, m] = newVariables(2);
  const rounded = (positive: Sum, floor: Sum): Case<ScaledFloor>[] =>
    when(
      and(equal(plus(variable(n), constant(1)), positive), apply(FLOOR, [n, m])),
      { floor: plus(plain, floor), scale: small(scale), isExact: false },
      [n, m],
    );
  return [
    ...when(equal(multiples, constant(0)), { floor: plain, scale: small(scale), isExact: true }),
    ...rounded(multiples, variable(m)),
    ...rounded(scaled(multiples, -1), complement(variable(m))),
  ];
}

export const floorOf = (form: Form, numeration: Numeration): Case<Sum>[] =>
  split(scaledFloor(form, numeration), ({ floor, scale }) =>
    scale === 1
      ? always(floor)
      : someInteger((q) => and(atMost(scaled(q, scale), floor), less(floor, plus(constant(scale), q, scale)))),
  );

/** It has no case where the form is no whole number. */
export const wholeOf = (form: Form, numeration: Numeration): Case<Sum>[] =>
  split(scaledFloor(form, numeration), ({ floor, scale, isExact }) => {
    if (!isExact) return [];
    return scale === 1 ? always(floor) : someInteger((q) => equal(scaled(q, scale), floor));
  });

export const truthForm = (holds: boolean): Form => constantForm(holds ? ONE : ZERO);
