import { expect, test } from "vitest";
import { advise, readStart, reply } from "../../web/solver/player.js";

test("the explorer plays misere Kayles with a vast heap, and leaves a position from which every move loses", async () => {
  const rules = { game: "kayles", misere: true };
  const { board } = await readStart({ ...rules, text: "10^15 + 1000 + 27", userMovesFirst: true });
  const { component, to } = await reply({ ...rules, board });
  const after = await advise({ ...rules, board: board.toSpliced(component, 1, ...to) });
  expect(after).toEqual({ moves: [], text: "It is cold: every move loses against perfect play." });
});
