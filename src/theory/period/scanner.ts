import type { Values, ValuesType } from "../../engines/stream.js";
import binary from "../../generated/period.js";
import { Workspace } from "../../runtime/wasm/workspace.js";

interface Kernel {
  extend(print: bigint, at: number, width: number, count: number, lead: number, stride: number, out: number): bigint;
  leastShift(prefixes: number, edges: number, slots: number, stride: number, first: number, span: number): number;
  unequalBytes(a: number, b: number, bytes: number): number;
}

/** The most values that one call takes: they stay in the cache between the copy and the kernel. */
export const SLICE: number = 32_768;
const SLOT_BYTES = 16;

/** The host side of assembly/period. It keeps nothing between calls. A fingerprint is stored as two 32-bit words. */
export class Scanner {
  private readonly workspace: Workspace<Kernel>;
  private readonly scratch: number;
  private scratchBytes: number = 0;

  private constructor(workspace: Workspace<Kernel>) {
    this.workspace = workspace;
    this.scratch = workspace.allocate(0);
  }

  static async open(): Promise<Scanner> {
    return new Scanner(await Workspace.open<Kernel>(binary));
  }

  private reserve(bytes: number): void {
    if (bytes <= this.scratchBytes) return;
    this.workspace.allocate(bytes - this.scratchBytes);
    this.scratchBytes = this.workspace.allocatedBytes;
  }

  /** Returns the address of the next aligned byte after the copy. */
  private put(values: Values, address: number): number {
    this.workspace.view<Values>(values.constructor as ValuesType, address, values.length).set(values);
    return address + Math.ceil(values.byteLength / 8) * 8;
  }

  /** Extends `print`, and fills `prefixes` with its value after `lead` values and after every `stride` more. */
  extend(print: bigint, values: Values, lead: number, stride: number, prefixes: Uint32Array): bigint {
    const { workspace, scratch } = this;
    this.reserve(values.byteLength + 8 + prefixes.byteLength);
    const out = this.put(values, scratch);
    const result = workspace.kernel.extend(print, scratch, values.BYTES_PER_ELEMENT, values.length, lead, stride, out);
    prefixes.set(workspace.view(Uint32Array, out, prefixes.length));
    return result;
  }

  /** See `leastShift` in assembly/period. */
  leastShift(prefixes: Uint32Array, edges: Uint32Array, first: number, span: number): number {
    const { workspace, scratch } = this;
    const stride = edges.length / 2;
    const slotBytes = 2 * stride * SLOT_BYTES;
    this.reserve(prefixes.byteLength + edges.byteLength + slotBytes);
    const edgesAt = this.put(prefixes, scratch);
    const slots = this.put(edges, edgesAt);
    workspace.view(Uint8Array, slots, slotBytes).fill(0);
    return workspace.kernel.leastShift(scratch, edgesAt, slots, stride, first, span);
  }

  /** How many values are left of two blocks of one length once their common ending is cut off. */
  unequalLength(a: Values, b: Values): number {
    if (a.BYTES_PER_ELEMENT !== b.BYTES_PER_ELEMENT) return this.unequalLength(new Uint32Array(a), new Uint32Array(b));
    this.reserve(2 * a.byteLength + 8);
    const second = this.put(a, this.scratch);
    this.put(b, second);
    return Math.ceil(this.workspace.kernel.unequalBytes(this.scratch, second, a.byteLength) / a.BYTES_PER_ELEMENT);
  }

  close(): void {
    this.workspace.release();
  }
}
