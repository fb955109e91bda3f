// Compiles the kernels that the build has put into src/generated.
import { platform } from "#platform";

/**
 * A WASM binary with a character for each byte. `Kernel` is the type of its exports, and exists only for the checker.
 */
export type KernelBinary<Kernel> = string & { readonly exports?: Kernel };

/** A compiled module that imports env.memory. `Exports`, too, exists only for the checker. */
export type CompiledModule<Exports> = WebAssembly.Module & { readonly exports?: Exports };

/** The import that every kernel has: "env" "memory", of kind 2. The flags of its limits follow. */
const MEMORY_IMPORT = "\x03env\x06memory\x02";
const HAS_MAXIMUM_UNSHARED = 1;

const compiled = { shared: new Map<string, Promise<WebAssembly.Module>>(), unshared: new Map() };

/**
 * Compiles a binary, once. Kernels are built for shared memory; clearing one flag gives the build for pages that have
 * none, since atomic loads and stores are valid on either.
 */
export function compileKernel(binary: string, shared: boolean): Promise<WebAssembly.Module> {
  const cache: typeof compiled.shared = shared ? compiled.shared : compiled.unshared;
  let module = cache.get(binary);
  if (!module) {
    const bytes = platform.bytesOf(binary);
    if (!shared) bytes[binary.indexOf(MEMORY_IMPORT) + MEMORY_IMPORT.length] = HAS_MAXIMUM_UNSHARED;
    module = platform.compile(bytes);
    cache.set(binary, module);
  }
  return module;
}
