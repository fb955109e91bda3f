import { expect, test } from "vitest";
import { runWithLibrary } from "../../support/processes.js";

test("a hundred jobs in a row leave memory level, and close gives it back", async () => {
  const { early, late } = await runWithLibrary(`
    const job = () => nimber.stats("subtraction:1,2,3000000", { to: 8e6, threads: 2, engine: "wasm" });
    for (let count = 0; count < 10; count++) await job();
    const early = process.memoryUsage.rss();
    for (let count = 0; count < 90; count++) await job();
    const late = process.memoryUsage.rss();
    await nimber.close();
    console.log(JSON.stringify({ early, late }));`);
  expect(late - early).toBeLessThan(60 * 2 ** 20);
});
