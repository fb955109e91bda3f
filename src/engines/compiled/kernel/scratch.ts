// Memory of which each thread, or each open band, has its own. With one thread its addresses are constants. With more,
// the kernel is given where it starts.
import { type Code, i32 } from "../../../runtime/codegen/instructions.js";
import type { MemoryMap } from "../../../runtime/codegen/memory-map.js";
import { inCacheLines } from "../../../runtime/wasm/workspace.js";

export class Scratch {
  /** Of each one. */
  bytes: number = 0;

  constructor(
    private readonly memory: MemoryMap,
    readonly base?: Code,
  ) {}

  /** The constant offset at which `bytes` zeroes are read, from an address that `at` gives. */
  reserve(bytes: number): number {
    if (!this.base) return this.memory.reserve(bytes);
    const offset = this.bytes;
    this.bytes += inCacheLines(bytes);
    return offset;
  }

  at(index?: Code): Code {
    return index && this.base ? i32.add(this.base, index) : (index ?? this.base ?? i32.const(0));
  }
}
