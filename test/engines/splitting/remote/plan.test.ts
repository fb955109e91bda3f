import { expect, test } from "vitest";
import { Strikes, sizesFor } from "../../../../src/engines/splitting/remote/plan.js";

test.each([0, 1, 2, 32, 500])(
  "with %d threads some batch waits, and the lag is a small part of the table",
  (threads) => {
    const { batches, batchHeaps } = sizesFor(threads, 2 ** 21, 32);
    expect(batches).toBeGreaterThan(threads);
    expect(batchHeaps % 32).toBe(0);
    expect(batches * batchHeaps).toBeLessThanOrEqual(2 ** 17);
  },
);

test("reports follow the strikes, and more threads spare the coordinator more searches", () => {
  const strikes = new Strikes();
  strikes.add(Uint32Array.of(900_000, 90_000, 10_000));
  expect(strikes.allowances(2)).toEqual([1024, 103, 10, 0]);
  expect(strikes.allowances(32)).toEqual([1024, 1024, 166, 2]);
  strikes.add(Uint32Array.of(0, 0, 0, 0, 10_000));
  expect(strikes.allowances(2)).toHaveLength(6);
});
