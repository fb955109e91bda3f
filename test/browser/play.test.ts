import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { PHONE, useExplorer } from "./explorer-page.js";

const open = useExplorer();

/** Plays the first move that `selector` finds, until the match ends, and gives the last words. */
async function playOut({ page, text }, selector) {
  for (let made = 0; ; ) {
    await expect.poll(() => text("#turn")).toMatch(/Your move|No move is left/);
    if ((await text("#turn")).includes("No move is left")) return text("#turn");
    made = await page.locator("#moves-made li").count();
    await page.locator(selector).first().click();
    await expect.poll(() => page.locator("#moves-made li").count()).toBeGreaterThan(made);
  }
}

test.each([
  ["#game=kayles&position=14 + 5"],
  ["#game=wythoff&position=(5, 9) + (1, 2)"],
  ["#game=nim&misere=1&position=1,3,4"],
  ["#game=chomp&position=4,4,4"],
])("following the hints wins %s", async (address) => {
  const explorer = await open(address);
  await explorer.finished();
  await explorer.press("I move first");
  await explorer.press("Hints");
  expect(await playOut(explorer, ".winning")).toMatch(/you win!$/);
});

test.each([
  ["#game=wythoff&position=8,13", "I move first"],
  ["#game=kayles&position=12", "nimber moves first"],
  ["#game=nim&misere=1&position=1,4,5", "I move first"],
])("the perfect player never lets go of %s", async (address, start) => {
  const explorer = await open(address);
  await explorer.finished();
  await explorer.press(start);
  expect(await playOut(explorer, ".option")).toMatch(/nimber wins\.$/);
});

test("hints mark every winning move, and undo takes back a pair of moves", async () => {
  const { page, press, shows, finished } = await open("#game=wythoff&position=5,9");
  await finished();
  await press("I move first");
  await press("Hints");
  await shows("#advice", "1 move wins");
  expect(await page.locator(".winning").allTextContents()).toEqual(["★ 5,3"]);
  await press("From 5,9, leave 5,3, which wins");
  await shows("#moves-made", /nimber: 5,3/);
  // The second click comes before the page has answered the first.
  await page.locator("#undo").evaluate((undo) => [undo.click(), undo.click()]);
  await shows(".component h3", "5,9");
  expect(await page.locator("#moves-made li").count()).toBe(0);
});

test("where the moves are too many to list, one can be typed, and an illegal one is refused", async () => {
  const { field, press, shows, finished } = await open("#game=kayles&position=1000");
  await finished();
  await press("I move first");
  const input = field("Another move from 1000: what it leaves");
  await input.fill("400 + 500");
  await press("Move");
  await shows(".component .error", 'no move from 1000 leaves "400 + 500"');
  await input.fill("599 + 400");
  await press("Move");
  await shows("#moves-made", /^You: 1000 → 400 \+ 599nimber: /);
});

async function begin(address, settings = {}) {
  const explorer = await open(address, settings);
  await explorer.shows("#position-help", "Whoever cannot move");
  await explorer.press("I move first");
  await explorer.shows("#turn", /^Your move\.$/);
  return {
    ...explorer,
    log: () => explorer.page.locator("#moves-made li").allTextContents(),
    headings: () => explorer.page.locator(".component h3").allTextContents(),
    async move(text) {
      await explorer.page.locator(".component input").first().fill(text);
      await explorer.page.keyboard.press("Enter");
    },
    shoot: (name) => explorer.page.locator("#play").screenshot({ path: `build/screenshots/play-${name}.png` }),
  };
}

test.each([
  ["delete-nim", "100,120", "29,70", "30,70"],
  ["chomp", "30,30", "30", "0,30"],
  ["fibonacci-nim", "100", "40", "0"],
  ["wythoff", "2000000,2000005", "8,13", "8,14"],
])("in %s from %s, %s can be typed and %s cannot", async (game, position, legal, illegal) => {
  const { move, shows, log } = await begin(`#game=${game}&position=${position}`);
  await move(illegal);
  await shows(".component .error", `no move from ${position} leaves "${illegal}"`);
  await move(legal);
  await shows("#moves-made", "nimber: ");
  expect((await log())[0]).toBe(`You: ${position} → ${legal}`);
});

test.each(["tap", "click"])("a double %s plays one move", async (gesture) => {
  const { page, shows, log } = await begin("#game=kayles&position=40", gesture === "tap" ? PHONE : {});
  // The first turn starts the worker; the later ones are answered at once.
  await page.locator(".option").first().click();
  await shows("#turn", /nimber: .*Your move/);
  await page.locator(".option").first().scrollIntoViewIfNeeded();
  const { x, y } = await page.locator(".option").first().boundingBox();
  const once = () => (gesture === "tap" ? page.touchscreen.tap(x + 9, y + 9) : page.mouse.click(x + 9, y + 9));
  // The page's clock stands still between the two, so the answer has time to arrive however busy the machine is.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await once();
  await page.clock.runFor(200);
  await setTimeout(2000);
  await once();
  await page.clock.resume();
  await shows("#turn", /nimber: .*Your move/);
  // A double click may be slower than the answer.
  await page.locator(".option").first().dispatchEvent("click", { detail: 2 });
  await shows("#turn", /nimber: .*Your move/);
  expect(await log()).toHaveLength(4);
});

