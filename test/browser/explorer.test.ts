import { once } from "node:events";
import { mkdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { decode } from "fast-png";
import { expect, onTestFinished, test } from "vitest";
import { games } from "../../dist/node/index.js";
import { nimber, scratchFolder } from "../support/command.js";
import { PHONE, useExplorer } from "./explorer-page.js";

const open = useExplorer();

test("a game from the catalog shows its rules, its theorem and its plot", async () => {
  const { page, shows, text, finished, field, pickPlot } = await open();
  await finished();
  expect(await page.evaluate("crossOriginIsolated")).toBe(true);
  await field("Catalog").selectOption("wythoff");
  await shows("#canvas", "wythoff: Grundy values");
  const { rules, theorem } = games("wythoff");
  expect([await text("#rules"), await text("#theorem")]).toEqual([rules, theorem]);
  await pickPlot("Cold");
  await shows("#canvas", "slope 1.6");
});

test("every game of the catalog draws, and starts a match, as it comes", { timeout: 900_000 }, async () => {
  const { page, shows, text, finished, press, field } = await open("#game=kayles");
  await finished();
  // greedy-triples has infinitely many options, and so no match.
  for (const { name, examples } of games().filter((game) => game.impartial && game.name !== "greedy-triples")) {
    await field("Catalog").selectOption(name);
    await expect.poll(() => page.title()).toBe(`${examples[0]} · nimber explorer`);
    await shows("#status", /^(Done|Not)/);
    await press("nimber moves first");
    await page.locator(".component:visible, #position-error:not(:empty)").first().waitFor();
    expect([name, await page.locator(".error:not(:empty)").allTextContents()]).toEqual([name, []]);
    await expect.poll(() => text("#turn"), { message: name }).toMatch(/^nimber: /);
    await finished();
  }
});

test("a game with no Grundy value shows its rules, and where to solve it", async () => {
  const { page, shows, text, finished, field } = await open("#game=kayles");
  await finished();
  await field("Catalog").selectOption("myopic-col");
  await shows("#game-error", /no Grundy value.*nimber command/);
  expect([await text("#rules"), await page.locator("#plot").isVisible()]).toEqual([games("myopic-col").rules, false]);
  await field("Catalog").selectOption("dawson");
  await shows("#canvas", "dawson");
  await finished();
});

test("a typed game shows its proved period, and folds at it", async () => {
  const { shows, type, press } = await open("#game=nim");
  await shows("#status", /^Done/);
  await type("Game", "0.356");
  await shows("#period", "Proved: period 142 from heap 7,315.");
  await press("Fold at the period");
  await shows("#canvas", "folded at 142");
  await type("Game", "officers");
  await shows("#period", /^None proved up to heap 65,536/);
});

test("the plot fills in while the page answers, and stopping keeps what there is", async () => {
  const { page, shows, text, press, pixelAt, download } = await open("#game=subtraction:squares&to=1e8");
  const picture = () => page.evaluate(`document.querySelector("#canvas image")?.outerHTML`);
  await expect.poll(picture).toBeDefined();
  const early = await picture();
  await expect.poll(picture).not.toBe(early);
  await shows("#canvas", /Computed up to heap [\d,]+\. Heaps 0 to 100,000,000/);
  await press("Stop");
  await shows("#status", /^Stopped after/);
  await shows("#canvas", /Grundy valuesHeaps 0 to/);
  const share = await page.getByRole("progressbar").evaluate((bar) => bar.value);
  expect(share > 0 && share < 1).toBe(true);
  await expect.poll(() => page.locator("#stop").isDisabled()).toBe(true);
  await page.mouse.move(...(await pixelAt(0.005, 0.99)));
  await shows("#readout", /^heap [\d,]+: value/);
  const kept = Number(/([\d,]+) values/.exec(await text("#status"))[1].replaceAll(",", ""));
  expect((await download("b-file")).bytes.subarray(-30).toString()).toMatch(new RegExp(`\n${kept - 1} \\d+\n$`));
});

test.each([
  ["#game=wythoff&to=9", [0.35, 0.45], "(3, 5): value 0, cold"],
  ["#game=wythoff&to=9", [0.55, 0.25], "(5, 7): value 1"],
  ["#game=wythoff&to=9&misere=1", [0.25, 0.75], "(2, 2): cold"],
  ["#game=wythoff&to=1e6&plot=cold&x=600..629&y=980..1009", [0.34, 0.74], "(609, 986): value 0, cold"],
  ["#game=chomp&to=9", [0.55, 0.55], "(5, 4): value 0, cold"],
  ["#game=kayles&to=119&plot=fold&fold=12", [0.87, 0.55], "heap 70: value 6"],
  ["#game=kayles&to=200&plot=histogram", [0.61, 0.5], "value 5: 1 heap"],
  ["#game=nim&to=100000&plot=histogram&x=70001..70010", [0.35, 0.5], "value 70,004: 1 heap"],
  ["#game=nim&to=9&plot=histogram&misere=1", [0.75, 0.5], "the next player wins: 9 heaps"],
  // Its table starts at heap 1. The divisors of 16 are a chain, and so a Nim heap of 4.
  ["#game=divisor-game&to=19", [0.825, 0.1], "heap 16: value 4"],
  // The last rare heap of Officers, found among the heaps that share its pixel.
  ["#game=officers&to=30000", [0.684, 0.034], "heap 20,627: value 277"],
])("pointing in %s at %j reads %s", async (address, place, reading) => {
  const { page, finished, pixelAt } = await open(address);
  await finished();
  await expect
    .poll(
      async () => {
        await page.mouse.move(...(await pixelAt(...place)));
        return page.locator("#readout").textContent();
      },
      { timeout: 20_000 },
    )
    .toBe(reading);
});

test("a zoomed view goes into the link, and the link brings it back", async () => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const first = await open("#game=beta-wythoff:beta=2+sqrt(2)&to=99", { permissions });
  await first.finished();
  await first.page.mouse.move(...(await first.pixelAt(0.205, 0.195)));
  await first.page.mouse.down();
  await first.page.mouse.move(...(await first.pixelAt(0.405, 0.395)), { steps: 3 });
  await first.page.mouse.up();
  await first.shows("#canvas", "x from 20 to 40, y from 60 to 80");
  await first.press("Copy link");
  await first.shows("#share", "Copied");
  const second = await open(await first.page.evaluate("navigator.clipboard.readText()"));
  await second.shows("#canvas", await first.text("#canvas"));
  await second.press("Reset");
  await second.shows("#canvas", "x from 0 to 99, y from 0 to 99");
});

