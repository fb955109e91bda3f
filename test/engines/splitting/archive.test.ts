import { expect, test } from "vitest";
import { spillToMemory } from "../../../src/engines/splitting/archive.js";
import { firstDifference } from "../../support/streams.js";

test("memory stands in for a disk, up to its limit", () => {
  const file = spillToMemory(3e6);
  const bytes = Uint8Array.from({ length: 2.5e6 }, (_, index) => index % 251);
  file.write(bytes, 7);
  const back = new Uint8Array(1.2e6);
  file.read(back, 1e6 + 7);
  expect(firstDifference(back, bytes.subarray(1e6, 2.2e6))).toBeNull();
  expect(() => file.write(bytes, 1e6)).toThrow("older values");
});
