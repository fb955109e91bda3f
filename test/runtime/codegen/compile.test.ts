import { expect, test, vi } from "vitest";
import binary from "../../../src/generated/subtraction.js";
import { compileFunctions, MAX_CACHED_MODULES } from "../../../src/runtime/codegen/compile.js";
import { i32, v128 } from "../../../src/runtime/codegen/instructions.js";
import { FunctionWriter } from "../../../src/runtime/codegen/module-writer.js";
import { Workspace } from "../../../src/runtime/wasm/workspace.js";

/** Modules that differ only at the end of a long body. */
function compile(value, isShared = false) {
  const get = new FunctionWriter([], ["i32"]);
  for (let count = 0; count < 2000; count++) get.local("i32", i32.const(0));
  get.emit(i32.const(value));
  return compileFunctions({ get }, isShared);
}

test("the same code is compiled once, and other code anew", async () => {
  const module = await compile(1);
  expect(await compile(1)).toBe(module);
  expect(await compile(2)).not.toBe(module);
  expect(await compile(1, true)).not.toBe(module);
});

test("the cache forgets the module that has gone unused for longest", async () => {
  const [used, unused] = [await compile(-1), await compile(-2)];
  for (let value = 100; value < 100 + MAX_CACHED_MODULES - 1; value++) {
    await compile(value);
    expect(await compile(-1)).toBe(used);
  }
  expect(await compile(-2)).not.toBe(unused);
});

test("a crew's helpers run a generated module, each with its own thread index", async () => {
  // Writes 16 ones at context + 16 * threadIndex, and says that there is no more work.
  const sign = new FunctionWriter(["i32", "i32"], ["i32"]);
  const [context, offset] = sign.parameters;
  for (let doubling = 0; doubling < 4; doubling++) sign.assign(offset, i32.add(offset, offset));
  sign.emit(
    v128.store(
      i32.add(context, offset),
      0,
      v128.const(() => 1),
    ),
  );
  sign.emit(i32.const(0));

  const workspace = await Workspace.open(binary, 3);
  try {
    const module = await compileFunctions({ sign }, workspace.isShared);
    const address = workspace.allocate(48);
    const signed = () => [0, 1, 2].map((thread) => workspace.view(Uint8Array, address + 16 * thread, 1)[0]);
    workspace.crew("sign", address, 2, module).startHelpers();
    await vi.waitFor(() => expect(signed()).toEqual([0, 1, 1]), { timeout: 60_000 });
    workspace.instantiate(module).sign(address, 0);
    expect(signed()).toEqual([1, 1, 1]);
  } finally {
    workspace.release();
  }
});