test("the downloads are the command's data, and the picture", async () => {
  const explorer = await open("#game=subtraction:1,3,4&to=1e5");
  await explorer.finished();
  for (const [label, format] of [
    ["CSV", "csv"],
    ["b-file", "bfile"],
  ]) {
    const { stdout } = await nimber(`table subtraction:1,3,4 --to 1e5 --format ${format}`);
    expect(String((await explorer.download(label)).bytes) === stdout).toBe(true);
  }
  expect(String((await explorer.download("SVG")).bytes)).toMatch(/^<svg .*subtraction:1,3,4: Grundy values/);
  const png = await explorer.download("PNG");
  expect([png.name, decode(png.bytes).width]).toEqual(["subtraction_1,3,4-to-100000-values.png", 1200]);
  await explorer.pickPlot("Cold");
  await explorer.shows("#status", /cold positions/);
  const { stdout } = await nimber("cold subtraction:1,3,4 --to 1e5 --format csv");
  expect(String((await explorer.download("CSV")).bytes) === stdout).toBe(true);
});

test.each([
  ["Game", "kayls", "game", /nearest names are kayles/],
  ["Game", "<b>bold</b>", "game", /"<b>bold<\/b>"/],
  ["Game", "./my-game.mjs", "game", /only the command opens/],
  ["Game", "subtraction:0", "game", /at least 1|positive/],
  ["Heaps up to", "ten", "to", /"ten"/],
  ["Heaps up to", "1e12", "to", /holds heaps up to 134,217,727/],
  ["Heaps up to", "1,00", "to", /^cannot read the largest heap "1,00"/],
  ["Game", "--misere", "game", /"--misere"/],
  ["Width", "0", "fold", /whole number from 1/],
  ["Position", "5 + -1", "position", /-1/],
])("%s %j gets its message beside the field", async (label, typed, id, message) => {
  const { page, shows, type, finished } = await open("#game=kayles&to=100&plot=fold");
  await finished();
  await type(label, typed);
  await shows(`#${id}[aria-invalid=true] >> xpath=ancestor::*[p][1] >> .error`, message);
  expect(await page.locator(".error:not(:empty)").count()).toBe(1);
});

