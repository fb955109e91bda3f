// The regions of a search, all of which grow. WASM memory cannot be given back, so a region that has been outgrown is
// filled with entries, and nothing is wasted.
import { describeBytes, NimberError } from "../../errors.js";
import type { Job } from "../../runtime/job.js";
import type { Workspace } from "../../runtime/wasm/workspace.js";
import type { GraphKernel } from "./layout.js";

// The words of the kernel's context.
const BUCKETS = 0;
const MASK = 1;
const NEXT_ENTRY = 2;
const ENTRIES = 3;

const BUCKET_BYTES = 64;
/** Of a bucket's 12 slots. */
const ENTRIES_PER_BUCKET = 10;
const FIRST_BYTES = 2048;
const LARGEST_CHUNK = 2 ** 24;
/** Long copies stop for breath after this much. */
const SLICE_BYTES = 2 ** 18;

interface Region {
  readonly address: number;
  readonly bytes: number;
}

export class GraphMemory {
  readonly kernel: GraphKernel;
  /** All of the memory. This and the other views are replaced whenever a region is allocated. */
  words: Uint32Array = new Uint32Array(0);
  stack: Uint32Array = this.words;
  batch: Uint8Array = new Uint8Array(0);
  batchWords: Uint32Array = this.words;
  /** Memory that the search holds on the JavaScript heap. */
  hostBytes: number = 0;
  private readonly workspace: Workspace<GraphKernel>;
  private readonly job: Job;
  private readonly name: string;
  private readonly contextAddress: number;
  private context: Uint32Array = this.words;
  private stackRegion: Region = { address: 0, bytes: 0 };
  private batchRegion: Region = this.stackRegion;
  private readonly outgrown: Region[] = [];
  private entriesEnd: number = 0;

  constructor(workspace: Workspace<GraphKernel>, job: Job, name: string) {
    this.kernel = workspace.kernel;
    this.workspace = workspace;
    this.job = job;
    this.name = name;
    this.contextAddress = workspace.allocate(16);
    this.stackRegion = this.allocate(FIRST_BYTES);
    this.batchRegion = this.allocate(FIRST_BYTES);
    const { address } = this.allocate(FIRST_BYTES);
    this.context[BUCKETS] = address;
    this.context[MASK] = FIRST_BYTES / BUCKET_BYTES - 1;
  }

  get stackAddress(): number {
    return this.stackRegion.address;
  }

  allocate(bytes: number): Region {
    this.requireRoom(bytes);
    const address = this.workspace.allocate(bytes);
    this.words = this.workspace.view(Uint32Array, 0, (address + bytes) / 4);
    this.renewViews();
    return { address, bytes };
  }

  requireRoom(bytes: number): void {
    if (this.workspace.allocatedBytes + this.hostBytes + bytes <= this.job.memory) return;
    const limit = `more than the memory limit of ${describeBytes(this.job.memory)}`;
    const met = `it stopped after meeting ${this.context[ENTRIES] ?? 0} positions`;
    throw new NimberError("LIMIT", `the search of ${this.name} needs ${limit} (--memory); ${met}`);
  }

  growBatch(bytes: number): void {
    const old = this.batchRegion;
    this.batchRegion = this.allocate(2 ** Math.ceil(Math.log2(bytes)));
    this.words.copyWithin(this.batchRegion.address / 4, old.address / 4, (old.address + old.bytes) / 4);
    this.outgrown.push(old);
    this.renewViews();
  }

  /** Whether a batch of this size can be interned, with the stack then `stackWords` long. */
  hasRoom(keys: number, batchBytes: number, stackWords: number): boolean {
    return stackWords <= this.stack.length && this.hasBuckets(keys) && (keys === 0 || this.hasEntries(batchBytes));
  }

  async makeRoom(keys: number, batchBytes: number, stackWords: number): Promise<void> {
    if (stackWords > this.stack.length) await this.growStack(stackWords);
    while (!this.hasBuckets(keys)) await this.doubleBuckets();
    while (keys > 0 && !this.hasEntries(batchBytes)) {
      const chunk = Math.min(LARGEST_CHUNK, FIRST_BYTES * Math.ceil(this.workspace.allocatedBytes / 16 / FIRST_BYTES));
      const { address, bytes } = this.outgrown.pop() ?? this.allocate(Math.max(chunk, 2 * batchBytes));
      this.context[NEXT_ENTRY] = address;
      this.entriesEnd = address + bytes;
    }
  }

  /** Writes the batch's option list to the stack, from word `top`. */
  intern(batchBytes: number, top: number): void {
    const { address } = this.batchRegion;
    this.kernel.intern(this.contextAddress, address, address + batchBytes, this.stackRegion.address + 4 * top);
  }

  release(): void {
    this.workspace.release();
  }

  private hasBuckets(keys: number): boolean {
    return this.context[ENTRIES] + keys <= (this.context[MASK] + 1) * ENTRIES_PER_BUCKET;
  }

  private hasEntries(bytes: number): boolean {
    return this.context[NEXT_ENTRY] + bytes <= this.entriesEnd;
  }

  private async growStack(words: number): Promise<void> {
    const old = this.stackRegion;
    const larger = this.allocate(Math.max(2 * old.bytes, 4 * words));
    await this.moveOut(old, (from, to) =>
      this.words.copyWithin((larger.address + from - old.address) / 4, from / 4, to / 4),
    );
    this.stackRegion = larger;
    this.renewViews();
  }

  private async doubleBuckets(): Promise<void> {
    const old = { address: this.context[BUCKETS], bytes: (this.context[MASK] + 1) * BUCKET_BYTES };
    const { address, bytes } = this.allocate(2 * old.bytes);
    const mask = bytes / BUCKET_BYTES - 1;
    await this.moveOut(old, (from, to) => this.kernel.rehash(from, to, address, mask));
    this.context[BUCKETS] = address;
    this.context[MASK] = mask;
  }

  /** If it is cancelled, the old region is still whole and in use. */
  private async moveOut(old: Region, move: (from: number, to: number) => void): Promise<void> {
    const end = old.address + old.bytes;
    for (let from = old.address; from < end; from += SLICE_BYTES) {
      if (this.job.shouldYield) await this.job.yield();
      move(from, Math.min(end, from + SLICE_BYTES));
    }
    this.outgrown.push(old);
  }

  private renewViews(): void {
    const { workspace, stackRegion, batchRegion } = this;
    this.context = workspace.view(Uint32Array, this.contextAddress, 4);
    this.stack = workspace.view(Uint32Array, stackRegion.address, stackRegion.bytes / 4);
    this.batch = workspace.view(Uint8Array, batchRegion.address, batchRegion.bytes);
    this.batchWords = workspace.view(Uint32Array, batchRegion.address, batchRegion.bytes / 4);
  }
}
