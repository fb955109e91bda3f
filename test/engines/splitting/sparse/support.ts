import { expect } from "vitest";
import { drainAndClose, firstDifference } from "../../../support/streams.js";
import { open } from "../support.js";

/** Holds guess and prove, with these methods, against the direct method, which reaches further than the reference. */
export async function expectForced(name, to, methods, settings = {}) {
  const used = new Set();
  const forcedMethods = ["guess-and-prove", ...methods];
  const values = await drainAndClose(open(name, to, { ...settings, forcedMethods, onMethod: (one) => used.add(one) }));
  const wanted = await drainAndClose(open(name, to, { forcedMethods: ["direct"] }));
  expect(firstDifference(values, wanted), name).toBeNull();
  expect([...used]).toEqual(expect.arrayContaining(forcedMethods));
}
