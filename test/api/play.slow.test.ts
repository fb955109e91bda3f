// A catalog game's kernel comes from its shape and its search from its moves. A pass and a block tell apart what values
// do not, such as two options that are the same game, so each example is held against the definitions under both.
import { expect, test } from "vitest";
import { tableHeaps } from "../../src/games/game.js";
import { parseGame } from "../../src/games/spec.js";
import { cold, games, table } from "../../src/index.js";
import { bruteForce } from "../support/play.js";
import { cellsBelow } from "../support/programs.js";

const CORNERS = [[20], [7, 4], [3, 2, 3], [2, 1, 2, 2]];
// greedy-triples has infinitely many options.
const examples = games().flatMap((page) => (page.impartial && page.name !== "greedy-triples" ? page.examples : []));

test.each(examples.filter((name) => tableHeaps(parseGame(name)) <= CORNERS.length))(
  "%s with a pass and a block",
  async (name) => {
    const game = parseGame(name);
    const to = CORNERS[tableHeaps(game) - 1];
    const rows = cellsBelow(to).filter((position) => game.valid?.(position) ?? true);
    const play = { pass: true, block: 2 };
    if (rows.some((position) => [...game.moves(position)].some((option) => option.sum?.length > 1))) {
      await expect(table(name, { ...play, to })).rejects.toThrow(/does not add over a sum/);
      return;
    }
    const { valueAt } = bruteForce(play);
    const wanted = rows.map((position) => valueAt([{ game, position }]));
    expect([...(await table(name, { ...play, to })).values]).toEqual(wanted);
    expect((await cold(name, { ...play, to })).positions).toEqual(rows.filter((_, row) => wanted[row] === 0));
  },
);
