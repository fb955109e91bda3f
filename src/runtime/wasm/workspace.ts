import { platform } from "#platform";
import { describeBytes, NimberError } from "../../errors.js";
import { Crew } from "../threads/crew.js";
import { compileKernel, type KernelBinary } from "./kernel.js";
import { borrowMemory, type Loan, PAGE_BYTES, returnMemory } from "./memories.js";
import { type Fields, type Layout, Struct } from "./struct.js";

/** The first page holds a kernel's constant data. */
const FIRST_ADDRESS = PAGE_BYTES;
const CACHE_LINE = 64;
/** WASM's 4 GiB, less room for vector loads that run past the end of a region. */
export const WORKSPACE_BYTES: number = 2 ** 32 - 4 * PAGE_BYTES;

/** The unshared memory behind each buffer that a workspace has lent. */
const owners = new WeakMap<ArrayBufferLike, WebAssembly.Memory>();

interface ViewType<View> {
  new (buffer: ArrayBuffer, byteOffset: number, length: number): View;
}

/**
 * The WASM boundary: one kernel and the memory that it works on. The host lays that memory out; a kernel keeps no
 * mutable static data. An address that a kernel returns is signed: read it with `>>> 0`.
 */
export class Workspace<Kernel> {
  readonly kernel: Kernel;
  private readonly module: WebAssembly.Module;
  private readonly loan: Loan;
  private readonly crews: Crew[] = [];
  private readonly visits = new WeakMap<WebAssembly.Memory, Kernel>();
  private top: number = FIRST_ADDRESS;
  private released: boolean = false;

  private constructor(module: WebAssembly.Module, loan: Loan) {
    const instance = loan.instances.get(module) ?? new WebAssembly.Instance(module, { env: { memory: loan.memory } });
    // Another kernel's constants would overwrite this one's, so a memory remembers only its latest instance.
    loan.instances.clear();
    loan.instances.set(module, instance);
    this.kernel = instance.exports as Kernel;
    this.module = module;
    this.loan = loan;
  }

  /** `binary` is one of src/generated. Only a workspace for several threads can have a crew. */
  static async open<Kernel>(binary: KernelBinary<Kernel>, threads: number = 1): Promise<Workspace<Kernel>> {
    const shared = threads > 1 && platform.sharesMemory;
    return new Workspace<Kernel>(await compileKernel(binary, shared), borrowMemory(shared));
  }

  get allocatedBytes(): number {
    return this.top - FIRST_ADDRESS;
  }

  /** The address of `bytes` zeroes, aligned to a cache line, straight after the last region. Views made before die. */
  allocate(bytes: number): number {
    const address = this.top;
    const end = address + Math.ceil(bytes / CACHE_LINE) * CACHE_LINE;
    const { loan } = this;
    const missingPages = Math.ceil((end + PAGE_BYTES - loan.memory.buffer.byteLength) / PAGE_BYTES);
    try {
      if (end > WORKSPACE_BYTES) throw new RangeError("past 4 GiB");
      if (missingPages > 0) loan.memory.grow(missingPages);
    } catch (cause) {
      throw new NimberError("LIMIT", `a kernel needs ${describeBytes(end)}, more than WASM can have here`, { cause });
    }
    if (!loan.shared) owners.set(loan.memory.buffer, loan.memory);
    const staleEnd = Math.min(end, loan.touched);
    if (staleEnd > address) this.view(Int32Array, address, (staleEnd - address) / 4).fill(0);
    loan.touched = Math.max(loan.touched, end);
    this.top = end;
    return address;
  }

  /** Allocates one of the kernel's classes. Fields that are not given are 0. */
  struct<Class extends Layout>(layout: Class, fields: Fields<Class> = {}): Struct<Class> {
    const struct = this.structAt(layout, this.allocate(layout.bytes));
    struct.set(fields);
    return struct;
  }

  structAt<Class extends Layout>(layout: Class, address: number): Struct<Class> {
    return new Struct(this.loan.memory, layout, address);
  }

  /** Gives back the region at `address` and all later ones. */
  freeFrom(address: number): void {
    this.top = address;
  }

  view<View>(type: ViewType<View>, address: number, length: number): View {
    return new type(this.loan.memory.buffer as ArrayBuffer, address, length);
  }

  /**
   * This kernel on the memory that `view` lies in, if that is another workspace's and neither is shared: it reads the
   * view with no copy. It must have no data of its own, and only its functions that store nothing may be called.
   */
  visit(view: ArrayBufferView): Kernel | undefined {
    const memory = this.loan.shared ? undefined : owners.get(view.buffer);
    if (memory && !this.visits.has(memory)) {
      this.visits.set(memory, new WebAssembly.Instance(this.module, { env: { memory } }).exports as Kernel);
    }
    return memory && this.visits.get(memory);
  }

  /** The exports of a second module on this memory, written for one job. It must have no data of its own. */
  async link<Exports>(write: (isShared: boolean) => Uint8Array<ArrayBuffer>): Promise<Exports> {
    const { memory, shared } = this.loan;
    return (await WebAssembly.instantiate(write(shared), { env: { memory } })).instance.exports as Exports;
  }

  /** Up to `size` pool workers that call the export `entry`; see Crew. None starts before the first `startHelpers`. */
  crew(entry: keyof Kernel & string, context: number, size: number): Crew {
    const { memory, shared } = this.loan;
    const assignment = { module: this.module, memory, entry, context, stopFlag: this.allocate(4) };
    const crew = new Crew(assignment, shared ? size : 0);
    this.crews.push(crew);
    return crew;
  }

  /** Returns at once; the memory is lent again only when the last helper has left it. */
  release(): void {
    if (this.released) return;
    this.released = true;
    const busy = this.crews.filter((crew) => crew.hasStarted);
    if (busy.length === 0) {
      returnMemory(this.loan);
      return;
    }
    this.loan.seenByWorkers = true;
    void Promise.all(busy.map((crew) => crew.stop())).then(() => returnMemory(this.loan));
  }
}
