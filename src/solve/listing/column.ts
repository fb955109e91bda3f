// Reads `--column`: an expression in a pair's n, a and b.
import { badOption, quoted } from "../../errors.js";
import { evaluateReal, variablesIn } from "../../numbers/evaluate-real.js";
import { explained, parseExpression } from "../../numbers/expression.js";
import { compileQuick } from "../../numbers/quick.js";

export interface Column {
  readonly text: string;
  /** A whole number is exact, and a bigint past 2^53. Any other is rounded to DECIMALS places. */
  at(n: number, a: number, b: number): number | bigint;
}

export const PAIR_COLUMNS: readonly string[] = ["n", "a", "b"];
const DECIMALS = 12;

export function parseColumn(text: unknown): Column {
  if (typeof text !== "string") throw badOption("--column must be an expression in n, a and b, as in 'b-a'");
  const expression = explained("BAD_OPTION", "--column", text, () => parseExpression(text));
  const stranger = variablesIn(expression).find((name) => !PAIR_COLUMNS.includes(name));
  if (stranger) throw badOption(`--column ${quoted(text)} has ${quoted(stranger)}, and a pair has only n, a and b`);
  const quick = compileQuick(expression, PAIR_COLUMNS);

  function exactly(cells: readonly number[]): number | bigint {
    const term = evaluateReal(expression, new Map(PAIR_COLUMNS.map((name, at) => [name, BigInt(cells[at])])));
    const { rational } = term;
    if (rational?.denominator !== 1n) {
      return Number(`${(term.floor(2n * 10n ** BigInt(DECIMALS)) + 1n) >> 1n}e-${DECIMALS}`);
    }
    return Number.isSafeInteger(Number(rational.numerator)) ? Number(rational.numerator) : rational.numerator;
  }

  return {
    text: text.trim(),
    at(...cells) {
      const term = quick(cells);
      // Never -0.
      if (!Number.isNaN(term)) return term + 0;
      return explained("BAD_OPTION", `--column at n = ${cells[0]}:`, text, () => exactly(cells));
    },
  };
}
