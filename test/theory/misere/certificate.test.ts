import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkQuotient, quotient } from "../../../src/index.js";
import { scratchFolder } from "../../support/command.js";

// What version 1 wrote must open in every later release. Never regenerate these.
const FIXTURES = "test/fixtures/quotient-1";
const saved = JSON.parse(readFileSync(`${FIXTURES}/0.123.json`, "utf8"));
const withAction = (index, action) => ({
  generators: saved.generators.with(index, { ...saved.generators[index], action }),
});

test("a certificate of version 1 holds, also with only the fields that it needs", async () => {
  const proved = { valid: true, solved: true, order: 20, pSize: 5, period: 5, preperiod: 5, lastHeap: 22 };
  expect(await checkQuotient("0.123", saved)).toEqual({ game: "0.123", ...proved });
  const { format, version, solved, order, generators, pPortion, phi } = saved;
  expect(await checkQuotient("0.123", { format, version, solved, order, generators, pPortion, phi })).toMatchObject(
    proved,
  );
});

test("a checkpoint of version 1 goes on from the candidate that it holds", async () => {
  const checkpoint = join(scratchFolder(), "run.ck");
  copyFileSync(`${FIXTURES}/dawson-kayles.ck`, checkpoint);
  const attempts = [];
  const found = await quotient("0.07", { to: 25, checkpoint, onAttempt: (attempt) => attempts.push(attempt) });
  expect(found).toMatchObject({ order: 144, pSize: 23 });
  expect(attempts[0].heap).toBe(25);
  expect(attempts[0].order).toBeGreaterThan(100);
});

test("no change to one number of its tables passes", async () => {
  const next = (element) => (element + 1) % saved.order;
  const changes = [
    ...saved.phi.map((element, heap) => ({ phi: saved.phi.with(heap, next(element)) })),
    ...saved.pPortion.map((element, at) => ({ pPortion: saved.pPortion.with(at, next(element)) })),
    ...saved.generators.flatMap(({ action }, index) =>
      action.map((to, at) => withAction(index, action.with(at, next(to)))),
    ),
  ];
  const { format, version, order, generators, pPortion, phi } = saved;
  for (const change of changes) {
    const { valid } = await checkQuotient("0.123", { format, version, order, generators, pPortion, phi, ...change });
    expect(valid, JSON.stringify(change)).toBe(false);
  }
});

test.each([
  [{ pPortion: [0] }, /empty position/],
  [{ pPortion: saved.pPortion.slice(0, -1) }, /calls 9\+3 N, and that position is P/],
  [{ phi: saved.phi.slice(0, -1) }, /prove no period/],
  [{ period: 10 }, /"period" should be 5/],
  [{ pSize: 4 }, /"pSize" should be 5/],
  [{ growth: [] }, /"growth" does not follow/],
  [{ relations: saved.relations.slice(1) }, /"relations" does not follow/],
  [{ generators: saved.generators.slice(0, -1) }, /do not reach/],
  [{ generators: saved.generators.toReversed() }, /not numbered/],
])("the change %j is found", async (change, reason) => {
  expect(await checkQuotient("0.123", { ...saved, ...change })).toMatchObject({
    valid: false,
    reason: expect.stringMatching(reason),
  });
});

test("a certificate fails for another game, and for one that agrees on its heaps but has no such period", async () => {
  expect(await checkQuotient("0.124", saved)).toMatchObject({ valid: false });
  const later = `0.123${"0".repeat(30)}3`;
  expect(await checkQuotient(later, saved)).toMatchObject({ valid: false, reason: expect.stringMatching(/no period/) });
  expect(await checkQuotient(later, await quotient("0.123", { to: 21 }))).toMatchObject({ valid: true, solved: false });
});

test.each([
  [null, /no saved quotient/],
  [{ ...saved, version: 2 }, /version 2/],
  [{ ...saved, order: 1e12 }, /each of its 1000000000000 elements/],
  [{ ...saved, phi: [0, 20] }, /"phi"/],
  [{ ...saved, pPortion: "a" }, /"pPortion"/],
  [{ ...saved, generators: [null] }, /"action"/],
])("what is no certificate is refused: %#", async (given, cause) => {
  await expect(checkQuotient("0.123", given)).rejects.toMatchObject({
    code: "BAD_FILE",
    message: expect.stringMatching(cause),
  });
});
