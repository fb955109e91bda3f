import { expect, test } from "vitest";
import { period, table } from "../../../src/index.js";

test("of the two-digit codes with a digit above 7, the 71 that show a saltus have it proved", async () => {
  const digits = [..."0123456789ABCDEF"];
  const codes = digits.flatMap((a) => digits.map((b) => `0.${a}${b}`)).filter((code) => /[89A-F]/.test(code));
  let proofs = 0;
  for (const code of codes) {
    const found = await period(code, { to: 420 });
    expect(found.apparent?.saltus ?? 0, code).toBe(0);
    if (!found.saltus) continue;
    proofs++;
    const { values } = await table(code, { to: 700, engine: "wasm" });
    const steps = [...values.subarray(found.preperiod + found.period)].map(
      (term, n) => term - values[found.preperiod + n],
    );
    expect([...new Set(steps)], code).toEqual([found.saltus]);
  }
  expect(proofs).toBe(71);
}, 300_000);
