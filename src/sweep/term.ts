import { NimberError, quoted } from "../errors.js";
import { evaluate } from "../numbers/evaluate.js";
import { type Expression, explained, namesIn, parseExpression } from "../numbers/expression.js";
import { type Rational, rational } from "../numbers/rational.js";

/** Evaluates on safe integers, which spares most games of a sweep any bigint arithmetic. NaN for any other value. */
type Quick = (values: readonly number[]) => number;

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

function compile(expression: Expression, names: readonly string[]): Quick {
  if (expression.kind === "number") {
    const constant = asSafeInteger(expression.value);
    return () => constant;
  }
  if (expression.kind === "name") {
    const index = names.indexOf(expression.name);
    return (values) => values[index];
  }
  const operation = QUICK_OPERATIONS.get(expression.name);
  if (!operation || expression.operands.length < 2) return () => Number.NaN;
  return expression.operands
    .map((operand) => compile(operand, names))
    .reduce((left, right) => (values) => {
      const a = left(values);
      const b = right(values);
      const result = Number.isNaN(a + b) ? Number.NaN : operation(a, b);
      return Number.isSafeInteger(result) ? result : Number.NaN;
    });
}

/** An expression in a sweep's parameters. `what` names it in messages. */
export class Term {
  /** The value in plain numbers, or NaN where only `exact` can give it. */
  readonly quick: Quick;
  readonly uses: readonly string[];
  private readonly expression: Expression;

  constructor(
    private readonly text: string,
    private readonly names: readonly string[],
    private readonly what: string,
  ) {
    this.expression = explained("BAD_OPTION", what, text, () => parseExpression(text));
    this.uses = namesIn(this.expression);
    const unknown = this.uses.find((name) => !names.includes(name));
    if (unknown !== undefined) {
      throw new NimberError("BAD_OPTION", `${what} ${quoted(text)} needs --for ${unknown}=FIRST..LAST before it`);
    }
    this.quick = compile(this.expression, names);
  }

  exact(values: readonly number[]): Rational {
    const quick = this.quick(values);
    if (!Number.isNaN(quick)) return rational(BigInt(quick));
    const variables = new Map(this.uses.map((name) => [name, BigInt(values[this.names.indexOf(name)])]));
    const place = [...variables].map(([name, value]) => `${name}=${value}`).join(", ");
    const what = place ? `${this.what} at ${place}:` : this.what;
    return explained("BAD_OPTION", what, this.text, () => evaluate(this.expression, variables));
  }

  holds(values: readonly number[]): boolean {
    const quick = this.quick(values);
    return Number.isNaN(quick) ? this.exact(values).numerator !== 0n : quick !== 0;
  }

  /** As a game's name spells a number: 12, or 7/2. */
  spell(values: readonly number[]): string {
    const quick = this.quick(values);
    if (!Number.isNaN(quick)) return String(quick);
    const { numerator, denominator } = this.exact(values);
    return denominator === 1n ? String(numerator) : `${numerator}/${denominator}`;
  }
}
