import type { Budget } from "./budget.js";

export const ABSENT: number = -1;
const FIRST_SLOTS = 2 ** 8;
/** The two keys, and the value plus 1; or 0 there if the slot is free. */
const SLOT_WORDS = 3;

/** A hash table from pairs of 32-bit numbers to numbers. A Map takes several times the memory, and ends at 2^24. */
export class PairTable {
  private words: Int32Array = new Int32Array(SLOT_WORDS * FIRST_SLOTS);
  private slots: number = FIRST_SLOTS;
  private size: number = 0;

  constructor(private readonly budget: Budget) {
    budget.hold(this.words.byteLength);
  }

  get(a: number, b: number): number {
    return this.words[this.find(a, b) + 2] - 1;
  }

  /** For a pair that is ABSENT. */
  add(a: number, b: number, value: number): void {
    if (3 * ++this.size > 2 * this.slots) this.grow();
    this.put(a, b, value + 1);
  }

  private find(a: number, b: number): number {
    const { words, slots } = this;
    const mixed = Math.imul(Math.imul(a, 0x9e3779b1) ^ b, 0x85ebca6b);
    for (let slot = mixed ^ (mixed >>> 15); ; slot++) {
      const at = SLOT_WORDS * (slot & (slots - 1));
      if (words[at + 2] === 0 || (words[at] === a && words[at + 1] === b)) return at;
    }
  }

  private put(a: number, b: number, stored: number): void {
    const at = this.find(a, b);
    this.words[at] = a;
    this.words[at + 1] = b;
    this.words[at + 2] = stored;
  }

  private grow(): void {
    const old = this.words;
    this.budget.hold(2 * old.byteLength);
    this.words = new Int32Array(2 * old.length);
    this.slots *= 2;
    for (let at = 0; at < old.length; at += SLOT_WORDS)
      if (old[at + 2] !== 0) this.put(old[at], old[at + 1], old[at + 2]);
    this.budget.release(old.byteLength);
  }
}
