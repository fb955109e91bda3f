// The public calls whose code is loaded on first use, so that a page downloads it only if it needs it.
import type * as Cold from "./api/cold.js";
import type * as Counting from "./api/count.js";
import type * as Fitting from "./api/fit.js";
import type * as Genera from "./api/genus.js";
import type * as Listing from "./api/position-options.js";
import type * as Quotients from "./api/quotient.js";
import type * as Recording from "./api/record.js";
import type * as Solving from "./api/solve.js";
import type * as Verifying from "./api/verify.js";
import type * as Writing from "./api/write.js";
import type * as WritingCold from "./api/write-cold.js";
import type * as Sweeping from "./sweep/index.js";

/** One row a game, in a fixed order. A game that fails gets a row with `error`, and the sweep goes on. */
export const sweep: typeof Sweeping.sweep = async function* (...given) {
  yield* (await import("./sweep/index.js")).sweep(...given);
};

/** Streams a sweep's rows to a file or a function, and counts them. */
export const writeSweep: typeof Sweeping.writeSweep = async (...given) =>
  (await import("./sweep/index.js")).writeSweep(...given);

/** The cold positions of a range, found without their values where that is faster. */
export const cold: typeof Cold.cold = async (game, options) => {
  // The caller may go on to change them.
  const given = { ...options, ...(Array.isArray(options?.to) && { to: options.to.slice() as typeof options.to }) };
  return (await import("./api/cold.js")).cold(game, given);
};

/** How many lists of `heaps` heaps of a range are cold, from the histogram of its values. */
export const count: typeof Counting.count = async (...given) => (await import("./api/count.js")).count(...given);

/** Compares a game's rules, kernel and formula, or the game with another or with listed values. */
export const verify: typeof Verifying.verify = async (...given) => (await import("./api/verify.js")).verify(...given);

/** Whether the cold positions of a two-heap game up to `to` are those of a Beatty pair, and with which slopes. */
export const fitBeatty: typeof Fitting.fitBeatty = async (...given) =>
  (await import("./api/fit.js")).fitBeatty(...given);

/** Streams a table to a file or a function, in bounded memory where the game allows. */
export const writeTable: typeof Writing.writeTable = async (...given) =>
  (await import("./api/write.js")).writeTable(...given);

/** Streams cold positions to a file or a function. */
export const writeCold: typeof WritingCold.writeCold = async (...given) =>
  (await import("./api/write-cold.js")).writeCold(...given);

/** The options of a position or a sum with their values, in the order of the rules. Equal options come once. */
export const options: typeof Listing.options = (async (...given: Parameters<typeof Listing.options>) =>
  (await import("./api/position-options.js")).options(...given)) as typeof Listing.options;

/** Guesses an automaton for a game's cold positions, and proves it for all heaps from the game's rule. */
export const solve: typeof Solving.solve = async (...given) => (await import("./api/solve.js")).solve(...given);

/** The misere value, genus and class of each position of a range. */
export const genus: typeof Genera.genus = async (...given) => (await import("./api/genus.js")).genus(...given);

/** The misere quotient of a one-heap game, or else its last partial quotient that could be proved. */
export const quotient: typeof Quotients.quotient = async (...given) =>
  (await import("./api/quotient.js")).quotient(...given);

/** Verifies what `quotient` returned, or its JSON once parsed, against the rules of a game. */
export const checkQuotient: typeof Quotients.checkQuotient = async (...given) =>
  (await import("./api/quotient.js")).checkQuotient(...given);

/** Computes a one-heap game into a record, from which other calls then answer, and which anyone can audit. */
export const run: typeof Recording.run = async (game, options) => {
  const given = { ...options };
  return (await import("./api/record.js")).run(game, given);
};

/** Checks a record's hashes, and computes its segments again with every value proved. */
export const audit: typeof Recording.audit = async (record, options) => {
  const given = { ...options };
  return (await import("./api/record.js")).audit(record, given);
};
