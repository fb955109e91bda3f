// Typed arrays that grow, for sets far larger than a Map or the JavaScript heap would hold.

export class IntList {
  items: Int32Array = new Int32Array(16);
  length: number = 0;

  push(item: number): void {
    if (this.length === this.items.length) {
      const wider = new Int32Array(2 * this.length);
      wider.set(this.items);
      this.items = wider;
    }
    this.items[this.length++] = item;
  }

  get view(): Int32Array {
    return this.items.subarray(0, this.length);
  }
}

/** Numbers the distinct lists of 32-bit integers that it is given, from 0. */
export class Interner {
  private readonly pool = new IntList();
  /** List i is pool[ends[i]] up to pool[ends[i + 1]]. */
  private readonly ends = new IntList();
  private readonly hashes = new IntList();
  /** Open addressing. A slot holds a list's number plus 1. */
  private slots: Int32Array = new Int32Array(32);

  constructor() {
    this.ends.push(0);
  }

  get size(): number {
    return this.hashes.length;
  }

  get bytes(): number {
    return this.pool.items.byteLength + 2 * this.ends.items.byteLength + this.slots.byteLength;
  }

  listAt(index: number): Int32Array {
    return this.pool.items.subarray(this.ends.items[index], this.ends.items[index + 1]);
  }

  indexOf(list: Int32Array, length: number = list.length): number {
    let hash = length;
    for (let at = 0; at < length; at++) hash = Math.imul(hash ^ (hash >>> 15) ^ list[at], 0x9e3779b1);
    hash ^= hash >>> 16;
    const mask = this.slots.length - 1;
    let slot = hash & mask;
    for (; this.slots[slot] > 0; slot = (slot + 1) & mask) {
      const index = this.slots[slot] - 1;
      if (this.hashes.items[index] === hash && this.holds(index, list, length)) return index;
    }
    for (let at = 0; at < length; at++) this.pool.push(list[at]);
    this.ends.push(this.pool.length);
    this.hashes.push(hash);
    this.slots[slot] = this.size;
    if (2 * this.size > mask) this.grow();
    return this.size - 1;
  }

  private holds(index: number, list: Int32Array, length: number): boolean {
    const start = this.ends.items[index];
    if (this.ends.items[index + 1] - start !== length) return false;
    for (let at = 0; at < length; at++) if (this.pool.items[start + at] !== list[at]) return false;
    return true;
  }

  private grow(): void {
    this.slots = new Int32Array(4 * this.slots.length);
    const mask = this.slots.length - 1;
    for (let index = 0; index < this.size; index++) {
      let slot = this.hashes.items[index] & mask;
      while (this.slots[slot] > 0) slot = (slot + 1) & mask;
      this.slots[slot] = index + 1;
    }
  }
}
