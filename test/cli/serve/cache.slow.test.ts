import fc from "fast-check";
import { expect, test } from "vitest";
import { toJson } from "../../../src/cli/output.js";
import { options, value, winningMoves } from "../../../src/index.js";
import { oneHeapGame } from "../../support/games.js";
import { randomRule } from "../../support/rules.js";
import { startServer } from "./client.js";

const CALLS = { value, winningMoves, options };
const numRuns = Number(process.env.RUNS ?? 25);
const spelt = (answer) => answer.then(toJson, ({ code, message }) => `${code}: ${message}`);

/** Puts the questions to one server, half of them in turn and half at once, and to the library, which has no cache. */
async function expectAsUncached({ ask }, questions) {
  const put = async ([method, sum, settings]) => {
    const { result, error } = await ask(method, { sum, ...settings });
    return error ? `${error.data.code}: ${error.message}` : toJson(result);
  };
  const served = [];
  for (const question of questions.slice(0, questions.length >> 1)) served.push(await put(question));
  served.push(...(await Promise.all(questions.slice(served.length).map(put))));
  for (const [at, [method, sum, settings]] of questions.entries())
    expect(served[at], toJson(questions[at])).toBe(await spelt(CALLS[method](sum, settings)));
}

const questionsAbout = (game, position, settings) =>
  fc.array(
    fc.tuple(
      fc.constantFrom("value", "value", "winningMoves", "options"),
      fc.array(fc.record({ game: fc.constant(game), position }), { minLength: 1, maxLength: 2 }),
      settings,
    ),
    { minLength: 12, maxLength: 20 },
  );

const holds = (questions) => {
  const server = startServer();
  const property = fc.asyncProperty(questions, (drawn) => expectAsUncached(server, drawn));
  return fc.assert(property, { numRuns, endOnFailure: true });
};

test("on one heap, cached answers are those of the library in every field", () => {
  const heap = fc.oneof(
    fc.nat(60),
    fc.nat(400),
    fc.nat(1500),
    fc.nat(99).map((n) => `10^30+${n}`),
  );
  return holds(oneHeapGame.chain((game) => questionsAbout(game, heap, fc.constantFrom({ to: 2000 }, { to: 300 }))));
});

test("so are those of misere play, a pass and a block, asked by turns", () => {
  const play = fc.constantFrom({}, { misere: true }, { pass: true }, { block: 2 }, { misere: true, pass: true });
  const onOne = oneHeapGame.chain((game) => questionsAbout(game, fc.nat(10), play));
  const onTwo = fc
    .constantFrom("wythoff", "nim", "f-wythoff", "delete-nim", "euclid", "chomp")
    .chain((game) => questionsAbout(game, fc.tuple(fc.nat(9), fc.nat(9)), play));
  return holds(fc.oneof(onOne, onTwo));
});

test("so are those of random rules", () =>
  holds(
    randomRule({ heaps: [1, 2, 2, 3], moves: ["vectors", "ray", "cone", "set", "loop"] }).chain(
      ({ text, heaps, to }) => {
        const position = fc.array(fc.nat(Math.min(to, 12)), { minLength: heaps, maxLength: heaps });
        return questionsAbout(text, position, fc.constantFrom({}, {}, { misere: true }));
      },
    ),
  ));

test.each(["kayles", "subtraction:2,5,7", "allbut:2,3"])("%s turns to its period at the same heap", (game) => {
  const heaps = Array.from({ length: 400 }, (_, at) => (at * 151) % 400);
  return expectAsUncached(
    startServer(),
    [1e9, ...heaps].map((position) => ["value", [{ game, position }], {}]),
  );
});

test.each([
  ["0.3F", (n) => `10^30+${n}`],
  ["x,y -> x-t,y | x,y-t | x-t,y-t", (n) => [`10^20+${n}`, "161803398874989484820"]],
])("a kept proof about %s answers as a new one", (game, positionOf) =>
  expectAsUncached(
    startServer(),
    ["winningMoves", "value", "value", "winningMoves"].map((method, n) => [
      method,
      [{ game, position: positionOf(n) }],
      {},
    ]),
  ),
);
