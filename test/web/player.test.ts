import { expect, test } from "vitest";
import { advise, listMoves, readStart, reply } from "../../web/solver/player.js";

test("the explorer plays misere Kayles with a vast heap, and leaves a position from which every move loses", async () => {
  const rules = { game: "kayles", misere: true };
  const { board } = await readStart({ ...rules, text: "10^100 + 1000 + 27", userMovesFirst: true });
  const { component, to } = await reply({ ...rules, board });
  const after = await advise({ ...rules, board: board.toSpliced(component, 1, ...to) });
  expect(after).toEqual({ moves: [], text: "It is cold: every move loses against perfect play." });
});

test.each([
  ["nim", "10^30,5", ["10^30,5 → 5,5"], "only for heaps below 2^53"],
  ["turning-turtles", "HTTHT", ["HTTHT → TTTTT"], "places of the heads"],
])("in %s, %s gets its winning moves in place of a match", async (game, text, moves, cause) => {
  const verdict = await readStart({ game, misere: false, text, userMovesFirst: true });
  expect(verdict).toEqual({
    text: "The player to move wins. 1 move wins:",
    moves,
    reason: expect.stringContaining(cause),
  });
});

test("a game with infinitely many options gets a verdict, with the doubt about its rules", async () => {
  const verdict = await readStart({ game: "greedy-triples", misere: false, text: "1,2,4", userMovesFirst: true });
  expect(verdict.moves).toContain("1,2,4 → 1,2,3");
  expect(verdict.reason).toMatch(/cannot be listed\. greedy-triples is a guess/);
});

test("a token on a graph is typed and shown by the name of its node", async () => {
  const rules = { game: "graph:top->left->end,top->right->left", misere: false };
  const { board } = await readStart({ ...rules, text: "top + right", userMovesFirst: true });
  const shown = listMoves({ ...rules, board }).map(({ moves }) => moves.map(({ text }) => text));
  expect(shown).toEqual([["top → left", "top → right"], ["right → left"]]);
});
