import fc from "fast-check";
import { expect, test } from "vitest";
import { evaluate } from "../../src/numbers/evaluate.js";
import { parseExpression } from "../../src/numbers/expression.js";
import { Term } from "../../src/sweep/term.js";

test("quick arithmetic is exact or gives way", () => {
  const { text } = fc.letrec((tie) => ({
    text: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom("a", "b", "0", "3", "2^53", "0.5"),
      fc
        .tuple(tie("text"), fc.constantFrom(..."+-*/%<=", " and ", " or "), tie("text"))
        .map((parts) => `(${parts.join("")})`),
      fc.tuple(fc.constantFrom("gcd", "max"), tie("text"), tie("text")).map(([name, a, b]) => `${name}(${a},${b},6)`),
    ),
  }));
  const value = fc.oneof(fc.integer({ min: -6, max: 6 }), fc.maxSafeInteger());
  const property = fc.property(text, value, value, (text, a, b) => {
    const quick = new Term(text, ["a", "b"], "it").quick([a, b]);
    fc.pre(!Number.isNaN(quick));
    const variables = new Map(Object.entries({ a: BigInt(a), b: BigInt(b) }));
    expect(evaluate(parseExpression(text), variables)).toEqual({ numerator: BigInt(quick), denominator: 1n });
  });
  fc.assert(property, { numRuns: 1000 });
});