test("misère play of a game that splits heaps has a table", async () => {
  const { page, text, finished } = await open("#game=kayles&to=100&misere=1");
  await finished();
  expect([await text("#misere-error"), await page.locator("#save-csv").isDisabled()]).toEqual(["", false]);
});

test("a link with damaged fields still opens", async () => {
  const { shows } = await open("#game=kayles&to=100&plot=pie&fold=-3&x=9..2&y=abc&%");
  await shows("#canvas", "Heaps 0 to 100");
});

test("it works by keyboard alone", async () => {
  const { page, shows, finished } = await open("#game=dawson&to=99");
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  const tabTo = async (selector) => {
    for (let left = 40; !(await page.evaluate(`document.activeElement.matches("${selector}")`)); left--) {
      expect(left).toBeGreaterThan(0);
      await keys("Tab");
    }
  };
  await finished();
  await tabTo("#game");
  await page.keyboard.type("kayles\n");
  await shows("#canvas", "kayles: Grundy values");
  await tabTo("[name=kind]");
  await keys("ArrowRight");
  await shows("#canvas", "folded at");
  await keys("ArrowLeft");
  await shows("#canvas", "the largest value is 8");
  await tabTo("#plot");
  await keys("+");
  await shows("#canvas", "Heaps 30 to 69");
  await keys("Shift+ArrowRight");
  await shows("#canvas", "Heaps 40 to 79");
  await keys("ArrowRight", "ArrowLeft", "ArrowLeft", "ArrowLeft");
  await shows("#readout", "heap 57: value 4");
  await keys("Enter");
  await shows("#turn", "Your move.");
  await tabTo(".option");
  await keys("Enter");
  await shows("#moves-made", /^You: 57 → 56nimber: /);
});

test("a plain static host serves it from any folder, on one thread", async () => {
  const folder = scratchFolder();
  await nimber(["explore", "--out", folder]);
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
  const host = createServer(({ url }, response) => {
    if (!url.startsWith("/games/nimber/")) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": types[extname(url)] }).end(readFileSync(join(folder, basename(url))));
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void host.close());
  const address = `http://127.0.0.1:${host.address().port}/games/nimber/index.html#game=officers&to=30000`;
  const { page, shows } = await open(address);
  await shows("#canvas", "the largest value is 284");
  expect(await page.evaluate("crossOriginIsolated")).toBe(false);
});

test.each([
  ["desktop", "light", {}],
  ["desktop", "dark", {}],
  ["phone", "light", { ...PHONE, viewport: { width: 320, height: 640 } }],
  ["phone", "dark", PHONE],
])("it fits a %s, in %s mode", async (screen, colorScheme, device) => {
  const { page, press, shows, finished, pixelAt } = await open("#game=wythoff&to=9", { ...device, colorScheme });
  await finished();
  await press("I move first");
  await press("Hints");
  await shows("#advice", "wins");
  const place = await pixelAt(0.35, 0.45);
  await (screen === "phone" ? page.touchscreen.tap(...place) : page.mouse.move(...place));
  await shows("#readout", "(3, 5)");
  const rightEdges = `[...document.querySelectorAll("body *:not(svg *)")].map((one) => one.getBoundingClientRect().right)`;
  expect(Math.max(...(await page.evaluate(rightEdges)))).toBeLessThanOrEqual(page.viewportSize().width);
  expect(
    await page.locator("button").evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth).length),
  ).toBe(0);
  const papers = `[getComputedStyle(picture).backgroundColor, getComputedStyle(canvas.querySelector("rect")).fill]`;
  const [light, dark] = ["rgb(255, 255, 255)", "rgb(23, 27, 34)"];
  const [paper, other] = colorScheme === "light" ? [light, dark] : [dark, light];
  expect(await page.evaluate(papers)).toEqual([paper, paper]);
  mkdirSync("build/screenshots", { recursive: true });
  await page.screenshot({ path: `build/screenshots/${screen}-${colorScheme}.png`, fullPage: true });
  await press("Dark");
  await expect.poll(() => page.evaluate(papers)).toEqual([other, other]);
});
