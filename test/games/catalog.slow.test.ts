// Walks every example of the catalog, and holds all that it declares against a plain search of its rules.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { catalogPage } from "../../scripts/catalog-page.js";
import { outcomeOfValue, partsOf, tableHeaps } from "../../src/games/game.js";
import { parseGame } from "../../src/games/spec.js";
import { cold, games, otherGame, table, value, winningMoves } from "../../src/index.js";
import { RulesSolver } from "../../src/reference/rules.js";
import { Job } from "../../src/runtime/job.js";
import { box, compareFormula, optionsByValue, spellOption } from "../support/agreement.js";

/** The largest heap of the walk, by the number of heaps. */
const SIDES = [0, 48, 13, 5, 5, 2, 2];
/** How many positions of each box also go through `value` and `winningMoves`. */
const ASKED = 6;

/** These examples have more heaps than their theorem covers, so these functions of their formula must decline. */
const BEYOND_THEOREM = {
  "rotisserie-nim:heaps=4": ["winningMoves"],
  "antonim:heaps=4": ["outcome", "winningMoves"],
  "single-delete-nim:heaps=5": ["outcome", "winningMoves"],
};

const examplesOf = (impartial) => games().flatMap((page) => (page.impartial === impartial ? page.examples : []));

/** Its options cannot be listed, so it has a test of its own. */
const ENDLESS = "greedy-triples";

describe.each(examplesOf(true).filter((name) => name !== ENDLESS))("%s", (name) => {
  const game = parseGame(name);
  const to = SIDES[tableHeaps(game)] ?? 1;
  const positions = box(game, to);
  const splits = positions.some((position) => [...game.moves(position)].some((option) => partsOf(option).length > 1));
  const spread = (list) => list.filter((_, at) => (list.length - 1 - at) % Math.ceil(list.length / ASKED) === 0);

  test("has a name that parses back to itself", () => {
    const again = parseGame(game.name);
    const optionsBy = (rules) => positions.map((position) => Array.from(rules.moves(position), spellOption).join());
    expect(again.name).toBe(game.name);
    expect(box(again, to)).toEqual(positions);
    expect(optionsBy(again)).toEqual(optionsBy(game));
  });

  describe.each(splits ? ["normal"] : ["normal", "misere"])("in %s play", (play) => {
    const misere = play === "misere";
    const solver = new RulesSolver(game, new Job(), misere);
    const formula = misere ? game.formula?.misere : game.formula;

    test("gets the table and the cold positions of its rules from every engine", async () => {
      const values = [];
      for (const position of positions) values.push(await solver.value(position));
      const coldByRules = positions.filter((_, row) => values[row] === 0);
      expect(values.some((found) => found > 0)).toBe(true);
      for (const engine of ["reference", "wasm", "auto"]) {
        const options = { to, engine, misere, threads: 1 };
        expect([...(await table(name, options)).values], engine).toEqual(misere ? values.map(Math.sign) : values);
        expect((await cold(name, options)).positions, engine).toEqual(coldByRules);
      }
      if (formula?.cold) expect(Array.from(formula.cold(to), (position) => [...position])).toEqual(coldByRules);
      for (const [row, position] of game.canonical ? positions.entries() : []) {
        expect(await solver.value(game.canonical(position)), `canonical ${position}`).toBe(values[row]);
      }
    });

    if (formula) {
      test("has the formula that its rules give", async () => {
        expect(await compareFormula(game, positions, { misere })).toMatchObject({
          faults: [],
          silent: BEYOND_THEOREM[name] ?? [],
        });
      });
    }

    test("gives the legal moves to cold positions, all of them and no others", async () => {
      for (const position of spread(positions)) {
        const options = { misere, threads: 1 };
        const byRules = await solver.value(position);
        const { moves, truncated } = await winningMoves([{ game: name, position }], { ...options, limit: 1e6 });
        const wanted = (await optionsByValue(game, solver, position)).get(0) ?? new Set();
        // A move that leaves nothing is the last, which loses in misere play.
        if (misere) wanted.delete(spellOption({ sum: [] }));
        expect(moves.map((move) => spellOption({ sum: move.to })).sort(), `${position}`).toEqual([...wanted].sort());
        expect(truncated).toBe(false);
        expect(await value([{ game: name, position }], options), `${position}`).toMatchObject({
          value: misere ? null : BigInt(byRules),
          outcome: outcomeOfValue(byRules),
        });
      }
    });
  });
});

test.each(examplesOf(false))("%s has a name that parses back to itself, and no Grundy value", (name) => {
  expect(otherGame(otherGame(name).name).name).toBe(otherGame(name).name);
  expect(() => parseGame(name)).toThrow(/has no Grundy value, because/);
});

test("no two games share a name", () => {
  const names = games().map(({ name }) => name);
  expect(new Set(names).size).toBe(names.length);
});

test("docs/catalog.md is current; `npm run docs:catalog` writes it", () => {
  const page = readFileSync(new URL("../../docs/catalog.md", import.meta.url), "utf8");
  expect(page.replaceAll("\r\n", "\n")).toBe(catalogPage(games()));
});

test("the catalog describes the very game when it is given parameters", () => {
  expect(games("additive-subtraction:a=3,b=7").formula).toBe("proved");
  expect(games("additive-subtraction:a=3,b=10").formula).toBe("checked");
  expect(games("0.77").name).toBe("octal");
});
