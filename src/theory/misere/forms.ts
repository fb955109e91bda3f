// Misere canonical forms. Two games have one form exactly if they have the same misere outcome beside every third game.
// Forms are numbered as they are made, so a form's options have smaller numbers than it has.
import type { Budget } from "./budget.js";
import { classAboveTame, type GameTable, type Genus, type GenusClass, genusFromOptions } from "./genus.js";
import { ABSENT, PairTable } from "./pair-table.js";

/** A form is a record of these words in the store, and then its options, ascending. Its number is its place there. */
const COUNT = 0;
const KIND = 1;
const HEADER = 2;
/** Looking up a sum takes as long as this many plain look-ups. */
const STEPS_PER_OPTION = 10;
const BYTES_PER_KIND = 400;

/** What is reported of a form. Many forms share it. */
interface Kind {
  readonly genus: Genus;
  readonly class: GenusClass;
}

export class Forms implements GameTable {
  private store: Int32Array = new Int32Array(2 ** 10);
  private used: number = 0;
  private scratch: Int32Array = new Int32Array(0);
  /** Forms by a hash of their options, and a count of the earlier forms with that hash. */
  private readonly byOptions: PairTable;
  private readonly sums: PairTable;
  private readonly kinds: Kind[] = [];
  private readonly kindsByText = new Map<string, number>();

  constructor(private readonly budget: Budget) {
    budget.hold(this.store.byteLength);
    this.byOptions = new PairTable(budget);
    this.sums = new PairTable(budget);
    this.intern(new Int32Array(0));
  }

  genusOf(form: number): Genus {
    return this.kinds[this.store[form + KIND]].genus;
  }

  classOf(form: number): GenusClass {
    return this.kinds[this.store[form + KIND]].class;
  }

  withOptions(given: readonly number[]): number {
    if (this.scratch.length < given.length) this.scratch = new Int32Array(2 * given.length);
    this.scratch.set(given);
    const sorted = this.scratch.subarray(0, given.length).sort();
    let count = 0;
    for (let at = 0; at < sorted.length; at++)
      if (at === 0 || sorted[at] !== sorted[at - 1]) sorted[count++] = sorted[at];
    const options = sorted.subarray(0, count);
    return this.simplerForm(options) ?? this.intern(options);
  }

  /** It keeps a stack of its own, since a game may be deeper than the call stack. */
  async sum(first: number, second: number): Promise<number> {
    const pending = [first, second];
    while (pending.length > 0) {
      const { length } = pending;
      const [a, b] = [pending[length - 2], pending[length - 1]];
      const options: number[] = [];
      if (this.knownSum(a, b) === ABSENT) {
        this.addMovesIn(a, b, options, pending);
        this.addMovesIn(b, a, options, pending);
        if (pending.length > length) continue;
        this.sums.add(Math.min(a, b), Math.max(a, b), this.withOptions(options));
      }
      pending.length -= 2;
      if (this.budget.spend(STEPS_PER_OPTION * (1 + options.length))) await this.budget.job.yield();
    }
    return this.knownSum(first, second);
  }

  private knownSum(a: number, b: number): number {
    return a === 0 || b === 0 ? a + b : this.sums.get(Math.min(a, b), Math.max(a, b));
  }

  /** Lists the sum of `other` with each option of `moved`: its form if that is known, and else the pair. */
  private addMovesIn(moved: number, other: number, options: number[], pending: number[]): void {
    const { store } = this;
    for (let at = moved + HEADER, end = at + store[moved + COUNT]; at < end; at++) {
      const form = this.knownSum(store[at], other);
      if (form === ABSENT) pending.push(store[at], other);
      else options.push(form);
    }
  }

  /**
   * A game equals a simpler H if it has all of H's options, and each of its others has a move to H; for H = 0, one of
   * them must also be cold. The others have larger numbers than H, so H is an option of the last.
   */
  private simplerForm(options: Int32Array): number | undefined {
    const { store } = this;
    if (options.length === 0) return undefined;
    const last = options[options.length - 1];
    const before = options.length > 1 ? options[options.length - 2] : 0;
    let shared = before + HEADER;
    const sharedEnd = shared + store[before + COUNT];
    for (let at = last + HEADER, end = at + store[last + COUNT]; at < end; at++) {
      const simpler = store[at];
      // An H below the last option but one is an option of that too. This spares most reads of other forms.
      while (shared < sharedEnd && store[shared] < simpler) shared++;
      if (simpler < before && (shared === sharedEnd || store[shared] !== simpler)) continue;
      const count = store[simpler + COUNT];
      if (count >= options.length || options[count] <= simpler || !this.startsWithOptionsOf(options, simpler)) continue;
      if (simpler === 0 && options.every((option) => this.genusOf(option).digits[0] !== 0)) continue;
      if (options.subarray(count).every((option) => this.optionsOf(option).includes(simpler))) return simpler;
    }
    return undefined;
  }

  private optionsOf(form: number): Int32Array {
    return this.store.subarray(form + HEADER, form + HEADER + this.store[form + COUNT]);
  }

  private startsWithOptionsOf(options: Int32Array, form: number): boolean {
    const { store } = this;
    for (let at = store[form + COUNT] - 1; at >= 0; at--) if (options[at] !== store[form + HEADER + at]) return false;
    return true;
  }

  private intern(options: Int32Array): number {
    let hash = 0;
    for (let at = 0; at < options.length; at++) hash = Math.imul(hash ^ (hash >>> 13) ^ (options[at] + 1), 0x9e3779b1);
    for (let rank = 0; ; rank++) {
      const form = this.byOptions.get(hash, rank);
      if (form === ABSENT) {
        this.byOptions.add(hash, rank, this.used);
        return this.append(options);
      }
      if (this.store[form + COUNT] === options.length && this.startsWithOptionsOf(options, form)) return form;
    }
  }

  private append(options: Int32Array): number {
    const form = this.used;
    this.used += HEADER + options.length;
    if (this.used > this.store.length) {
      const old = this.store;
      const length = Math.ceil(1.5 * this.used);
      this.budget.hold(4 * length);
      this.store = new Int32Array(length);
      this.store.set(old);
      this.budget.release(old.byteLength);
    }
    this.store[form + COUNT] = options.length;
    this.store[form + KIND] = this.kindAbove(options);
    this.store.set(options, form + HEADER);
    return form;
  }

  private kindAbove(options: Int32Array): number {
    const { store, kinds, kindsByText } = this;
    const below = new Set<Kind>();
    for (const option of options) below.add(kinds[store[option + KIND]]);
    const genus = genusFromOptions([...below].map((kind) => kind.genus));
    const isAboveTame = [...below].every((kind) => kind.class === "tame");
    const kind: Kind = { genus, class: isAboveTame ? classAboveTame(genus.value, genus.digits[0]) : "wild" };
    const text = `${genus.value} ${genus.digits} ${kind.class}`;
    if (!kindsByText.has(text)) {
      this.budget.hold(BYTES_PER_KIND + 12 * genus.digits.length);
      kindsByText.set(text, kinds.push(kind) - 1);
    }
    return kindsByText.get(text) as number;
  }
}
