import { expect, test } from "vitest";
import { table, value } from "../../src/index.js";

test("a thousand calls at once are cancelled independently", async () => {
  const { values } = await table("subtraction:squares", { to: 3000 });
  const controllers = Array.from({ length: 1000 }, () => new AbortController());
  const calls = controllers.map(({ signal }, index) =>
    value("subtraction:squares", 2000 + index, { signal }).then(
      (result) => Number(result.value),
      (error) => error.code,
    ),
  );
  for (const [index, controller] of controllers.entries()) if (index % 3 === 0) controller.abort();
  expect(await Promise.all(calls)).toEqual(
    controllers.map((_, index) => (index % 3 === 0 ? "ABORTED" : values[2000 + index])),
  );
});
