import type { Expression } from "./expression.js";
import type { Rational } from "./rational.js";

/** Evaluates on safe integers, which spares most uses of an expression any bigint arithmetic. NaN for any other value. */
export type Quick = (values: readonly number[]) => number;

const gcd = (a: number, b: number): number => (b === 0 ? Math.abs(a) : gcd(b, a % b));

/** On safe integers each gives the exact result, or something that is no safe integer. */
const QUICK_OPERATIONS = new Map(
  Object.entries<(a: number, b: number) => number>({
    "+": (a, b) => a + b,
    "-": (a, b) => a - b,
    "*": (a, b) => a * b,
    "/": (a, b) => (a % b === 0 ? a / b : Number.NaN),
    "%": (a, b) => (a >= 0 && b > 0 ? a % b : Number.NaN),
    "=": (a, b) => Number(a === b),
    "!=": (a, b) => Number(a !== b),
    "<": (a, b) => Number(a < b),
    "<=": (a, b) => Number(a <= b),
    ">": (a, b) => Number(a > b),
    ">=": (a, b) => Number(a >= b),
    and: (a, b) => Number(a !== 0 && b !== 0),
    or: (a, b) => Number(a !== 0 || b !== 0),
    gcd,
    min: Math.min,
    max: Math.max,
  }),
);

function asSafeInteger({ numerator, denominator }: Rational): number {
  return denominator === 1n && Number.isSafeInteger(Number(numerator)) ? Number(numerator) : Number.NaN;
}

/** `names` are those of the values, in order. */
export function compileQuick(expression: Expression, names: readonly string[]): Quick {
  if (expression.kind === "number") {
    const constant = asSafeInteger(expression.value);
    return () => constant;
  }
  if (expression.kind === "name") {
    const index = names.indexOf(expression.name);
    return index < 0 ? () => Number.NaN : (values) => values[index];
  }
  const operation = QUICK_OPERATIONS.get(expression.name);
  if (!operation || expression.operands.length < 2) return () => Number.NaN;
  return expression.operands
    .map((operand) => compileQuick(operand, names))
    .reduce((left, right) => (values) => {
      const a = left(values);
      const b = right(values);
      const result = Number.isNaN(a + b) ? Number.NaN : operation(a, b);
      return Number.isSafeInteger(result) ? result : Number.NaN;
    });
}
