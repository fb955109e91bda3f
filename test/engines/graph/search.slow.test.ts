import { expect, test } from "vitest";
import { RulesSolver } from "../../../src/reference/rules.js";
import { Job } from "../../../src/runtime/job.js";
import { searching } from "./support.js";

const job = new Job();

test("a chain a million moves deep needs no recursion", async () => {
  const chain = { name: "chain", moves: ([n]) => (n > 0 ? [[n - 1]] : []) };
  expect(await searching(chain, (search) => search.value([1_000_001]))).toBe(1);
  expect(await new RulesSolver(chain, job).value([50_001])).toBe(1);
});

test("a deep search of wide positions fits where all their options would not", async () => {
  const heap = {
    name: "heap",
    *moves([n]) {
      while (n > 0) yield [--n];
    },
  };
  expect(await searching(heap, (search) => search.value([2500]), { memory: 2 ** 23 })).toBe(2500);
});
