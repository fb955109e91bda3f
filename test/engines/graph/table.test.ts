import fc from "fast-check";
import { expect, test } from "vitest";
import { openGraph } from "../../../src/engines/graph/index.js";
import { STORAGE_METHODS } from "../../../src/engines/graph/solver.js";
import { parseGame } from "../../../src/games/spec.js";
import { openRulesReference } from "../../../src/reference/rules.js";
import { Job } from "../../../src/runtime/job.js";
import { drainAndClose } from "../../support/streams.js";
import { forcing, isSmall, latticeGames } from "../lattice/support.js";

const job = new Job();

test.each(STORAGE_METHODS)("a table kept in the %s agrees with the reference, on moves that may leave it", (method) =>
  fc.assert(
    fc.asyncProperty(
      latticeGames(2, -2),
      fc.nat(7),
      fc.constantFrom(undefined, "normal", "misere"),
      async (game, to, outcomes) => {
        fc.pre(isSmall(game, to, 500));
        const forced = forcing([method]);
        const values = await drainAndClose(openGraph(game, { to, job: forced.job, outcomes }));
        expect(values).toEqual(await drainAndClose(openRulesReference(game, { to, job, outcomes })));
        expect(forced.ran).toContain(method);
      },
    ),
    { numRuns: 25 },
  ),
);

test.each([undefined, "normal", "misere"])(
  "a table with holes, symmetry and moves out of the box agrees with the reference (%s)",
  async (outcomes) => {
    const game = {
      name: "lopsided",
      heaps: 2,
      valid: ([x, y]) => x !== y,
      canonical: (position) => position.sort((a, b) => a - b),
      *moves([x, y]) {
        for (let take = 2; take <= x; take++) if (x - take !== y + 1) yield [x - take, y + 1];
        for (let take = 2; take <= y; take++) if (y - take !== x + 1) yield [x + 1, y - take];
      },
    };
    const wanted = await drainAndClose(openRulesReference(game, { to: 25, job, outcomes }));
    expect(wanted).toHaveLength(26 * 25);
    expect(await drainAndClose(openGraph(game, { to: 25, job, outcomes }))).toEqual(wanted);
  },
);

test.each([openGraph, openRulesReference])("a misere table of a game that splits is refused", async (open) => {
  await expect(drainAndClose(open(parseGame("lasker"), { to: 9, job, outcomes: "misere" }))).rejects.toMatchObject({
    code: "UNSUPPORTED",
    message: expect.stringContaining("splits"),
  });
});

test.each([openGraph, openRulesReference])("a box that cannot fit is refused at once", async (open) => {
  await expect(open({ name: "wide", heaps: 3, moves: () => [] }, { to: 1e5, job })).rejects.toThrow(/--to \d+ fits/);
});
