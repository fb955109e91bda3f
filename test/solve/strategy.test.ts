import { expect, test } from "vitest";
import { NimberError } from "../../src/errors.js";
import { firstAnswer } from "../../src/solve/strategy.js";

const answers = (answer, tier = "usual") => ({ tier, open: async () => answer });
const fails = (code, message, tier = "usual") => ({ tier, open: () => Promise.reject(new NimberError(code, message)) });

test("a strategy with nothing to say gives way to the next", async () => {
  expect(await firstAnswer([answers(undefined), answers("second"), answers("third")])).toBe("second");
});

test("after a refusal, the slower usual strategies are passed over", async () => {
  expect(await firstAnswer([fails("LIMIT", "too large"), answers("slow"), answers("period", "fallback")])).toBe(
    "period",
  );
});

test("when nothing answers, the first refusal is the one reported", async () => {
  const plan = [fails("LIMIT", "first"), fails("LIMIT", "second", "fallback"), answers(undefined, "last resort")];
  await expect(firstAnswer(plan)).rejects.toThrow("first");
});

test("any other failure ends the plan", async () => {
  await expect(firstAnswer([fails("BAD_RULES", "a cycle"), answers("guess", "last resort")])).rejects.toThrow(
    "a cycle",
  );
});
