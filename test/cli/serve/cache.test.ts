import { expect, test } from "vitest";
import { toJson } from "../../../src/cli/output.js";
import { ServerCache } from "../../../src/cli/serve/cache.js";
import { value } from "../../../src/index.js";
import { CACHE } from "../../../src/solve/cache.js";
import { startServer } from "./client.js";

test.each([
  ["kayles", "10^100", "10^100+1"],
  ["officers", 20_000, 19_999],
  ["x,y -> x-t,y | x,y-t | x-1,y-2", [200, 200], [150, 199]],
  ["0.3F", "10^30", "10^30+1"],
  ["n -> n-t if 2t<=n", "10^30", "10^30+1"],
])("a second position of %s opens no kernel", async (game, first, second) => {
  const cached = { [CACHE]: new ServerCache(2 ** 26) };
  await value(game, first, cached);
  // No kernel could work in this.
  const starved = { memory: 1 };
  const expected = await value(game, second);
  expect(await value(game, second, { ...cached, ...starved })).toEqual(expected);
  expect(await value(game, second, starved).then(toJson, String)).not.toBe(toJson(expected));
});

test("the cache stays within its bytes", async () => {
  const { result } = startServer(["--cache", "1MB"]);
  const sizes = [];
  for (let move = 30_000; move < 30_040; move++) {
    await result("value", { game: `subtraction:1,${move}`, position: 40_000 });
    sizes.push((await result("status")).cache.bytes);
  }
  expect(Math.max(...sizes)).toBeLessThanOrEqual(2 ** 20);
  expect(sizes[0] * sizes.length).toBeGreaterThan(2 * 2 ** 20);
});

test("it stays within its entries too", async () => {
  const { result } = startServer();
  await Promise.all(Array.from({ length: 5000 }, (_, n) => result("value", { game: "nim", position: n })));
  expect((await result("status")).cache).toMatchObject({ solvers: 1, answers: 4096 });
});

test("a game's list of moves counts toward the bytes", () => {
  const cache = new ServerCache(2 ** 26);
  cache.game("subtraction:1..500000,600000");
  expect(cache.use.bytes).toBeGreaterThan(8 * 500_000);
});
