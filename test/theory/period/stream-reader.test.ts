import { expect, test } from "vitest";
import { StreamReader } from "../../../src/theory/period/stream-reader.js";

test("a reader can be saved after its stream has grown its memory and been cancelled", async () => {
  const memory = new WebAssembly.Memory({ initial: 1 });
  const stream = {
    position: 0,
    async next() {
      if (this.position > 0) {
        memory.grow(1);
        throw new Error("cancelled");
      }
      this.position = 8;
      return new Uint8Array(memory.buffer, 0, 8);
    },
    close() {},
  };
  const reader = new StreamReader(stream, 0);
  await reader.refill();
  reader.take(8);
  await expect(reader.refill()).rejects.toThrow("cancelled");
  expect(reader.save()).toEqual({ position: 8, unread: new Uint8Array(0) });
});
