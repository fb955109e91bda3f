import { expect, test } from "vitest";
import { drainAndClose, firstDifference } from "../../../support/streams.js";
import { open } from "../support.js";
import { clusterHere } from "./support.js";

const wide = { position: 3000, head: new Uint16Array(3000).fill(40_000, 1, 2) };

test.each([
  ["officers", 450_000, "this game is sparse"],
  ["0.106", 100_000, "this game is sparse"],
  ["0.33", 1000, "this game never splits a heap"],
  ["0.F", 300, "this game splits a heap in three"],
  ["0.004", 3100, "this game's values are too large for drafts", wide],
  ["0.004", 20_000, undefined],
])("%s to %d is computed here, and the notice is: %s", async (name, to, cause, resume) => {
  const [cluster, notices] = [clusterHere(), []];
  const settings = { forcedMethods: cause?.endsWith("sparse") ? ["guess-and-prove"] : [] };
  const values = await drainAndClose(
    open(name, to, settings, { cluster, resume, onNotice: (line) => notices.push(line) }),
  );
  expect(firstDifference(values, await drainAndClose(open(name, to, {}, { resume })))).toBeNull();
  const line = `${cause}, so one machine computes it; many can audit it with: nimber audit DIR --redis URL`;
  expect([notices, cluster.batches, cluster.closed]).toEqual([cause ? [line] : [], [], 1]);
});

test.each(["0.004", "0.33"])("a cluster that cannot be opened fails %s before any heap", async (name) => {
  const cluster = { openExecutor: () => Promise.reject(new Error("unreachable")) };
  await expect(open(name, 10, {}, { cluster })).rejects.toThrow("unreachable");
});