test("a long search shows the board, says so, and can be stopped", async () => {
  const explorer = await begin("#game=officers&to=10&misere=1&position=2");
  const { page, press, shows, type, headings, log, shoot } = explorer;
  await press("Hints");
  await shows("#advice", "cold");
  await type("Position", "200");
  await expect.poll(headings).toEqual(["200"]);
  await shows("#turn", "thinking");
  expect(await explorer.text("#advice")).toBe("");
  await shoot("thinking");
  await press("Stop thinking");
  await shows("#turn", /^Your move\.$/);

  await page.locator(".option").first().click();
  await shows("#turn", "You: 200 → 199. nimber is thinking");
  await type("Position", "x");
  await shows("#position-error", /./);
  await shows("#turn", "nimber is thinking");
  await press("Stop thinking");
  await shows("#match-error", "Stopped. Your move is taken back.");
  expect([await headings(), await log()]).toEqual([["200"], []]);

  await explorer.field("Position").fill("190");
  await press("nimber moves first");
  await expect.poll(headings).toEqual(["190"]);
  await press("Stop thinking");
  await shows("#match-error", "The first move is yours.");
  await shows("#turn", /^Your move\.$/);
});

test("the winning moves come first, the quickest first, and are counted", async () => {
  const { page, press, shows, type, shoot } = await begin("#game=wythoff&position=1000000,1000005");
  await press("Hints");
  await shows("#advice", /^\d moves win/);
  const labels = await page.locator(".option").allTextContents();
  expect(labels.slice(0, 3)).toEqual(["★ 8,13", "★ 618037,1000005", "999999,1000005"]);
  await shoot("stars");
  await type("Game", "kayles");
  await shows("#rules", "pin");
  await type("Position", "1000000");
  await shows("#advice", "At least 1,000 moves win");
  await shows(".component", /Only \d+ of the winning moves here have a button/);
});

test.each(["1000000,1000005 + 3,4", "1000000,1000005 + 1,2", "5,x", "1,000"])(
  "the start %s is refused, and the match stays",
  async (start) => {
    const { type, shows, headings, text } = await begin("#game=wythoff&position=5,9");
    await type("Position", start);
    await shows("#position-error", /./);
    expect([await headings(), await text("#turn")]).toEqual([["5,9"], "Your move."]);
  },
);

test("computing again keeps the match, and other rules end it", async () => {
  const { page, type, shows, log, field } = await begin("#game=kayles&position=30");
  await page.locator(".option").first().click();
  await shows("#moves-made", "nimber: ");
  await type("Heaps up to", "777");
  await shows("#status", "778");
  expect(await log()).toHaveLength(2);
  expect(await page.locator("#board").isVisible()).toBe(true);
  await field("Misère: the last to move loses").check();
  await expect.poll(() => page.locator("#board").isVisible()).toBe(false);
});

test("a button that is pressed while a move is checked loses neither the move nor the match", async () => {
  const { page, shows, log } = await begin("#game=kayles&position=1000");
  await page.locator(".component input").fill("400 + 599");
  await page.evaluate(() => {
    document.querySelector(".component form").requestSubmit();
    for (let presses = 0; presses < 3; presses++) document.getElementById("hint").click();
  });
  await shows("#moves-made", "nimber: ");
  expect((await log())[0]).toBe("You: 1000 → 400 + 599");
});

const NARROW = { ...PHONE, viewport: { width: 320, height: 640 } };

test.each([
  ["fibonacci-nim", "20", ["20"], 20, "At most 19 may be taken"],
  ["turn-limited-nim:f=k^2", "20,3", ["20"], 20, "Turn 3. At most 9 may be taken"],
  ["weighted-half-nim", "4,7", ["4,7"], 11, "A weight of at most 7"],
  ["chomp", "30,12", ["30,12"], 42, "poisoned"],
  ["divisor-game", "12", ["12"], 0, "The divisors of 12"],
  ["poset-game:a<b,a<c,d<c", "", ["a b c d"], 0, "a<b, a<c, d<c"],
  ["subset-takeaway", "3", ["{1} {2} {1,2} {3} {1,3} {2,3}"], 0, "Take:"],
  ["officers", "0 + 1 + 0 + 0 + 1 + 7", ["7"], 7, "No move in 1 + 1."],
  [
    "nim",
    "9007199254740991,9007199254740990,900719925474",
    ["9007199254740991,9007199254740990,900719925474"],
    0,
    "Leave",
  ],
])("the board of %s at %s shows the game, in 320 px", async (game, position, names, tokens, words) => {
  const { page, headings, text, shoot } = await begin(`#game=${encodeURIComponent(game)}&position=${position}`, NARROW);
  expect(await headings()).toEqual(names);
  expect(await page.locator("#board i").count()).toBe(tokens);
  expect(await text("#board")).toContain(words);
  expect(await page.locator("#play").evaluate((panel) => panel.scrollWidth - panel.clientWidth)).toBe(0);
  await shoot(game.split(":")[0]);
});

test("late in Kayles only the live heaps are drawn, and the focus has a ring", async () => {
  const { page, shows, headings, shoot } = await begin("#game=kayles&position=1 1 1 1 1 1 2 2", NARROW);
  await page.locator(".option").first().tap();
  await shows("#turn", /nimber: .*Your move/);
  expect(await headings()).toEqual(["1", "1", "1", "1", "2", "2"]);
  const ring = await page.evaluate(() => [
    document.activeElement.id,
    getComputedStyle(document.activeElement).outlineStyle,
  ]);
  expect(ring).toEqual(["turn", "solid"]);
  await shoot("late");
});

test("Chomp's poisoned cell looks unlike the others", async () => {
  const { page } = await begin("#game=chomp&position=3,2");
  const colours = await page
    .locator("#board i")
    .evaluateAll((cells) => cells.map((cell) => getComputedStyle(cell).backgroundColor));
  expect(colours.map((colour) => colour === colours[0])).toEqual([true, false, false, false, false]);
});
