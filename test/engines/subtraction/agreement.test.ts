import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { openSubtraction } from "../../../src/engines/subtraction/index.js";
import { Job } from "../../../src/runtime/job.js";
import { drainAndClose } from "../../support/streams.js";
import {
  allBut,
  ascending,
  coldList,
  conventions,
  endless,
  expectAgreement,
  finite,
  membersWhere,
  rangesOf,
  setOf,
  shapeOf,
} from "./support.js";

function agreesOn(shapes, most, numRuns) {
  const run = fc.record({
    to: fc.integer({ min: most / 2, max: most }),
    pause: fc.nat(most / 2),
    outcomes: conventions,
    memory: fc.constantFrom(undefined, Math.max(2 ** 18, 2 * most)),
  });
  return fc.assert(fc.asyncProperty(shapes, run, expectAgreement), { numRuns });
}

describe("agrees with the reference, across a save", () => {
  test("few moves", () => agreesOn(setOf(200, 12).map(finite), 20_000, 40));
  test("many moves", () => agreesOn(setOf(3000, 1500).map(finite), 12_000, 20));
  test("ranges", () => agreesOn(rangesOf(1500, 500).map(finite), 12_000, 12));
  test("infinite sets", () => agreesOn(setOf(12_000, 600).map(endless), 12_000, 30));
  test("all-but sets", () => agreesOn(fc.oneof(setOf(40, 12), rangesOf(200, 100)).map(allBut), 3000, 30));
  test("an all-but window that slides", () =>
    expectAgreement(allBut([2, 3, 7, 30]), { to: 6000, pause: 777, memory: 2 ** 13 }));
  test("moves that become legal late", () =>
    agreesOn(
      setOf(600_000, 5).map((moves) => finite(ascending([3, ...moves]))),
      900_000,
      4,
    ));

  test.each([
    ["the move bitset covers every tile", (n) => n % 10 === 1 || n === 4],
    ["the move bitset falls back on gathering", (n) => n % 37 === 1 || n % 37 === 5],
  ])("a dense set where %s", async (_, holds) => {
    const shape = endless(membersWhere(holds, 30_000));
    for (const outcomes of [undefined, "normal"]) await expectAgreement(shape, { to: 30_000, pause: 9000, outcomes });
  });
});

test("the primes can be listed in stretches", () => {
  const primes = membersWhere((n) => n > 1 && membersWhere((divisor) => n % divisor === 0, n).length === 2, 400);
  const property = fc.property(fc.nat(400), fc.nat(400), (limit, after) => {
    const wanted = primes.filter((prime) => prime > after && prime <= limit);
    expect([...shapeOf("subtraction:primes").movesUpTo(limit, after)]).toEqual(wanted);
  });
  fc.assert(property, { numRuns: 500 });
});

test("taking up to k gives the heap modulo k + 1", async () => {
  const values = await drainAndClose(openSubtraction(shapeOf("subtraction:1..70000"), { to: 300_000, job: new Job() }));
  expect(values).toHaveLength(300_001);
  expect(values.findIndex((value, heap) => value !== heap % 70_001)).toBe(-1);
});

test("lists the cold heaps of subtract-a-square (OEIS A030193)", async () => {
  const cold = await coldList(shapeOf("subtraction:squares"), { to: 44, job: new Job() });
  expect(cold).toEqual([0, 2, 5, 7, 10, 12, 15, 17, 20, 22, 34, 39, 44]);
});
