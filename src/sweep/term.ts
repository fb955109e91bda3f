import { NimberError, quoted } from "../errors.js";
import { evaluate } from "../numbers/evaluate.js";
import { type Expression, explained, namesIn, parseExpression } from "../numbers/expression.js";
import { compileQuick, type Quick } from "../numbers/quick.js";
import { type Rational, rational } from "../numbers/rational.js";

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
    this.quick = compileQuick(this.expression, names);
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
