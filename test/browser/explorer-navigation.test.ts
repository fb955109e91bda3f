import { expect, test } from "vitest";
import { useExplorer } from "./explorer-page.js";

const open = useExplorer();

test("Back and Forward step through games, kinds of plot and zooms", async () => {
  const { page, shows, finished, type, pickPlot, press, field } = await open("#game=kayles&to=99");
  await finished();
  await type("Game", "dawson");
  await shows("#canvas", "dawson: Grundy values");
  await pickPlot("Cold");
  await shows("#canvas", /cold heaps from 0 to 99/);
  await press("Zoom in");
  await shows("#canvas", /from 30 to 69/);
  await press("Zoom in");
  await shows("#canvas", /from 42 to 57/);
  for (const caption of [/cold heaps from 0 to 99/, "dawson: Grundy values", "kayles: Grundy values"]) {
    await page.goBack();
    await shows("#canvas", caption);
  }
  expect(await field("Game").inputValue()).toBe("kayles");
  for (const caption of ["dawson: Grundy values", /cold heaps from 0 to 99/, /from 42 to 57/]) {
    await page.goForward();
    await shows("#canvas", caption);
  }
});

test("Back to another look at the same data computes nothing again", async () => {
  const { page, shows, text, pickPlot, press } = await open("#game=officers&to=1e8");
  await shows("#canvas", "Computed up to");
  await press("Stop");
  await shows("#status", /^Stopped after/);
  const status = await text("#status");
  await pickPlot("Histogram");
  await shows("#canvas", "histogram");
  await page.goBack();
  await shows("#canvas", "the largest value");
  expect(await text("#status")).toBe(status);
});

test.each([
  ["#game=nim&to=300", "wythoff", "300", "y from 0 to 300"],
  ["#game=nim&to=300", "wythoff", undefined, "y from 0 to 300"],
  ["#game=nim&to=1000", "wythoff", "1000", "y from 0 to 1,000"],
  ["#game=nim&to=30000", "wythoff", undefined, "y from 0 to 40"],
  ["#game=wythoff", "kayles", undefined, "Heaps 0 to 2,000"],
  ["#game=wythoff&to=50", "kayles", undefined, "Heaps 0 to 50"],
  ["#game=nim", "kayles", "1,000,000", "Heaps 0 to 1,000,000"],
])("from %s, typing %s and the range %s shows %s", async (address, game, to, caption) => {
  const { shows, finished, type, field } = await open(address);
  await finished();
  if (to) await field("Heaps up to").fill(to);
  await type("Game", game);
  await shows("#canvas", new RegExp(`${game}: Grundy values.*${caption}`));
});

test("a link with a misspelt game shows only the error, and keeps the rest for the right name", async () => {
  const { page, shows, finished, type } = await open("#game=nim");
  await finished();
  await page.evaluate(`location.hash = "#game=kayls&to=77&plot=cold"`);
  await shows("#game-error", /nearest names are kayles/);
  expect(await page.locator("main > :visible").evaluateAll((all) => all.map(({ id }) => id))).toEqual(["choice"]);
  await page.screenshot({ path: "build/screenshots/misspelt.png" });
  await type("Game", "kayles");
  await shows("#canvas", /kayles: cold positions.* from 0 to 77/);
});

test("the theme is kept across a reload, until it is the system's again", async () => {
  const { page, press, finished } = await open("#game=nim", { colorScheme: "light" });
  const theme = () => page.locator("html").getAttribute("data-theme");
  await press("Dark");
  await page.reload();
  await finished();
  expect(await theme()).toBe("dark");
  await press("Dark");
  await page.reload();
  await finished();
  expect(await theme()).toBe("light");
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(theme).toBe("dark");
});

test("with every control shown, it fits a width of 320 pixels", async () => {
  const { page, finished } = await open("#game=kayles&plot=fold", { viewport: { width: 320, height: 640 } });
  await finished();
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(320);
  await page.screenshot({ path: "build/screenshots/narrow.png", fullPage: true });
});
