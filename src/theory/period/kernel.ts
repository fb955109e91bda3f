import type { Values, ValuesType } from "../../engines/stream.js";
import binary, { FINGERPRINT_BYTES, type Kernel, SLOT_BYTES, SLOTS_PER_WINDOW } from "../../generated/period.js";
import { Workspace } from "../../runtime/wasm/workspace.js";

/** The host keeps fingerprints as 32-bit words, which a checkpoint can hold. */
export const FINGERPRINT_WORDS: number = FINGERPRINT_BYTES / 4;
const ALIGNMENT = 8;

/** The functions of assembly/period, on ordinary arrays. Each call copies them into scratch, and keeps nothing. */
export class PeriodKernel {
  private readonly scratch: number;
  private scratchBytes: number = 0;

  private constructor(private readonly workspace: Workspace<Kernel>) {
    this.scratch = workspace.allocate(0);
  }

  static async open(): Promise<PeriodKernel> {
    return new PeriodKernel(await Workspace.open(binary));
  }

  /** Extends a fingerprint, and fills `prefixes` with what it is after `lead` values and after every `stride` more. */
  extend(print: bigint, values: Values, lead: number, stride: number, prefixes: Uint32Array): bigint {
    const { workspace, scratch } = this;
    this.reserve(values.byteLength + ALIGNMENT + prefixes.byteLength);
    const out = this.copyIn(values, scratch);
    const result = workspace.kernel.extend(print, scratch, values.BYTES_PER_ELEMENT, values.length, lead, stride, out);
    prefixes.set(workspace.view(Uint32Array, out, prefixes.length));
    return result;
  }

  /** The fingerprint of one run of values followed by another, which has `length` of them. */
  joined(first: bigint, second: bigint, length: number): bigint {
    return this.workspace.kernel.joined(first, second, length);
  }

  /** Answers a probe whose start and window are `first` and `span` strides. */
  leastShift(prefixes: Uint32Array, edges: Uint32Array, first: number, span: number): number {
    const { workspace, scratch } = this;
    const stride = edges.length / 2;
    const slotBytes = stride * SLOTS_PER_WINDOW * SLOT_BYTES;
    this.reserve(prefixes.byteLength + edges.byteLength + slotBytes);
    const edgesAt = this.copyIn(prefixes, scratch);
    const slots = this.copyIn(edges, edgesAt);
    workspace.view(Uint8Array, slots, slotBytes).fill(0);
    return workspace.kernel.leastShift(scratch, edgesAt, slots, stride, first, span);
  }

  /** How many values are left of two blocks of one length once their common ending is cut off. */
  unequalLength(a: Values, b: Values): number {
    if (a.BYTES_PER_ELEMENT !== b.BYTES_PER_ELEMENT) return this.unequalLength(new Uint32Array(a), new Uint32Array(b));
    this.reserve(2 * a.byteLength + ALIGNMENT);
    const second = this.copyIn(a, this.scratch);
    this.copyIn(b, second);
    return Math.ceil(this.workspace.kernel.unequalBytes(this.scratch, second, a.byteLength) / a.BYTES_PER_ELEMENT);
  }

  close(): void {
    this.workspace.release();
  }

  private reserve(bytes: number): void {
    if (bytes <= this.scratchBytes) return;
    this.workspace.allocate(bytes - this.scratchBytes);
    this.scratchBytes = this.workspace.allocatedBytes;
  }

  /** Returns the next aligned address after the copy. */
  private copyIn(values: Values, address: number): number {
    this.workspace.view<Values>(values.constructor as ValuesType, address, values.length).set(values);
    return address + Math.ceil(values.byteLength / ALIGNMENT) * ALIGNMENT;
  }
}
