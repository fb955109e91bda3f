import { type ErrorCode, quoted } from "../errors.js";
import { evaluate, type Variables } from "./evaluate.js";
import { type Expression, explained, namesIn, parseExpression } from "./expression.js";
import { integerRoot } from "./integers.js";
import { floor, type Rational } from "./rational.js";
import { Real } from "./real.js";
import { MAX_EXPONENT } from "./terms.js";

const ROOTS = new Map(Object.entries({ sqrt: 2n, cbrt: 3n }));
const ON_RATIONALS_ONLY = ["gcd", "and", "or"];

function power(base: Real, exponent: Real): Real {
  const exact = exponent.rational;
  if (!exact) throw new RangeError("an exponent must be rational");
  if (exact.denominator > MAX_EXPONENT) throw new RangeError(`it has a root above the ${MAX_EXPONENT}nd`);
  return base.root(exact.denominator).power(exact.numerator);
}

export const REAL_OPERATIONS: ReadonlyMap<string, (...operands: Real[]) => Real> = new Map(
  Object.entries<(...operands: Real[]) => Real>({
    "+": (a, b) => a.plus(b),
    "-": (a, b) => a.minus(b),
    "*": (a, b) => a.times(b),
    "/": (a, b) => a.over(b),
    "^": power,
    neg: (a) => a.times(-1n),
    sqrt: (a) => a.root(2n),
    cbrt: (a) => a.root(3n),
    abs: (a) => a.times(BigInt(a.sign())),
    floor: (a) => Real.of(a.floor()),
    ceil: (a) => Real.of(a.ceil()),
    min: (a, b) => (a.compare(b) < 0 ? a : b),
    max: (a, b) => (a.compare(b) > 0 ? a : b),
  }),
);

const literal = (value: Rational): Expression => ({ kind: "number", value });

/** The names of an expression that `evaluateReal` does not know by itself. */
export const variablesIn = (expression: Expression): string[] =>
  namesIn(expression).filter((name) => !/^(pi|e|phi|(sqrt|cbrt)\d+)$/.test(name));

/** The exact value of an expression that may also hold pi, e, phi, sqrt, cbrt and rational powers. */
export function evaluateReal(expression: Expression, variables?: Variables): Real {
  if (expression.kind === "number") return Real.of(expression.value);
  const { name } = expression;
  if (expression.kind === "name") {
    const isConstant = (name === "pi" || name === "e" || name === "phi") && !variables?.has(name);
    if (isConstant) return Real.constant(name);
    const glued = /^(sqrt|cbrt)(\d+)$/.exec(name);
    return glued ? Real.of(BigInt(glued[2])).root(ROOTS.get(glued[1]) ?? 1n) : Real.of(evaluate(expression, variables));
  }
  if (name === "floor" && expression.operands.length === 1) {
    return Real.of(evaluateFloor(expression.operands[0], variables));
  }
  const operands = expression.operands.map((operand) => evaluateReal(operand, variables));
  const exact = operands.flatMap((operand) => operand.rational ?? []);
  const takesRoot = ROOTS.has(name) || (name === "^" && exact[1]?.denominator !== 1n);
  if (/^[a-z]/.test(name) && !REAL_OPERATIONS.has(name) && !ON_RATIONALS_ONLY.includes(name)) {
    throw new RangeError(`${quoted(name)} is none of sqrt, cbrt, floor, ceil, abs, min, max and gcd`);
  }
  if (exact.length === operands.length && !takesRoot) {
    return Real.of(evaluate({ kind: "call", name, operands: exact.map(literal) }));
  }
  const operation = REAL_OPERATIONS.get(name);
  if (!operation) throw new RangeError(`${quoted(name)} is not an operation on irrational numbers`);
  if (name === "min" || name === "max") return operands.reduce((a, b) => operation(a, b));
  if (operands.length !== operation.length) throw new RangeError(`${name} takes ${operation.length} argument(s)`);
  return operation(...operands);
}

/** The floor of an expression. That of a root of a rational, the usual `f=`, needs no factoring. */
export function evaluateFloor(expression: Expression, variables?: Variables): bigint {
  const degree = expression.kind === "call" && expression.operands.length === 1 && ROOTS.get(expression.name);
  if (!degree) return evaluateReal(expression, variables).floor();
  const radicand = evaluateReal(expression.operands[0], variables);
  const exact = radicand.rational;
  return exact && exact.numerator >= 0n ? integerRoot(floor(exact), degree) : radicand.root(degree).floor();
}

/** Reads `phi`, `2+sqrt(2)`, `cbrt(31)`, `22/7` or `3.14`, which is 157/50. */
export function parseReal(text: string, what: string, code: ErrorCode = "BAD_OPTION"): Real {
  return explained(code, what, text, () => evaluateReal(parseExpression(text)));
}
