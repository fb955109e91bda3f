import misere, { type Kernel } from "../../generated/misere.js";
import type { Fields, Layout, Struct } from "../../runtime/wasm/struct.js";
import { FIRST_ADDRESS, inCacheLines, Workspace } from "../../runtime/wasm/workspace.js";
import type { Budget } from "./budget.js";

/** The kernel and its memory, which counts against a budget. Regions are freed all at once. The caller closes it. */
export class Arena {
  readonly kernel: Kernel;
  /** WASM memory never shrinks, so the most that it has held stays on the budget. */
  private mostBytes: number = 0;

  private constructor(
    private readonly workspace: Workspace<Kernel>,
    readonly budget: Budget,
  ) {
    this.kernel = workspace.kernel;
  }

  static async open(budget: Budget): Promise<Arena> {
    return new Arena(await Workspace.open(misere), budget);
  }

  static async use<Result>(budget: Budget, work: (arena: Arena) => Promise<Result>): Promise<Result> {
    const arena = await Arena.open(budget);
    return work(arena).finally(() => arena.close());
  }

  /** The address of that many zeroes, on the cache line after the last region. It may detach every earlier view. */
  allocate(bytes: number): number {
    const growth = this.workspace.allocatedBytes + inCacheLines(bytes) - this.mostBytes;
    if (growth > 0) {
      this.budget.hold(growth);
      this.mostBytes += growth;
    }
    return this.workspace.allocate(bytes);
  }

  struct<Class extends Layout>(layout: Class, fields: Fields<Class>): Struct<Class> {
    const struct = this.workspace.structAt(layout, this.allocate(layout.bytes));
    struct.set(fields);
    return struct;
  }

  /** The address of a copy, with a u32 for each entry. */
  copy(table: ArrayLike<number>): number {
    const address = this.allocate(4 * table.length);
    this.words(address, table.length).set(table);
    return address;
  }

  /** The view is lent until the next allocation. */
  words(address: number, count: number): Uint32Array {
    return this.workspace.view(Uint32Array, address, count);
  }

  freeAll(): void {
    this.workspace.freeFrom(FIRST_ADDRESS);
  }

  close(): void {
    this.workspace.release();
    this.budget.release(this.mostBytes);
  }
}
