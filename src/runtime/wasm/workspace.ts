// The boundary between the host and WASM. Users configure nothing: a workspace compiles its kernel, borrows a memory,
// and hands out regions of it like a stack.
import { platform } from "#platform";
import { describeBytes, NimberError } from "../../errors.js";
import { Crew } from "../threads/crew.js";
import { type CompiledModule, compileKernel, type KernelBinary } from "./kernel.js";
import { borrowMemory, PAGE_BYTES, type PooledMemory, returnMemory, WORKSPACE_BYTES } from "./memories.js";
import { type Fields, type Layout, Struct } from "./struct.js";

/** The first page holds a kernel's constant data. */
export const FIRST_ADDRESS: number = PAGE_BYTES;
export const CACHE_LINE: number = 64;

/** `bytes`, rounded up to whole cache lines. */
export const inCacheLines = (bytes: number): number => Math.ceil(bytes / CACHE_LINE) * CACHE_LINE;

/** The unshared memory behind each buffer that a workspace has given views of. */
const memoryOfBuffer = new WeakMap<ArrayBufferLike, WebAssembly.Memory>();

interface ViewType<View> {
  new (buffer: ArrayBuffer, byteOffset: number, length: number): View;
}

/**
 * One kernel and the memory that it works on. The host lays that memory out; a kernel keeps no
 * mutable static data. An address that a kernel returns is signed: read it with `>>> 0`.
 */
export class Workspace<Kernel> {
  readonly kernel: Kernel;
  private readonly crews: Crew[] = [];
  private readonly kernelsElsewhere = new WeakMap<WebAssembly.Memory, Kernel>();
  private nextAddress: number = FIRST_ADDRESS;
  private released: boolean = false;

  private constructor(
    private readonly module: WebAssembly.Module,
    private readonly pooled: PooledMemory,
  ) {
    if (pooled.latest?.module !== module) pooled.latest = { module, exports: this.instantiate(module) };
    this.kernel = pooled.latest.exports as Kernel;
  }

  /** `binary` is one of src/generated. Only a workspace for several threads can have a crew. */
  static open<Kernel>(binary: KernelBinary<Kernel>, threads: number = 1): Promise<Workspace<Kernel>> {
    return Workspace.openWith<Kernel>((isShared) => compileKernel(binary, isShared), threads);
  }

  /** The same, for a kernel that is written at run time. */
  static async openWith<Kernel>(
    compile: (isShared: boolean) => Promise<CompiledModule<Kernel>>,
    threads: number,
  ): Promise<Workspace<Kernel>> {
    const pooled = borrowMemory(threads > 1 && platform.sharesMemory);
    return new Workspace<Kernel>(await compile(pooled.shared), pooled);
  }

  get isShared(): boolean {
    return this.pooled.shared;
  }

  get pages(): number {
    return this.pooled.memory.buffer.byteLength / PAGE_BYTES;
  }

  get allocatedBytes(): number {
    return this.nextAddress - FIRST_ADDRESS;
  }

  /** The address of `bytes` zeroes, on the cache line after the last region. It may detach every earlier view. */
  allocate(bytes: number): number {
    const address = this.nextAddress;
    const end = address + inCacheLines(bytes);
    const { pooled } = this;
    const missingPages = Math.ceil((end + PAGE_BYTES - pooled.memory.buffer.byteLength) / PAGE_BYTES);
    try {
      if (end > WORKSPACE_BYTES) throw new RangeError("past 4 GiB");
      if (missingPages > 0) pooled.memory.grow(missingPages);
    } catch (cause) {
      throw new NimberError("LIMIT", `a kernel needs ${describeBytes(end)}, more than WASM can have here`, { cause });
    }
    // A memory has a new buffer only when it has grown, as it does for its first region.
    if (missingPages > 0 && !pooled.shared) memoryOfBuffer.set(pooled.memory.buffer, pooled.memory);
    const staleEnd = Math.min(end, pooled.usedBytes);
    if (staleEnd > address) this.view(Int32Array, address, (staleEnd - address) / 4).fill(0);
    pooled.usedBytes = Math.max(pooled.usedBytes, end);
    this.nextAddress = end;
    return address;
  }

  /** Allocates one of the kernel's classes. Fields that are not given are 0. */
  struct<Class extends Layout>(layout: Class, fields: Fields<Class> = {}): Struct<Class> {
    const struct = this.structAt(layout, this.allocate(layout.bytes));
    struct.set(fields);
    return struct;
  }

  structAt<Class extends Layout>(layout: Class, address: number): Struct<Class> {
    return new Struct(this.pooled.memory, layout, address);
  }

  /** Gives back the region at `address` and all later ones. */
  freeFrom(address: number): void {
    this.nextAddress = address;
  }

  view<View>(type: ViewType<View>, address: number, length: number): View {
    return new type(this.pooled.memory.buffer as ArrayBuffer, address, length);
  }

  /**
   * This kernel on the memory that `view` lies in, if that is another workspace's and neither is shared: it reads the
   * view with no copy. It must have no data of its own, and only its functions that store nothing may be called.
   */
  kernelOnMemoryOf(view: ArrayBufferView): Kernel | undefined {
    const memory = this.pooled.shared ? undefined : memoryOfBuffer.get(view.buffer);
    if (memory && !this.kernelsElsewhere.has(memory)) {
      this.kernelsElsewhere.set(memory, this.instantiate<Kernel>(this.module, memory));
    }
    return memory && this.kernelsElsewhere.get(memory);
  }

  /** A module's exports on this memory. Beside the kernel, only a module with no data is safe: see runtime/codegen. */
  instantiate<Exports>(module: CompiledModule<Exports>, memory: WebAssembly.Memory = this.pooled.memory): Exports {
    return new WebAssembly.Instance(module, { env: { memory } }).exports as Exports;
  }

  /**
   * Up to `size` pool workers that call the export `entry` of the kernel, or of another `module`, on this memory; see
   * Crew. None starts before the first `startHelpers`. It allocates a flag, which must not be freed.
   */
  crew<Exports = Kernel>(
    entry: NoInfer<keyof Exports & string>,
    context: number,
    size: number,
    module: CompiledModule<Exports> = this.module,
  ): Crew {
    const { memory, shared } = this.pooled;
    const crew = new Crew({ module, memory, entry, context, stopFlag: this.allocate(4) }, shared ? size : 0);
    this.crews.push(crew);
    return crew;
  }

  /** Returns at once; the memory goes back to the pool only when the last helper has left it. */
  release(): void {
    if (this.released) return;
    this.released = true;
    const started = this.crews.filter((crew) => crew.hasStarted);
    if (started.length === 0) {
      returnMemory(this.pooled);
      return;
    }
    this.pooled.seenByWorkers = true;
    void Promise.all(started.map((crew) => crew.stop())).then(() => returnMemory(this.pooled));
  }
}
