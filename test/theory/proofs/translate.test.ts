import fc from "fast-check";
import { expect, test } from "vitest";
import { NimberError } from "../../../src/errors.js";
import { testOf } from "../../../src/games/rule/evaluate.js";
import { interpret } from "../../../src/games/rule/interpret.js";
import { parseRule } from "../../../src/games/rule/parse.js";
import { Numeration } from "../../../src/theory/automata/numeration.js";
import { define, TRUE, variable } from "../../../src/theory/automata/sentence.js";
import { accepts, completions } from "../../../src/theory/automata/words.js";
import { numerationsOfRule } from "../../../src/theory/guess/numerations.js";
import { optionsIn } from "../../../src/theory/proofs/cold.js";
import { RuleSentences } from "../../../src/theory/proofs/translate.js";
import { proverIn, spellOptions, tuplesUpTo } from "../../support/automata.js";
import { conditionIn, randomRule } from "../../support/rules.js";

const RUNS = Number(process.env.RUNS ?? 150);
const sentencesOf = (rule) => new RuleSentences(rule, numerationsOfRule(rule)[0] ?? Numeration.base(2));

/** Most random rules are beyond any sentence, and a few are beyond a quick test. Those are passed over. */
async function unlessRefused(work) {
  try {
    return await work();
  } catch (error) {
    fc.pre(!(error instanceof NimberError));
    throw error;
  }
}

async function expectSameCondition(condition, guard = (work) => work()) {
  const { rule, numeration, automaton } = await guard(async () => {
    const sentences = sentencesOf(parseRule(`x,y -> x-1,y; valid ${condition}`));
    const valid = define("valid", 2, (heaps) => sentences.isValid(heaps.map(variable)));
    return { ...sentences, automaton: await proverIn(sentences.numeration, { memory: 2 ** 24 }).automatonOf(valid) };
  });
  const pairs = tuplesUpTo(2, 13);
  expect(pairs.filter((pair) => accepts(numeration, automaton, pair.map(BigInt)))).toEqual(
    pairs.filter(testOf(rule.valid)),
  );
}

test("a random condition holds just where the interpreter says so", () =>
  fc.assert(
    fc.asyncProperty(conditionIn(["x", "y"]), (condition) => expectSameCondition(condition, unlessRefused)),
    { numRuns: RUNS },
  ));

test.each([
  "(x-y)%3=1",
  "(x-y)%(0-3)=0-1",
  "not (x/2)%2=1",
  "x%2=1 or (x/2)%2=1",
  "not (x%2=0 and (y/2)%2=0)",
  "x/((y>3)-(y>7))>2",
  "ceil((x-2y)/3)=floor((y-x)/2)",
  "xor(x-5,y-3)>=0-2",
  "xor(x/2,y)=3",
  "(x>y)*x+(x<y)*y=max(x,y)",
  "x<y+pi",
  "min(x,y)<4 or not max(x,2y)<=15",
  "not min(x/2,(y/3)%2)>0",
  "max(x,y)>=9 and min(x,y)!=3",
  "beatty(5/2,x-y) or beatty(2/3,y-9)",
  "not beatty(phi,x-y)",
  "not beatty(1/phi,x/2-1)",
  "not beatty(0-2,x)",
  "beatty(phi,x) and beatty(sqrt(5),y)",
  "floor(sqrt(2)*(x-y)+sqrt(2)/2)=y-6",
  "phi*(x-4)=y-3",
  "abs(x-phi*y)<=2",
  "min(x,sqrt(3)*y)>5/2",
])("%s holds just where the interpreter says so", (condition) => expectSameCondition(condition));

test("alternatives that are followed one by one lose no option", async () => {
  const rule = parseRule("x,y -> x-s,y-t for s=0..,t=0.. if min(s,t)<=1 and (s%2=0 or t>3)");
  const sentences = sentencesOf(rule);
  const options = optionsIn(
    sentences,
    define("any", 2, () => TRUE),
  );
  const automaton = await proverIn(sentences.numeration).automatonOf(options);
  for (const position of tuplesUpTo(2, 7)) {
    const found = [...completions(sentences.numeration, automaton, position.map(BigInt))];
    expect(spellOptions(found)).toEqual(spellOptions([...interpret(rule)(position)]));
  }
});

test("a random rule has the interpreter's options", () =>
  fc.assert(
    fc.asyncProperty(
      randomRule({ heaps: [1, 2, 2], moves: ["vectors", "ray", "cone", "loop", "growing", "wild"] }),
      async ({ text }) => {
        const { rule, numeration, automaton } = await unlessRefused(async () => {
          const sentences = sentencesOf(parseRule(text));
          const options = optionsIn(
            sentences,
            define("any", sentences.rule.heaps, () => TRUE),
          );
          return {
            ...sentences,
            automaton: await proverIn(sentences.numeration, { memory: 2 ** 22 }).automatonOf(options),
          };
        });
        for (const position of tuplesUpTo(rule.heaps, rule.heaps === 1 ? 30 : 7)) {
          const found = [...completions(numeration, automaton, position.map(BigInt))];
          expect(spellOptions(found), `from ${position}`).toEqual(spellOptions([...interpret(rule)(position)]));
        }
      },
    ),
    { numRuns: RUNS / 2 },
  ));

test.each([
  ["n -> n-t^2", /power that varies/],
  ["x,y -> x-t*y,y", /multiplies two numbers/],
  ["x,y -> x-t,y if x%t=0", /divides by a number that varies/],
  ["n -> n-t if prime(t)", /`prime`/],
  ["n -> n-floor(pi*t)", /pi, which is not quadratic/],
  ["n -> n-t if beatty(phi,t) and beatty(sqrt(2),n)", /zeckendorf cannot follow/],
  ["n -> n-t if beatty(phi,xor(t,1))", /only base-2/],
  ["n -> n-2^30", /past 2\^24/],
])("%s is refused with the cause", (text, cause) => {
  const rule = parseRule(text);
  expect(() =>
    optionsIn(
      sentencesOf(rule),
      define("any", rule.heaps, () => TRUE),
    ),
  ).toThrow(cause);
});
