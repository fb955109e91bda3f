import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { close, stats } from "../../../src/index.js";

const { Memory } = WebAssembly;
beforeEach(close);
afterEach(() => vi.restoreAllMocks());

/** Makes WASM refuse some memories, as a phone's browser does. Gives the list of those that it has granted. */
function refuse(isRefused) {
  const granted = [];
  vi.spyOn(WebAssembly, "Memory").mockImplementation(function construct(request) {
    if (isRefused(request)) throw new RangeError("Out of memory");
    granted.push({ shared: request.shared, gigabytes: request.maximum / 2 ** 14 });
    return new Memory(request);
  });
  return granted;
}

test.each([
  ["a large shared memory", ({ shared, maximum }) => shared && maximum > 2 ** 14, { shared: true, gigabytes: 1 }],
  ["every shared memory", ({ shared }) => shared, { shared: false, gigabytes: 4 }],
  ["every large memory", ({ maximum }) => maximum > 2 ** 12, { shared: false, gigabytes: 0.25 }],
])("a job on two threads is right where %s is refused", async (_, isRefused, instead) => {
  const granted = refuse(isRefused);
  expect((await stats("officers", { to: 30_000, threads: 2 })).rareCount).toBe(1584);
  expect(granted).toContainEqual(instead);
});

test("where all are refused, the message names the way out", async () => {
  refuse(() => true);
  const refusal = { code: "LIMIT", message: expect.stringMatching(/--disable-wasm-trap-handler/) };
  await expect(stats("officers", { to: 30_000, threads: 2 })).rejects.toMatchObject(refusal);
});
