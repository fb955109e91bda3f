import { expect, test } from "vitest";
import { useExplorer } from "./explorer-page.js";

const open = useExplorer();

const INVITATION = /^Solve guesses an automaton/;

async function openGame(address) {
  const explorer = await open(address);
  await explorer.finished();
  return { ...explorer, canSave: () => explorer.page.locator("#save-automaton").isVisible() };
}

/** Holds back the script of any new worker, so that a search is still running however fast the machine is. */
async function holdWorkers(page) {
  await page.route("**/worker.js", () => {});
  return () => page.unroute("**/worker.js");
}

test.each([
  ["#game=wythoff", /^Proved for all heaps: an automaton of 7 states/, "Proved"],
  ["#game=wythoff&misere=1", /^Proved for all heaps: an automaton of 13 states .* wythoff in misère play\./, "Proved"],
  ["#game=f-wythoff", /^Conjecture, which fits all heaps up to .* Not proved: the rule divides/, "Conjecture"],
])("Solve in %s gives its verdict, and the saved automaton repeats it", async (address, verdict, caption) => {
  const { page, press, shows, download, canSave } = await openGame(address);
  expect(await canSave()).toBe(false);
  await press("Solve");
  await shows("#proof", verdict);
  const { name, bytes } = await download("Save the automaton");
  expect(name).toBe("automaton.dot");
  expect(String(bytes)).toMatch(new RegExp(`^digraph.*${caption}: the cold positions`, "s"));
  expect(await page.locator("#stop").isDisabled()).toBe(true);
  await page.locator("#about").screenshot({ path: `build/screenshots/solve-${caption}.png` });
});

test.each(["Stop", "Stop solving"])("%s ends the search, which can then be started again", async (name) => {
  const { page, press, shows } = await openGame("#game=wythoff");
  const release = await holdWorkers(page);
  await press("Solve");
  await shows("#proof", "Searching…");
  await press(name);
  await shows("#proof", "The search was stopped.");
  await release();
  await press("Solve");
  await shows("#proof", "7 states");
});

test("another game ends the search, and another range keeps the proof", async () => {
  const { page, press, shows, type, text, canSave, finished, field } = await openGame("#game=f-wythoff");
  const release = await holdWorkers(page);
  await press("Solve");
  await shows("#proof", "Searching…");
  await type("Game", "wythoff");
  await shows("#proof", INVITATION);
  await release();
  await press("Solve");
  await shows("#proof", "7 states");
  await type("Heaps up to", "9");
  await shows("#status", "100 values");
  await finished();
  expect([await text("#proof"), await canSave()]).toEqual([expect.stringContaining("7 states"), true]);
  await field("Misère: the last to move loses").check();
  await shows("#proof", INVITATION);
  expect(await canSave()).toBe(false);
});

test.each([
  ["#game=0.3F", "Proved by automata: period 6 with saltus 3 from heap 0"],
  ["#game=lasker", "Proved by automata: period 4 with saltus 4 from heap 1"],
  ["#game=kayles&misere=1", "Proved by the misère quotient, of order 40: period 12 from heap 71"],
  ["#game=officers&misere=1&to=10", /^None proved\. Up to heap \d+ the misère quotient/],
  ["#game=mock-turtles&misere=1&to=5", /^No theorem here/],
])("the period of %s is %s", async (address, sentence) => {
  const { shows } = await open(address);
  await shows("#period", sentence);
});
