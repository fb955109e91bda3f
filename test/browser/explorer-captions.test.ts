// What the page says, and what its files are called, against what was computed.
import { expect, test } from "vitest";
import { nimber } from "../support/command.js";
import { useExplorer } from "./explorer-page.js";

const open = useExplorer();
const numbersIn = (text) => text.match(/\d[\d,]*/g).map((digits) => Number(digits.replaceAll(",", "")));

test.each([
  ["#game=nim", "Proved by automata: period 1 with saltus 1 from heap 0"],
  // Nim again, with a condition that no automaton can test.
  [
    `#game=${encodeURIComponent("n -> n-t if n%t=0 or t<=n")}`,
    "Apparent, not proved: period 1 with saltus 1 from heap 0",
  ],
  ["#game=allbut:2", /^Proved: period \d+ with saltus \d+ from heap/],
  ["#game=subtraction:1,2&misere=1", "Proved: period 3 of the outcomes from heap 0."],
])("the period of %s is the command's", async (address, sentence) => {
  await (await open(address)).shows("#period", sentence);
});

/** Stops a long run once it has drawn something, and waits for the picture of what there is. */
async function stopped(address) {
  const explorer = await open(address);
  await explorer.shows("#canvas", /Computed up to (heap [\d,]{5}|\([1-9]\d)/);
  await explorer.press("Stop");
  await explorer.shows("#status", /^Stopped after/);
  return explorer;
}

test.each([
  ["fold", "fold-50", (last) => `Heaps 0 to ${last};`],
  ["histogram", "histogram", (last) => `from heaps 0 to ${last}`],
  ["cold", "cold", (last) => `14 cold heaps from 0 to ${last}`],
])("a stopped %s plot has the range computed in its caption, its files and their names", async (kind, tag, caption) => {
  const { page, shows, download } = await stopped(`#game=officers&to=1e8&plot=${kind}`);
  const csv = await download("CSV");
  const [last] = numbersIn(csv.name);
  const command = `${kind === "cold" ? "cold" : "table"} officers --to ${last} --format csv`;
  // Its last cold heap is 408, and the range computed goes far past that.
  expect(last > 1000 && last < 1e8).toBe(true);
  expect(String(csv.bytes) === (await nimber(command)).stdout).toBe(true);
  const svg = await download("SVG");
  expect(svg.name).toBe(`officers-to-${last}-${tag}.svg`);
  expect(String(svg.bytes)).toContain(caption(last.toLocaleString("en-US")));
  await shows("#canvas", caption(last.toLocaleString("en-US")));
  if (kind === "cold") await shows("#canvas", `slope ${(14 / (last + 1)).toPrecision(4)}`);
  await page.screenshot({ path: `build/screenshots/stopped-${kind}.png` });
});

test("a stopped heat map ends at the last position computed", async () => {
  const { page, shows, download } = await stopped("#game=chomp&to=4000");
  const { name, bytes } = await download("CSV");
  const [x, y] = String(bytes).trimEnd().split("\n").at(-1).split(",").map(Number);
  expect(name).toBe(`chomp-to-${x},${y}.csv`);
  await shows("#canvas", `Computed up to (${x}, ${y}). x from 0 to ${x.toLocaleString("en-US")},`);
  await page.screenshot({ path: "build/screenshots/stopped-heat-map.png" });
});

test("stopped cold positions end at the last one found, and their slopes still fit", async () => {
  const { page, shows, download } = await stopped("#game=wythoff&to=1e12&plot=cold");
  const { name } = await download("SVG");
  const [x, y] = /^wythoff-to-(\d+),(\d+)-cold\.svg$/.exec(name).slice(1).map(Number);
  await shows(
    "#canvas",
    new RegExp(`up to \\(${x}, ${y}\\)\\. [\\d,]+ positions with x from 0 to ${x.toLocaleString("en-US")},`),
  );
  await shows("#canvas", "slope 1.61");
  await page.screenshot({ path: "build/screenshots/stopped-plane.png" });
});

test("a file's name tells misère play and a zoom", async () => {
  const { finished, download } = await open("#game=wythoff&to=20&misere=1&x=5..99");
  await finished();
  expect((await download("CSV")).name).toBe("wythoff-misere-to-20.csv");
  expect((await download("SVG")).name).toBe("wythoff-misere-to-20-heatmap-x-5..20.svg");
});

test("the slope of Officers' cold heaps is their density over the range drawn", async () => {
  await (await open("#game=officers&to=30000&plot=cold")).shows("#canvas", "slope 0.0004667");
});

test("pointing at a bar of many values reads that bar", async () => {
  const { page, text, shows, finished, pixelAt } = await open("#game=nim&to=100000&plot=histogram");
  await finished();
  const [width] = numbersIn(/one of [\d,]+ values/.exec(await text("#canvas"))[0]);
  await page.mouse.move(...(await pixelAt(0.3, 0.5)));
  await shows("#readout", /^values/);
  const [first, last, count] = numbersIn(await text("#readout"));
  expect([first % width, last - first + 1, count]).toEqual([0, width, width]);
  expect(Math.abs(first - 30_000)).toBeLessThan(1000);
  await page.screenshot({ path: "build/screenshots/histogram.png" });
});

test.each([
  ["divisor-game", "Grundy valuesHeaps 0 to 300"],
  ["poset-game", "Grundy valuesHeaps 0 to 31;"],
  ["subset-takeaway", /histogram of Grundy values\d\d+ positions/],
])("%s opens on a picture with something in it", async (name, caption) => {
  const { shows, finished, field } = await open("#game=kayles");
  await finished();
  await field("Catalog").selectOption(name);
  await shows("#canvas", caption);
});

test("a range too large for memory gets the range that fits, in the page's words", async () => {
  const { shows } = await open("#game=subtraction:squares&to=1e15&plot=cold");
  await shows("#to-error", /^this needs more than the page's [\d.]+ .B of memory; heaps up to [\d,]+ fit$/);
});
