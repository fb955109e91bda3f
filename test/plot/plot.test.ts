import { expect, test } from "vitest";
import { plot } from "../../src/plot/index.js";

test("a heat map that could never be finished is refused", () =>
  expect(plot("delete-nim", { to: 1e9 })).rejects.toMatchObject({
    code: "LIMIT",
    message: expect.stringContaining("2^53"),
  }));
