import fc from "fast-check";
import { expect, test } from "vitest";
import { graphGame, solveGraph, value, winningMoves } from "../../src/index.js";
import { anyPlay, bruteForce } from "../support/play.js";

/** Some are numerals, which are their own positions, and one is a property of every object. */
const NAMES = ["a", "1", "B", "0", "constructor", "7", "b", "007", "x y"];
const pairs = fc.array(fc.tuple(fc.nat(8), fc.nat(8)), { minLength: 1, maxLength: 18 });
const named = (edges) => edges.map((edge) => edge.map((node) => NAMES[node]));
const anyGraph = pairs.map(named);
const acyclic = pairs.map((edges) => named(edges.map(([a, b]) => (a === b ? [a] : [Math.max(a, b), Math.min(a, b)]))));

const successorsIn = (edges, node) => edges.flatMap(([from, to]) => (from === node && to !== undefined ? [to] : []));
const plainGame = (name, edges) => ({ name, moves: ([node]) => successorsIn(edges, node).map((next) => [next]) });

/** Round k settles the nodes from which one player can force an end, in their favour, within k moves. */
function solveByRounds(edges, misere) {
  const nodes = [...new Set(edges.flat())];
  const settled = new Map();
  for (let length = 0; length <= nodes.length; length++) {
    const before = new Map(settled);
    for (const node of nodes.filter((node) => !before.has(node))) {
      const next = successorsIn(edges, node).map((head) => before.get(head)?.outcome);
      if (next.includes("P") || (misere && next.length === 0)) settled.set(node, { outcome: "N", length });
      else if (next.every((outcome) => outcome === "N")) settled.set(node, { outcome: "P", length });
    }
  }
  return nodes.map((node) => ({ node, outcome: "D", length: null, ...settled.get(node) }));
}

test("one token on any graph wins, loses or draws as the definition says, in as many moves", () =>
  fc.assert(
    fc.asyncProperty(anyGraph, fc.boolean(), async (edges, misere) => {
      expect(await solveGraph(edges, { misere })).toMatchObject(solveByRounds(edges, misere));
    }),
    { numRuns: 300 },
  ));

test("with no cycle, each node has its Grundy value", () =>
  fc.assert(
    fc.asyncProperty(acyclic, async (edges) => {
      const [rules, game] = [bruteForce(), plainGame("g", edges)];
      for (const { node, value } of await solveGraph(edges))
        expect(value).toBe(rules.valueAt([{ game, position: [node] }]));
    }),
  ));

test("tokens on two graphs are a sum under any convention, and its moves name their nodes", () =>
  fc.assert(
    fc.asyncProperty(acyclic, acyclic, fc.oneof(fc.constant({}), anyPlay), async (first, second, play) => {
      const graphs = [first, second].map((edges, at) => [graphGame(edges), plainGame(`g${at}`, edges)]);
      const tokens = [
        [0, first[0][0]],
        [0, first.at(-1)[0]],
        [1, second[0][0]],
      ];
      const state = tokens.map(([at, node]) => ({ game: graphs[at][1], position: [node] }));
      const sum = tokens.map(([at, position]) => ({ game: graphs[at][0], position }));
      const rules = bruteForce(play);
      const wanted = rules.valueAt(state);
      expect(await value(sum, play)).toMatchObject({
        value: play.misere || play.block ? null : BigInt(wanted),
        outcome: wanted > 0 ? "N" : "P",
      });
      const winning = rules.optionsOf(state).filter(({ value }) => wanted > 0 && value === 0);
      const { moves } = await winningMoves(sum, play);
      expect(moves.map(({ pass, component, text }) => (pass ? "pass" : `${component} ${text.to}`)).sort()).toEqual(
        winning.map(({ pass, component, to }) => (pass ? "pass" : `${component} ${to}`)).sort(),
      );
    }),
  ));

test("a long path needs no recursion", async () => {
  const path = Array.from({ length: 200_000 }, (_, at) => `n${at}`);
  expect((await solveGraph([path]))[0]).toEqual({ node: "n0", value: 1, outcome: "N", length: 199_999 });
  expect((await value(graphGame([path]), "n1")).value).toBe(0n);
});

test("a graph in a name keeps its letter case", async () => {
  expect(await value("graph: A -> a, a->b", ["A", "a"])).toMatchObject({ value: 1n });
});

test("a cycle is named when a game is refused", () => {
  expect(() => graphGame([["s", "a", "b", "a"]])).toThrow(/the cycle "a" -> "b" -> "a", so it has no Grundy values/);
});

test.each([[[]], ["a->b"], [[["a", null]]], [["ab"]], [[["a", ""]]], [undefined]])(
  "the edges %j are refused",
  (edges) => expect(solveGraph(edges)).rejects.toMatchObject({ code: "BAD_GAME" }),
);

test("an unknown node is refused", () =>
  expect(value("graph:a->b", "c")).rejects.toMatchObject({
    code: "BAD_POSITION",
    message: expect.stringMatching(/no node "c"/),
  }));
