import { expect, test } from "vitest";
import { PHONE, useExplorer } from "./explorer-page.js";

const open = useExplorer();

const NARROW = { ...PHONE, viewport: { width: 320, height: 640 } };
const TERMINAL = "x,y -> x-t,y | x,y-t | x-t,y-t; terminal x+y<=2";

async function start(game, position, { misere = false, first = "I move first" } = {}) {
  const explorer = await open(`#game=${encodeURIComponent(game)}${misere ? "&misere=1" : ""}`, NARROW);
  const { page } = explorer;
  await explorer.shows("#position-help", "Whoever cannot move");
  await explorer.field("Position").fill(position);
  await explorer.press(first);
  return {
    ...explorer,
    all: (selector) => page.locator(selector).allTextContents(),
    async move(text) {
      await page.locator(".component input").first().fill(text);
      await page.keyboard.press("Enter");
    },
    async fitsThePhone(name) {
      expect(await page.locator("#play").evaluate((panel) => panel.scrollWidth - panel.clientWidth)).toBe(0);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(NARROW.viewport.width);
      await page.locator("#play").screenshot({ path: `build/screenshots/large-${name}.png` });
    },
  };
}

const KAYLES_WINS = ["★ 1 + 25", "★ 5 + 21", "★ 7 + 19", "★ 9 + 17", "★ 13 + 13"];

test.each([
  ["misere-kayles", "kayles", true, "10^100 + 1000 + 27", "5 moves win", KAYLES_WINS],
  ["kayles", "kayles", false, "10^100 + 1000 + 27", "5 moves win", KAYLES_WINS],
  ["hexadecimal", "0.3F", false, "10^20", "value 49999999999999999999.", ["★ 5*10^19-1 + 5*10^19-1"]],
  ["wythoff", "wythoff", false, "10^100,10^100+5", "1 move wins", ["★ 8,13"]],
  ["rule", TERMINAL, false, "10^100,10^100+5", "3 moves win", ["★ 5,10"]],
])(
  "%s at a vast heap has hints, and nimber punishes a move that is not among them",
  async (name, game, misere, position, advice, wins) => {
    const { page, press, shows, all, fitsThePhone } = await start(game, position, { misere });
    await press("Hints");
    await shows("#advice", advice);
    expect(await all(".winning")).toEqual(expect.arrayContaining(wins));
    await fitsThePhone(name);
    await press("Hints");
    await page.locator(".option").first().click();
    await shows("#turn", /^nimber: .*Your move\.$/);
    await press("Hints");
    await shows("#advice", "It is cold");
  },
);

test("a typed move at 10^100 is checked to the last digit", async () => {
  const { shows, move, all, press } = await start("kayles", "10^100 + 1000 + 27", { misere: true });
  await move("5*10^99 + 5*10^99-3");
  await shows(".component .error >> nth=0", "no move from 10^100 leaves");
  await move(`${5n * 10n ** 99n} + 5*10^99-2`);
  await shows("#moves-made", /^You: 10\^100 → 5\*10\^99-2 \+ 5\*10\^99nimber: /);
  await press("Undo");
  expect(await all(".component h3")).toEqual(["10^100", "1000", "27"]);
});

test("heaps with no short spelling wrap, wherever they are shown", async () => {
  const { shows, move, fitsThePhone } = await start("wythoff", "3^200,3^200+5");
  await move("3^200,3^201");
  await shows(".component .error", `no move from ${3n ** 200n},${3n ** 200n + 5n} leaves`);
  await fitsThePhone("error");
  await move("3^199,3^199+5");
  await shows("#turn", new RegExp(`^nimber: ${3n ** 199n},${3n ** 199n + 5n} → .*Your move`));
  await fitsThePhone("log");
});

test("with no rule to play by there is a verdict, until a match begins", async () => {
  const { page, shows, all, type, text, fitsThePhone } = await start("nim", "3^200,5");
  await shows("#verdict", /^The player to move wins\. 1 move wins:.*No match can be played from here: /);
  expect(await all("#verdict li")).toEqual([`${3n ** 200n},5 → 5,5`]);
  await fitsThePhone("verdict");
  await type("Position", "3,5");
  await shows("#turn", "Your move.");
  expect(await text("#verdict")).toBe("");
  await type("Position", "10^30,10^30");
  await shows("#verdict", /^It is cold/);
  expect(await page.locator("#match").isVisible()).toBe(false);
});

test("misère coin turning says that numbered heads do not cancel, and takes coins", async () => {
  const { shows, all, field, text } = await start("turning-turtles", "HH", { misere: true });
  await shows("#position-help", "do not cancel");
  // Only a lone head at the first place is a misère loss here.
  await expect.poll(() => all("#verdict li")).toEqual(["HH → HT"]);
  await field("Misère: the last to move loses").uncheck();
  await shows("#position-help", /Whoever cannot move loses\.$/);
  expect(await text("#verdict")).toBe("");
});
