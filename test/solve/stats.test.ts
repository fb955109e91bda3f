import { expect, test } from "vitest";
import { blocks, stats } from "../../src/index.js";

test.each([
  ["nim:heaps=64", 1],
  ["delete-nim", 1e9],
])("stats of %s to %d could never end, and is refused; a stream of it still starts", async (game, to) => {
  await expect(stats(game, { to })).rejects.toMatchObject({ code: "LIMIT", message: expect.stringContaining("2^53") });
  const stream = blocks(game, { to });
  expect((await stream.next()).value.values.length).toBeGreaterThan(0);
  await stream.return();
});
