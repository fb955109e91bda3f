// The memory of a generated kernel, laid out while its code is written and before any of it is allocated. So addresses
// are constants in the code, and a run that cannot fit is refused before it has cost anything.
import type { Job } from "../job.js";
import { FIRST_ADDRESS, inCacheLines, Workspace } from "../wasm/workspace.js";
import { compileFunctions } from "./compile.js";
import type { FunctionWriter } from "./module-writer.js";

type TableType = Uint8ArrayConstructor | Int32ArrayConstructor | Float64ArrayConstructor;

interface Table {
  readonly address: number;
  readonly type: TableType;
  readonly length: number;
  entryAt(index: number): number;
}

/** An entry may take microseconds, as one that needs exact reals does. */
const ENTRIES_PER_YIELD = 1024;

export class MemoryMap {
  bytes: number = 0;
  private readonly tables = new Map<string, Table>();

  /** The address that `bytes` zeroes will have, on a cache line. */
  reserve(bytes: number): number {
    const address = FIRST_ADDRESS + this.bytes;
    this.bytes += inCacheLines(bytes);
    return address;
  }

  /** The address of an array that `open` fills. Those with the same `key` are one array. */
  table(key: string, type: TableType, length: number, entryAt: (index: number) => number): number {
    let table = this.tables.get(key);
    if (!table) {
      table = { address: this.reserve(length * type.BYTES_PER_ELEMENT), type, length, entryAt };
      this.tables.set(key, table);
    }
    return table.address;
  }

  /** A workspace with these functions for its kernel, and all that was reserved. It may allocate more. */
  async open<Kernel>(
    functions: Record<keyof Kernel & string, FunctionWriter>,
    job: Job,
    threads: number = 1,
  ): Promise<Workspace<Kernel>> {
    const workspace = await Workspace.openWith((isShared) => compileFunctions<Kernel>(functions, isShared), threads);
    try {
      workspace.allocate(this.bytes);
      for (const { address, type, length, entryAt } of this.tables.values()) {
        const entries = workspace.view<InstanceType<TableType>>(type, address, length);
        for (let index = 0; index < length; index++) {
          entries[index] = entryAt(index);
          if ((index + 1) % ENTRIES_PER_YIELD === 0 && job.shouldYield) await job.yield();
        }
      }
    } catch (error) {
      workspace.release();
      throw error;
    }
    return workspace;
  }
}
