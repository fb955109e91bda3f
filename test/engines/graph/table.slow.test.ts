import { expect, test } from "vitest";
import { openGraph } from "../../../src/engines/graph/index.js";
import { parseGame } from "../../../src/games/spec.js";
import { oneHeapTable } from "../../../src/reference/one-heap.js";
import { openRulesReference } from "../../../src/reference/rules.js";
import { Job } from "../../../src/runtime/job.js";
import { drainAndClose } from "../../support/streams.js";
import { searching } from "./support.js";

const job = new Job();

test.each(["kayles", "grundy", "0.3F", "subtraction:squares", "allbut:2,3"])(
  "the search and the reference agree with the shape of %s",
  async (name) => {
    const game = parseGame(name);
    const to = name === "0.3F" ? 70 : 600;
    const wanted = [...oneHeapTable(game.shape, to)];
    expect(await searching(game, (search) => search.value([to]))).toBe(wanted[to]);
    for (const open of [openGraph, openRulesReference]) {
      expect(await drainAndClose(open(game, { to, job }))).toEqual(wanted);
      expect(await drainAndClose(open(game, { to, job, outcomes: "normal" }))).toEqual(wanted.map(Math.sign));
    }
  },
);
