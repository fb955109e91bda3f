import { test } from "vitest";
import { expectAgreement, shapeOf } from "./support.js";

test.each(["squares", "cubes", "triangular", "primes", "fibonacci", "factorials"])(
  "%s agrees with the reference, across a save",
  async (set) => {
    const to = { primes: 40_000, fibonacci: 700_000, factorials: 700_000 }[set] ?? 100_000;
    for (const outcomes of [undefined, "misere"]) {
      await expectAgreement(shapeOf(`subtraction:${set}`), { to, pause: 35_001, outcomes });
    }
  },
);
