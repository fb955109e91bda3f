import fc from "fast-check";
import { expect, test } from "vitest";
import { otherGame } from "../../../src/index.js";

const colourings = (length) =>
  length === 0 ? [""] : colourings(length - 1).flatMap((rest) => [..."UBR"].map((c) => c + rest));

function winningVertices(arcs, colours, mine) {
  return [...colours.keys()].filter(
    (vertex) =>
      colours[vertex] === "U" &&
      !arcs.some(([from, to]) => from === vertex && colours[to] === mine) &&
      winningVertices(arcs, colours.with(vertex, mine), mine === "B" ? "R" : "B").length === 0,
  );
}

test("short paths have their known values", async () => {
  const values = "U UU UB UR UUB URU UBUR URUR".split(" ").map((path) => otherGame("myopic-col").value(path));
  expect((await Promise.all(values)).map(({ value }) => value).join(" ")).toBe("* 0 -1 1 -1* 1* 0 2");
});

test.each(["path", "cycle"])("the formula for a %s agrees with the search", async (kind) => {
  const game = otherGame(`myopic-col:${kind}`);
  for (const colours of [1, 2, 3, 4, 5, 6].flatMap(colourings)) {
    const answers = async (engine) => [
      (await game.value(colours, { engine })).outcome,
      await game.winningMoves(colours, { engine }),
    ];
    expect(await answers("auto"), colours).toEqual(await answers("reference"));
  }
});

test("the search agrees with the rules on any digraph", () => {
  const vertex = fc.integer({ min: 0, max: 6 });
  const colouring = fc.array(fc.constantFrom(..."UUUUBR"), { minLength: 7, maxLength: 7 });
  const law = async (arcs, colours) => {
    const game = otherGame(`myopic-col:${[...colours.keys(), ...arcs.map((arc) => arc.join("-"))]}`);
    const [left, right] = [..."BR"].map((mine) => winningVertices(arcs, colours, mine));
    const moves = await game.winningMoves(colours.join(""));
    expect(moves.map(({ player, vertex }) => player + vertex)).toEqual([
      ...left.map((v) => `Left${v}`),
      ...right.map((v) => `Right${v}`),
    ]);
    expect((await game.value(colours.join(""))).outcome).toBe(
      "PRLN"[2 * Math.sign(left.length) + Math.sign(right.length)],
    );
  };
  return fc.assert(fc.asyncProperty(fc.array(fc.tuple(vertex, vertex), { maxLength: 14 }), colouring, law));
});

test("a search stops at its memory limit", async () => {
  const search = otherGame("myopic-col").value("U".repeat(16), { engine: "reference", memory: "10kB" });
  await expect(search).rejects.toMatchObject({ code: "LIMIT" });
});
