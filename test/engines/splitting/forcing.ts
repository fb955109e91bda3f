import fc from "fast-check";
import { expect, test } from "vitest";
import { SPLITTING_METHODS } from "../../../src/engines/splitting/methods.js";
import { oneHeapTable } from "../../../src/reference/one-heap.js";
import { drainAndClose, firstDifference } from "../../support/streams.js";
import { clusterHere } from "./remote/support.js";
import { SPARSE_NEEDS } from "./sparse/needs.js";
import { codes, open, shapeOf } from "./support.js";

/** What must be forced as well, so that the engine comes to the choice of this method. */
const NEEDS = {
  "sliding-window": ["guess-and-prove"],
  "restored-table": ["sliding-window"],
  "direct-plain": ["direct"],
  "direct-rare-first": ["direct"],
  "drafts-local": ["drafts"],
  "drafts-remote": ["drafts"],
  "drafts-plain": ["drafts", "all-threads"],
  "drafts-rare-first": ["drafts", "all-threads"],
  ...SPARSE_NEEDS,
};
const withNeeds = (method) => [method, ...(NEEDS[method] ?? []).flatMap(withNeeds)];

/** Few random codes are sparse this early. These have parity in the mask, several takes, and values of 4 to 8 bits. */
const SPARSE = ["officers", "grundy", "0.106", "0.16", "0.127", "0.376", "0.454", "0.356", "4.045"];

/**
 * A test for each method, which forces it on `runs` of a pool of games, to at most heap `longest`. The games are shared
 * among the methods because the reference takes most of the time.
 */
export function testEveryMethod({ randomGames, runs, longest }) {
  const splitting = fc.tuple(codes("04", "01234567", 3), fc.constantFrom(..."4567")).map((parts) => parts.join(""));
  const unsplit = fc.oneof(codes("0", "0123", 6), codes("0", "0123", 256));
  const splittingGames = fc.constantFrom(...fc.sample(splitting, randomGames), ...SPARSE);
  const references = new Map();

  test.each(SPLITTING_METHODS)("%s, when forced, agrees with the reference", async (method) => {
    let hasRun = false;
    const onMethod = (name) => {
      hasRun ||= name === method;
    };
    const check = async (name, to, threads) => {
      if (!references.has(name)) references.set(name, oneHeapTable(shapeOf(name), longest));
      const cluster = /^drafts-(local|remote)$/.test(method) ? clusterHere(threads) : undefined;
      const values = await drainAndClose(
        open(name, to, { threads, forcedMethods: withNeeds(method), onMethod }, { cluster }),
      );
      expect(firstDifference(values, references.get(name).subarray(0, to + 1))).toBeNull();
    };
    const isUnsplit = method.startsWith("unsplit");
    // Past the first table of 4096 heaps, where it grows or slides.
    const sizes = fc.integer({ min: 4097, max: longest });
    const property = fc.asyncProperty(
      isUnsplit ? unsplit : splittingGames,
      sizes,
      fc.integer({ min: 1, max: 3 }),
      check,
    );
    // Whatever the seed, one of these comes to every choice. The second has values that pass a byte, in a long enough run.
    const examples = (isUnsplit ? ["0.3102", `0.${"3".repeat(256)}`] : ["0.16", "officers"]).map((name) => [
      name,
      longest,
      2,
    ]);
    await fc.assert(property, { numRuns: examples.length + runs, examples });
    expect(hasRun).toBe(true);
  });
}
