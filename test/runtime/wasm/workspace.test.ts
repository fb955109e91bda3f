import { beforeEach, expect, test } from "vitest";
import binary, { Sieve, Tiles } from "../../../src/generated/subtraction.js";
import { dropSpareMemories } from "../../../src/runtime/wasm/memories.js";
import { Workspace } from "../../../src/runtime/wasm/workspace.js";

beforeEach(dropSpareMemories);

test("a region is zeroes, also where a freed region or an earlier job has written", async () => {
  const first = await Workspace.open(binary);
  const address = first.allocate(1000);
  const bytes = first.view(Uint8Array, address, 1000).fill(9);
  first.freeFrom(address);
  expect(first.allocate(1000)).toBe(address);
  expect(bytes.indexOf(9)).toBe(-1);

  bytes.fill(9);
  first.release();
  const second = await Workspace.open(binary);
  expect(second.view(Uint8Array, second.allocate(1000), 1000).buffer).toBe(bytes.buffer);
  expect(bytes.indexOf(9)).toBe(-1);
});

test("a region past 4 GiB is refused", async () => {
  const workspace = await Workspace.open(binary);
  expect(() => workspace.allocate(2 ** 32)).toThrow(expect.objectContaining({ code: "LIMIT" }));
});

test("a struct keeps its fields when the memory grows, and the kernel reads them", async () => {
  const workspace = await Workspace.open(binary);
  const moves = workspace.allocate(16);
  const sieve = workspace.struct(Sieve, { from: 2 ** 40, moves, moveCount: 1 });
  const tiles = workspace.struct(Tiles, { isOutcome: true, to: 2 ** 32 - 1 });
  workspace.allocate(2 ** 20);
  expect([sieve.get("from"), sieve.get("cold")]).toEqual([2 ** 40, 0]);
  expect([tiles.get("isOutcome"), tiles.get("rowMethod"), tiles.get("to")]).toEqual([1, 0, 2 ** 32 - 1]);

  workspace.view(Float64Array, moves, 2).set([5, 6]);
  workspace.kernel.convertMoves(sieve.address);
  expect(workspace.view(BigUint64Array, moves, 1)[0]).toBe(5n);
  expect(workspace.view(Float64Array, moves, 2)[1]).toBe(6);
});

test("a kernel can be had on another workspace's memory, unless that is shared or no workspace's", async () => {
  const [reader, other, shared] = await Promise.all([1, 1, 2].map((threads) => Workspace.open(binary, threads)));
  const viewIn = (workspace) => workspace.view(Uint8Array, workspace.allocate(2), 2);
  const view = viewIn(other).fill(7, 0, 1);
  reader.kernelOnMemoryOf(view).copyBytes(view.byteOffset + 1, view.byteOffset, 1);
  expect([...view]).toEqual([7, 7]);
  expect(reader.kernelOnMemoryOf(viewIn(shared))).toBeUndefined();
  expect(reader.kernelOnMemoryOf(new Uint8Array(2))).toBeUndefined();
});
