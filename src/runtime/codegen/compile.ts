// Compiles generated modules, and keeps the latest: a module that is used again runs optimised from its first call.
// The key is the binary itself, so that no generator can be given another game's code by leaving something out of a
// key.
import { platform } from "#platform";
import type { CompiledModule } from "../wasm/kernel.js";
import { type FunctionWriter, writeModule } from "./module-writer.js";

/** A sweep writes a module for each game, so the cache must forget. More would keep more machine code alive. */
export const MAX_CACHED_MODULES: number = 16;

/** The least recently used comes first. */
const cache = new Map<string, Promise<WebAssembly.Module>>();

function keyOf(bytes: Uint8Array): string {
  const ARGUMENTS_PER_CALL = 4096;
  let key = "";
  for (let at = 0; at < bytes.length; at += ARGUMENTS_PER_CALL) {
    key += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + ARGUMENTS_PER_CALL));
  }
  return key;
}

/** A module of these functions, for the `instantiate` and `crew` of a workspace whose `isShared` is as given. */
export function compileFunctions<Exports>(
  functions: Record<keyof Exports & string, FunctionWriter>,
  isShared: boolean,
): Promise<CompiledModule<Exports>> {
  const bytes = writeModule(functions, isShared);
  const key = keyOf(bytes);
  const module = cache.get(key) ?? platform.compile(bytes);
  cache.delete(key);
  cache.set(key, module);
  const [oldest] = cache.keys();
  if (cache.size > MAX_CACHED_MODULES) cache.delete(oldest);
  return module;
}
