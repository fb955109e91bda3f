import fc from "fast-check";
import { expect, test } from "vitest";
import { exists } from "../../../src/theory/automata/exists.js";
import { Numeration } from "../../../src/theory/automata/numeration.js";
import {
  and,
  apply,
  atMost,
  compare,
  constant,
  define,
  equal,
  less,
  newVariables,
  not,
  or,
  plus,
  scaled,
  variable,
} from "../../../src/theory/automata/sentence.js";
import { accepts, completions, shortestAccepted } from "../../../src/theory/automata/words.js";
import { abortAtLook } from "../../support/aborts.js";
import { anyNumeration, proverIn, tuplesUpTo } from "../../support/automata.js";

const RUNS = Number(process.env.RUNS ?? 150);
const whole = (min, max) => fc.integer({ min, max });

/** A tree over the first `names` variables. A quantifier has a bound, so that brute force can decide it. */
function tree(names, depth) {
  const name = whole(0, names - 1);
  const leaf = fc.oneof(
    {
      weight: 4,
      arbitrary: fc.record({
        terms: fc.array(fc.tuple(name, whole(-2, 2)), { minLength: 2, maxLength: 3 }),
        last: whole(-6, 6),
        orLess: fc.boolean(),
      }),
    },
    {
      weight: 1,
      arbitrary: fc.record({ isDouble: fc.shuffledSubarray([...Array(names).keys()], { minLength: 2, maxLength: 2 }) }),
    },
  );
  if (depth === 0) return leaf;
  const inner = tree(names, depth - 1);
  const some = fc.record({
    some: tree(names + 1, depth - 1),
    below: name,
    spare: whole(0, 9),
    isPlanned: fc.boolean(),
  });
  return fc.oneof(
    fc.record({ no: inner }),
    fc.record({ all: fc.tuple(inner, inner) }),
    fc.record({ any: fc.tuple(inner, inner) }),
    ...(names < 4 ? [some, some] : [leaf]),
  );
}

function holds(node, values) {
  if (node.no) return !holds(node.no, values);
  if (node.all) return node.all.every((part) => holds(part, values));
  if (node.any) return node.any.some((part) => holds(part, values));
  if (node.some) return tuplesUpTo(1, values[node.below] + node.spare).some(([n]) => holds(node.some, [...values, n]));
  if (node.isDouble) return values[node.isDouble[0]] === 2 * values[node.isDouble[1]];
  const sum = node.terms.reduce((sofar, [name, factor]) => sofar + factor * values[name], node.last);
  return node.orLess ? sum <= 0 : sum === 0;
}

const DOUBLE = define("double", 2, ([a, b]) => equal(variable(a), scaled(variable(b), 2)));

function sentenceOf(node, names) {
  if (node.no) return not(sentenceOf(node.no, names));
  if (node.all || node.any)
    return (node.all ? and : or)(...(node.all ?? node.any).map((part) => sentenceOf(part, names)));
  if (node.isDouble)
    return apply(
      DOUBLE,
      node.isDouble.map((at) => names[at]),
    );
  if (!node.some) {
    const sum = node.terms.reduce(
      (sofar, [at, factor]) => plus(sofar, variable(names[at]), factor),
      constant(node.last),
    );
    return compare(sum, node.orLess);
  }
  const variables = newVariables(1);
  const bound = atMost(variable(variables[0]), plus(variable(names[node.below]), constant(node.spare)));
  const body = and(bound, sentenceOf(node.some, [...names, ...variables]));
  return node.isPlanned ? exists(variables, body) : { kind: "exists", variables, body };
}

test("random sentences hold just where brute force says so", async () => {
  let mixed = 0;
  await fc.assert(
    fc.asyncProperty(anyNumeration, tree(2, 3), async (numeration, node) => {
      const automaton = await proverIn(numeration).automatonOf(define("set", 2, (names) => sentenceOf(node, names)));
      const pairs = tuplesUpTo(2, 14);
      const expected = pairs.filter((pair) => holds(node, pair));
      expect(pairs.filter((pair) => accepts(numeration, automaton, pair.map(BigInt)))).toEqual(expected);
      if (expected.length > 0) expect(holds(node, shortestAccepted(numeration, automaton).map(Number))).toBe(true);
      mixed += Number(expected.length > 0 && expected.length < pairs.length);
    }),
    { numRuns: RUNS },
  );
  expect(mixed).toBeGreaterThan(RUNS / 3);
});

test("sums hold at a hundred digits, and every two numbers have one", () =>
  fc.assert(
    fc.asyncProperty(
      anyNumeration,
      fc.bigInt(0n, 10n ** 100n),
      fc.bigInt(0n, 10n ** 100n),
      async (numeration, a, b) => {
        const prover = proverIn(numeration);
        const sum = define("sum", 3, ([x, y, z]) => equal(plus(variable(x), variable(y)), variable(z)));
        expect([...completions(numeration, await prover.automatonOf(sum), [a, b])]).toEqual([[a + b]]);
        const [x, y, z] = newVariables(3);
        expect(await prover.canHold(not(exists([z], apply(sum, [x, y, z]))))).toBe(false);
      },
    ),
    { numRuns: 25 },
  ));

test("completions may be longer than what is given, and come once each", () =>
  fc.assert(
    fc.asyncProperty(anyNumeration, whole(0, 30), async (numeration, n) => {
      const below = define("below", 2, ([x, y]) => less(variable(y), plus(constant(40), variable(x), 3)));
      const found = [...completions(numeration, await proverIn(numeration).automatonOf(below), [BigInt(n)])];
      expect(found.map(([y]) => [Number(y)]).sort(([a], [b]) => a - b)).toEqual(tuplesUpTo(1, 3 * n + 39));
    }),
    { numRuns: 25 },
  ));

const LARGE = define("large", 3, ([x, y, z]) =>
  equal(plus(scaled(variable(x), 9973), variable(y), 7919), scaled(variable(z), 6007)),
);

test("a blow-up stops at the memory limit", () =>
  expect(proverIn(Numeration.tribonacci(), { memory: 2 ** 20 }).automatonOf(LARGE)).rejects.toMatchObject({
    code: "LIMIT",
    message: expect.stringMatching(/limit of 1(\.0)? MB.*--memory/),
  }));

test("a blow-up can be cancelled", () =>
  expect(proverIn(Numeration.tribonacci(), { signal: abortAtLook(200) }).automatonOf(LARGE)).rejects.toMatchObject({
    code: "ABORTED",
  }));
