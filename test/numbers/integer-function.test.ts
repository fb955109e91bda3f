import fc from "fast-check";
import { test } from "vitest";
import { evaluateFloor } from "../../src/numbers/evaluate-real.js";
import { parseExpression } from "../../src/numbers/expression.js";
import { IntegerFunction } from "../../src/numbers/integer-function.js";

test.each([
  "n/3*3",
  "(2/3)*n",
  "n/49*49",
  "sqrt(n)",
  "sqrt(n*n-1)",
  "n*phi",
  "n-n/pi",
  "ceil(n/10)",
  "n*n/n",
  "cbrt(n)",
  "(1-n)/3+n",
])("doubles never change f=%s", (text) => {
  const f = new IntegerFunction(text, "n");
  const exact = (n) => Number(evaluateFloor(parseExpression(text), new Map([["n", BigInt(n)]])));
  const heaps = fc.oneof(fc.integer({ min: 1, max: 200 }), fc.integer({ min: 1, max: 2 ** 52 }));
  const examples = [[102_334_155], [49], [2 ** 52 - 1]];
  fc.assert(
    fc.property(heaps, (n) => f.clamped(n, Number.MAX_SAFE_INTEGER) === exact(n)),
    { examples },
  );
});
