// A game's parameter `f=`: the floor of an expression in one variable, and what its form proves about it.
import { type ErrorCode, messageOf, NimberError, quoted } from "../errors.js";
import { evaluateFloor, evaluateReal } from "./evaluate-real.js";
import { type Expression, explained, namesIn, parseExpression } from "./expression.js";
import { bitLength } from "./integers.js";
import { Real } from "./real.js";

type Bounds = readonly [low: number, high: number];

/** Far more than the rounding error of one operation on doubles. */
const SLACK = 2 ** -50;
const CONSTANT_SCALE = 2 ** 50;
/** A formula cannot be interrupted, so one call of it passes only this many bits through f. */
const BUDGET_BITS = 2 ** 22;
const UNKNOWN: Bounds = [Number.NaN, Number.NaN];

const widened = (low: number, high: number): Bounds => [
  low - Math.abs(low) * SLACK - Number.MIN_VALUE,
  high + Math.abs(high) * SLACK + Number.MIN_VALUE,
];
const isWhole = (a: Bounds): boolean => a[0] === a[1] && Number.isSafeInteger(a[0]);

/** Sums and products of safe integers are exact when they are safe; any other result is widened. */
function rounded(low: number, high: number, a: Bounds, b: Bounds): Bounds {
  return isWhole(a) && isWhole(b) && Number.isSafeInteger(low) ? [low, high] : widened(low, high);
}

function times(a: Bounds, b: Bounds): Bounds {
  const [p, q, r, s] = [a[0] * b[0], a[0] * b[1], a[1] * b[0], a[1] * b[1]];
  return rounded(Math.min(p, q, r, s), Math.max(p, q, r, s), a, b);
}

function over(a: Bounds, b: Bounds): Bounds {
  if (!(b[0] > 0)) return UNKNOWN;
  const low = a[0] / b[a[0] < 0 ? 0 : 1];
  const high = a[1] / b[a[1] < 0 ? 1 : 0];
  return isWhole(a) && isWhole(b) && Number.isInteger(low) && low * b[0] === a[0] ? [low, low] : widened(low, high);
}

const ON_BOUNDS = new Map(
  Object.entries<(a: Bounds, b: Bounds) => Bounds>({
    "+": (a, b) => rounded(a[0] + b[0], a[1] + b[1], a, b),
    "-": (a, b) => rounded(a[0] - b[1], a[1] - b[0], a, b),
    "*": times,
    "/": over,
    "%": (a, b) => (isWhole(a) && isWhole(b) && a[0] >= 0 && b[0] > 0 ? [a[0] % b[0], a[0] % b[0]] : UNKNOWN),
    sqrt: (a) => widened(Math.sqrt(a[0]), Math.sqrt(a[1])),
    floor: (a) => [Math.floor(a[0]), Math.floor(a[1])],
    ceil: (a) => [Math.ceil(a[0]), Math.ceil(a[1])],
    min: (a, b) => [Math.min(a[0], b[0]), Math.min(a[1], b[1])],
    max: (a, b) => [Math.max(a[0], b[0]), Math.max(a[1], b[1])],
  }),
);

export class IntegerFunction {
  private readonly expression: Expression;
  private readonly bounds: (n: number) => Bounds;

  constructor(
    readonly text: string,
    private readonly variable: string,
    private readonly what: string = "f",
    private readonly code: ErrorCode = "BAD_GAME",
  ) {
    this.expression = explained(code, what, text, () => parseExpression(text));
    this.at(1n);
    this.bounds = this.compile(this.expression);
  }

  at(n: bigint): bigint {
    try {
      return evaluateFloor(this.expression, new Map([[this.variable, n]]));
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      const where = `${this.what}=${quoted(this.text)}, a function of ${this.variable}, at ${this.variable} = ${n < 10n ** 60n ? n : quoted(`${n}`)}`;
      throw new NimberError(this.code, `cannot work out ${where}: ${messageOf(error)}`);
    }
  }

  /** f(n), exact if it is a safe integer. Doubles that are rounded outwards nearly always enclose it; otherwise `at` decides. */
  rounded(n: number): number {
    const bounds = this.bounds(n);
    const low = Math.floor(bounds[0]);
    return low === Math.floor(bounds[1]) ? low : Number(this.at(BigInt(n)));
  }

  /** f(n) held to 0..most. */
  clamped(n: number, most: number): number {
    return Math.max(0, Math.min(most, this.rounded(n)));
  }

  /** How often a formula may work out f near n before it gives up. */
  callsWithinBudget(n: bigint): number {
    return BUDGET_BITS / bitLength(n);
  }

  /** Whether its form proves that f(n+1) - f(n) is always 0 or 1. */
  get risesGently(): boolean {
    return (this.steepness(this.expression)?.compare(1n) ?? 1) <= 0;
  }

  /** At least its degree, if it is written as a polynomial with no fraction and no minus sign. */
  get degree(): number | undefined {
    const degreeOf = (part: Expression): number => {
      if (part.kind === "number") return part.value.denominator === 1n ? 0 : Number.NaN;
      if (part.kind === "name") return part.name === this.variable ? 1 : Number.NaN;
      const [a, b] = part.operands.map(degreeOf);
      if (part.name === "+") return Math.max(a, b);
      if (part.name === "*") return a + b;
      return part.name === "^" && b === 0 ? a * Number(this.constant(part.operands[1])?.floor()) : Number.NaN;
    };
    const degree = degreeOf(this.expression);
    return Number.isNaN(degree) ? undefined : degree;
  }

  private constant(part: Expression): Real | undefined {
    return namesIn(part).includes(this.variable) ? undefined : evaluateReal(part);
  }

  /** A bound on the rise from n to n+1 of a part that is seen never to fall. */
  private steepness(part: Expression): Real | undefined {
    if (this.constant(part)) return Real.of(0n);
    if (part.kind !== "call") return Real.of(1n);
    const rises = part.operands.flatMap((operand) => this.steepness(operand) ?? []);
    if (rises.length < part.operands.length) return undefined;
    const [a, b] = rises;
    const [left, right] = part.operands.map((operand) => this.constant(operand));
    const scale = left ?? right;
    if (part.name === "+" || (part.name === "-" && right)) return a.plus(b);
    if (part.name === "*" && scale && scale.sign() >= 0) return a.plus(b).times(scale);
    if (part.name === "/" && right && right.sign() > 0) return a.over(right);
    if (part.name === "floor" || part.name === "ceil") return Real.of(a.ceil());
    if (part.name === "sqrt") return a.root(2n);
    if (part.name === "min" || part.name === "max") return rises.reduce((x, y) => (x.compare(y) > 0 ? x : y));
    return undefined;
  }

  private compile(part: Expression): (n: number) => Bounds {
    const constant = this.constant(part);
    if (constant) {
      const whole = Number(constant.floor());
      const scaled = Number(constant.times(BigInt(CONSTANT_SCALE)).floor());
      const isExact = constant.rational?.denominator === 1n && Number.isSafeInteger(whole);
      const bounds: Bounds = isExact ? [whole, whole] : widened(scaled / CONSTANT_SCALE, (scaled + 1) / CONSTANT_SCALE);
      return () => bounds;
    }
    if (part.kind !== "call") return (n) => [n, n];
    const operation = part.operands.length <= 2 && ON_BOUNDS.get(part.name);
    if (!operation) return () => UNKNOWN;
    const [a, b = a] = part.operands.map((operand) => this.compile(operand));
    return (n) => {
      const first = a(n);
      return operation(first, b === a ? first : b(n));
    };
  }
}
