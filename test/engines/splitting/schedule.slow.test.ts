import { test } from "vitest";
import { expectSame } from "./support.js";

test.each([
  ["grundy", 250_000],
  ["0.06", 35_000],
  ["0.564", 100_000],
  ["0.376", 700_000],
])("%s has the same values on several threads", (name, to) => expectSame(name, to, { threads: 3 }));
