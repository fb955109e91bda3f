// The one parser behind rules, counts, sweep templates, `f=` and exact reals. It builds a tree and runs no code.
// Faults are RangeErrors whose message continues "cannot read X: ..."; `explained` turns them into a NimberError.
import { type ErrorCode, NimberError, quoted } from "../errors.js";
import { type Rational, rational } from "./rational.js";

export type Expression =
  | { readonly kind: "number"; readonly value: Rational }
  | { readonly kind: "name"; readonly name: string }
  /** A function or an operator; "neg" is the minus sign before a term. */
  | { readonly kind: "call"; readonly name: string; readonly operands: readonly Expression[] };

/** No number that is read or built from text has more decimal digits. */
export const MAX_DIGITS: number = 10_000;
const MAX_TOKENS = 500;

const TOKEN = /\s*(\d+(?:_\d+)*(?:\.\d+)?(?:e[+-]?\d+)?|\.\d+|[a-z][a-z0-9_]*|<=|>=|==|!=|&&|\|\||\*\*|\S)/gy;
const SYNONYMS = new Map(
  Object.entries({
    "==": "=",
    "&&": "and",
    "||": "or",
    "**": "^",
    mod: "%",
    "−": "-",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
  }),
);
export const COMPARISONS: readonly string[] = ["=", "!=", "<", "<=", ">", ">="];
/** Loosest first. All group from the left, but comparisons chain: a < b < c is a < b and b < c. */
const LEVELS = [["or"], ["and"], COMPARISONS, ["+", "-"], ["*", "/", "%"]];

const call = (name: string, ...operands: Expression[]): Expression => ({ kind: "call", name, operands });
const hasCall = (expression: Expression, name: string): boolean =>
  expression.kind === "call" && (expression.name === name || expression.operands.some((part) => hasCall(part, name)));

function literal(token: string): Rational {
  if (/^\d{1,15}$/.test(token)) return rational(BigInt(token));
  const [mantissa, exponent = "0"] = token.replaceAll("_", "").split("e");
  const [whole, fraction = ""] = mantissa.split(".");
  const shift = Number(exponent) - fraction.length;
  if (mantissa.length + Math.abs(shift) > MAX_DIGITS) throw new RangeError(`it has more than ${MAX_DIGITS} digits`);
  const scale = 10n ** BigInt(Math.abs(shift));
  return shift < 0 ? rational(BigInt(whole + fraction), scale) : rational(BigInt(whole + fraction) * scale);
}

/** A text's tokens, in lower case and with one spelling for each operator, and where each begins. */
export function tokenize(text: string, pattern: RegExp = TOKEN): { tokens: string[]; starts: number[] } {
  const matches = [...text.matchAll(pattern)];
  return {
    tokens: matches.map(([, token]) => SYNONYMS.get(token.toLowerCase()) ?? token.toLowerCase()),
    starts: matches.map(({ 0: whole, 1: token, index }) => index + whole.length - token.length),
  };
}

/** Reads expressions out of a list of tokens, which may hold other things between them. */
export class ExpressionReader {
  /** The next token; after a fault, the one at fault. */
  at: number = 0;
  /** The token of each name, and of each function's name. */
  readonly places: Map<Expression, number> = new Map();
  private start: number = 0;

  /** `keywords` are no names. With "not" among them, it is an operator. */
  constructor(
    readonly tokens: readonly string[],
    private readonly keywords: readonly string[] = ["and", "or"],
  ) {}

  accept(token: string): boolean {
    return this.tokens[this.at] === token && ++this.at > 0;
  }

  isName(token: string = ""): boolean {
    return /^[a-z]/.test(token) && !this.keywords.includes(token);
  }

  unexpected(): RangeError {
    const token = this.tokens[this.at];
    return new RangeError(token === undefined ? "it ends too soon" : `${quoted(token)} is out of place`);
  }

  expression(): Expression {
    this.start = this.at;
    return this.binary(0);
  }

  private closed<T>(inside: T): T {
    if (!this.accept(")")) throw this.unexpected();
    return inside;
  }

  private atom(): Expression {
    const { tokens, at: place } = this;
    if (this.accept("(")) return this.closed(this.binary(0));
    const token = tokens[place] ?? "";
    if (/^\.?\d/.test(token)) {
      const number: Expression = { kind: "number", value: literal(token) };
      if (!this.isName(tokens[++this.at])) return number;
      // Papers write 2k and 3sqrt(5), but they differ on what 2/3k and 2^3k mean.
      if (!["/", "%", "^"].includes(tokens[place - 1])) return call("*", number, this.signed());
      const spelt = quoted(tokens.slice(place - 1, place + 2).join(""));
      throw new RangeError(`${spelt} reads two ways; write * or parentheses`);
    }
    if (!this.isName(token)) throw this.unexpected();
    this.at++;
    let named: Expression = { kind: "name", name: token };
    if (this.accept("(")) {
      const operands = [this.binary(0)];
      while (this.accept(",")) operands.push(this.binary(0));
      named = this.closed(call(token, ...operands));
    }
    this.places.set(named, place);
    return named;
  }

  /** Every recursion passes through this check. */
  private requireShort(): void {
    if (this.at - this.start > MAX_TOKENS) throw new RangeError(`an expression has more than ${MAX_TOKENS} parts`);
  }

  private signed(): Expression {
    this.requireShort();
    if (this.accept("-")) return call("neg", this.signed());
    if (this.accept("+")) return this.signed();
    const base = this.atom();
    return this.accept("^") ? call("^", base, this.signed()) : base;
  }

  private binary(level: number): Expression {
    if (level === LEVELS.length) return this.signed();
    if (LEVELS[level] === COMPARISONS && this.keywords.includes("not") && this.accept("not")) {
      this.requireShort();
      return call("not", this.binary(level));
    }
    let left = this.binary(level + 1);
    for (let previous: Expression | undefined; LEVELS[level].includes(this.tokens[this.at]); ) {
      const operator = this.tokens[this.at++];
      const right = this.binary(level + 1);
      // The shared operand is written out twice, so chains within chains would double the tree at each depth.
      if (previous && hasCall(previous, "and"))
        throw new RangeError("it chains comparisons of conditions; write `and`");
      left = previous ? call("and", left, call(operator, previous, right)) : call(operator, left, right);
      if (LEVELS[level] === COMPARISONS) previous = right;
    }
    return left;
  }
}

export function parseExpression(text: string): Expression {
  const { tokens } = tokenize(text.toLowerCase());
  if (tokens.length > MAX_TOKENS) throw new RangeError(`it has more than ${MAX_TOKENS} parts`);
  const reader = new ExpressionReader(tokens);
  const expression = reader.expression();
  if (reader.at < tokens.length) throw reader.unexpected();
  return expression;
}

export function namesIn(expression: Expression): string[] {
  if (expression.kind === "call") return expression.operands.flatMap(namesIn);
  return expression.kind === "name" ? [expression.name] : [];
}

/** Runs `read`, and reports its fault as: cannot read WHAT "text": the fault. */
export function explained<T>(code: ErrorCode, what: string, text: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new NimberError(code, `cannot read ${what} ${quoted(text)}: ${error.message}`);
  }
}
