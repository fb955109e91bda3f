import fc from "fast-check";
import { describe, test } from "vitest";
import { expectSameCold, FAMILIES, isSmall } from "./support.js";

describe.each(FAMILIES)("random shapes on %s", (_, games, largest) => {
  const sizes = fc.integer({ min: 0, max: largest });

  test("the cold positions are those of the reference", () =>
    fc.assert(
      fc.asyncProperty(games, sizes, fc.constantFrom("normal", "misere"), async (game, to, outcomes) => {
        fc.pre(isSmall(game, to, 20_000));
        await expectSameCold(game, to, outcomes);
      }),
    ));
});
