import fc from "fast-check";
import { expect, test } from "vitest";
import { i32, v128 } from "../../../src/runtime/codegen/instructions.js";
import { FunctionWriter, writeModule } from "../../../src/runtime/codegen/module-writer.js";

function instantiate(functions, shared = false) {
  const memory = new WebAssembly.Memory({ initial: 1, maximum: 1, shared });
  const module = new WebAssembly.Module(writeModule(functions, shared));
  return { ...new WebAssembly.Instance(module, { env: { memory } }).exports, memory };
}

function returning(value) {
  const writer = new FunctionWriter([], ["i32"]);
  writer.emit(i32.const(value));
  return writer;
}

test("a constant of any size keeps its value", () => {
  const examples = [63, 64, -64, -65, 8191, 8192, 2 ** 31 - 1, -(2 ** 31)].map((value) => [value]);
  const property = fc.property(fc.integer(), (value) => instantiate({ get: returning(value) }).get() === value);
  fc.assert(property, { examples });
});

test("a module exports each of its functions, past the 127 that one byte counts", () => {
  const indexes = Array.from({ length: 200 }, (_, index) => index);
  const exports = instantiate(Object.fromEntries(indexes.map((index) => [`f${index}`, returning(index)])));
  expect(indexes.map((index) => exports[`f${index}`]())).toEqual(indexes);
});

test("parameters, variables and results may be of any number and type", () => {
  const reverse = new FunctionWriter(["i32", "i64", "f64", "f64"], ["f64", "f64", "i64", "i32"]);
  const copies = ["i32", "i64", "f64", "f64"].map((type, at) => reverse.local(type, reverse.parameters[at]));
  reverse.emit(copies.toReversed());
  const exports = instantiate({ reverse, nothing: new FunctionWriter([], []) });
  expect(exports.reverse(1, 2n ** 40n, 0.5, 0.25)).toEqual([0.25, 0.5, 2n ** 40n, 1]);
  expect(exports.nothing()).toBeUndefined();
});

test("a branch leaves a block or repeats a loop, at any depth", () => {
  // The sum of 1..n, by a loop that tests first.
  const sum = new FunctionWriter(["i32"], ["i32"]);
  const [n] = sum.parameters;
  const total = sum.local("i32", i32.const(0));
  sum.block((done) =>
    sum.loop((again) => {
      sum.branchIf(done, i32.ltU(n, i32.const(1)));
      sum.assign(total, i32.add(total, n));
      sum.assign(n, i32.add(n, i32.const(-1)));
      sum.block(() => sum.branchIf(again, i32.const(1)));
    }),
  );
  sum.emit(total);
  expect([0, 1, 100].map((last) => instantiate({ sum }).sum(last))).toEqual([0, 1, 5050]);
});

test("a branch to a block that has ended is refused", () => {
  const writer = new FunctionWriter([], []);
  const labels = [];
  writer.block((end) => labels.push(end));
  expect(() => writer.block(() => writer.branchIf(labels[0], i32.const(1)))).toThrow(/inside the block/);
});

test.each([false, true])("a function works on the imported memory: shared %s", (shared) => {
  const copy = new FunctionWriter(["i32"], []);
  const [address] = copy.parameters;
  copy.emit(v128.store(address, 1000, copy.local("v128", v128.load(address, 200))));
  const exports = instantiate({ copy }, shared);
  const bytes = new Uint8Array(exports.memory.buffer).fill(7, 0, 500);
  exports.copy(3);
  expect([bytes.indexOf(7, 500), bytes.lastIndexOf(7)]).toEqual([1003, 1018]);
});
