// Finds the least position about which a candidate is wrong, or proves that there is none, among infinitely many.
//
// The least such position is called cold and has a move to a cold one; or it is called hot, has moves, and none of them
// is to a cold one. The first kind is a matter of one heap and the element of the rest, so two sets per heap decide it.
//
// For the second kind, cut the position in two as G + X. Whether G has a move that makes the sum cold depends on X only
// through its element, the context of G; the context is open if the sum is called hot and G has no such move. So the
// search adds heaps to G in descending order, keeps its open contexts, and has found a failure once the identity is one.
// A context that was open for a smaller position with G's element is dropped: that position would fail with X too, and
// be smaller. Each pair of an element and a context is thus met once, which bounds the work by order^2 per heap; in
// practice only a few pairs per element are ever open.
import { FAILS, HeapTables, type Kernel, Monoid, SET_ALIGNMENT } from "../../generated/misere.js";
import type { Arena } from "./arena.js";
import type { Budget } from "./budget.js";
import {
  type Candidate,
  comparePositions,
  countGenerated,
  type Heaps,
  identityOf,
  leastPosition,
  optionElements,
  orderOf,
} from "./candidate.js";
import type { HeapMoves } from "./heap-moves.js";

/** A call of the kernel takes as long as this many look-ups, and so does a context that it finds. */
const STEPS_PER_CALL = 16;

/** A heap that may be in the least failure of the second kind, with the address of its HeapTables. */
interface OpenHeap {
  readonly heap: number;
  readonly tables: number;
}

/** A position on the search's path. Its contexts are the first `count` of the list for its depth. */
interface Frame {
  readonly element: number;
  readonly count: number;
  /** The open heaps that are still to be added to it, as a range of indices. */
  next: number;
  readonly end: number;
}

/** One candidate in WASM memory. All sets and tables are allocated when first needed, and freed together. */
class Verification {
  private readonly kernel: Kernel;
  private readonly budget: Budget;
  private readonly order: number;
  private readonly setBytes: number;
  /** The address of the action of each heap's element. */
  private readonly actions: number[] = [];
  /** For an element x, the set of the z that have xz in the P-portion. */
  private readonly coldWith = new Map<number, number>();
  private readonly openHeaps: OpenHeap[] = [];
  /** For an element, the contexts that are not open for any heap so far that has it. */
  private readonly pools = new Map<number, number>();
  private readonly everything: number;
  private readonly actionsByElement = new Map<number, number>();
  /** With a list of actions of its own, to which `extend` adds. */
  private readonly candidate: Candidate & { readonly actions: Uint32Array[] };
  /** A set for the next heap's contexts. A heap that has open ones keeps it. */
  private spareSet: number;
  /** For an element, the set of the contexts that the search has met with it. Later heaps gain by it too. */
  private readonly seen = new Map<number, number>();
  /** Most steps of the search meet no new context, and leave this set empty for the next. */
  private emptySet: number;
  /** For each depth of the search, room for a list of contexts. The first has them all. */
  private readonly lists: number[];
  private readonly monoid: number;

  constructor(
    candidate: Candidate,
    private readonly arena: Arena,
  ) {
    this.kernel = arena.kernel;
    this.budget = arena.budget;
    this.order = orderOf(candidate);
    this.setBytes = SET_ALIGNMENT * Math.ceil(this.order / 8 / SET_ALIGNMENT);
    this.candidate = { ...candidate, actions: [] };
    for (const action of candidate.actions) this.addAction(action);
    this.spareSet = this.arena.allocate(this.setBytes);
    this.emptySet = this.arena.allocate(this.setBytes);
    this.lists = [this.arena.copy(identityOf(this.order))];
    this.monoid = this.copyMonoid();
    this.coldWith.set(0, this.setOf(candidate.isP));
    this.everything = this.setOf(new Uint8Array(this.order).fill(1));
  }

  /** The least position that is called cold and has a move to a cold one. It also finds each heap's open contexts. */
  async leastFalseCold(moves: HeapMoves): Promise<Heaps | undefined> {
    const { candidate, kernel, setBytes } = this;
    let least: Heaps | undefined;
    for (const [heap, action] of candidate.actions.entries()) {
      if (!moves.hasMove(heap)) continue;
      const won = await this.contextsWonBy(moves.options[heap]);
      const rest = kernel.firstCommon(won, this.coldSetOf(action[0]), setBytes);
      const failure = rest < 0 ? undefined : [heap, ...leastPosition(candidate, rest)].sort((a, b) => b - a);
      if (failure && (!least || comparePositions(failure, least) < 0)) least = failure;
      this.findOpenContexts(heap, won);
    }
    return least;
  }

  /**
   * After a verification that found no failure: the action of the element that makes the candidate right with the next
   * heap too, if there is one. If not, this verification is of no more use.
   */
  async extend(moves: HeapMoves, actionOf: (element: number) => Uint32Array): Promise<Uint32Array | undefined> {
    const heap = this.actions.length;
    if (!moves.hasMove(heap)) return this.addAction(actionOf(0));
    const won = await this.contextsWonBy(moves.options[heap]);
    const element = await this.bestElementOutside(won);
    if (element === undefined) return undefined;
    const action = this.addAction(actionOf(element));
    this.findOpenContexts(heap, won);
    return (await this.leastFalseHot(heap, undefined)) ? undefined : action;
  }

  /** The least position below `bound` with a heap of `from` or more that is called hot, and has no move to a cold one. */
  async leastFalseHot(from: number, bound: Heaps | undefined): Promise<Heaps | undefined> {
    const { candidate, kernel, order, openHeaps, budget, seen, lists, monoid } = this;
    const first = openHeaps.findLastIndex(({ heap }) => heap < from) + 1;
    if (first === openHeaps.length) return undefined;
    const path: Frame[] = [{ element: 0, count: order, next: first, end: openHeaps.length }];
    const position = (): Heaps => path.map(({ next }) => openHeaps[next - 1].heap);
    while (path.length > 0) {
      const depth = path.length - 1;
      const frame = path[depth];
      if (frame.next === frame.end) {
        path.pop();
        continue;
      }
      const { heap, tables } = openHeaps[frame.next++];
      const element = candidate.actions[heap][frame.element];
      const met = seen.get(element) ?? this.emptySet;
      lists[depth + 1] ??= this.arena.allocate(4 * order);
      const count = kernel.addHeap(monoid, tables, frame.element, lists[depth], frame.count, met, lists[depth + 1]);
      if (budget.spend(STEPS_PER_CALL * (1 + Math.max(0, count)) + frame.count)) await budget.job.yield();
      if (count === 0) continue;
      if (bound && comparePositions(position(), bound) >= 0) return undefined;
      if (count === FAILS) return position();
      if (met === this.emptySet) {
        seen.set(element, met);
        this.emptySet = this.arena.allocate(this.setBytes);
      }
      path.push({ element, count, next: 0, end: frame.next });
    }
    return undefined;
  }

  private addAction(action: Uint32Array): Uint32Array {
    const address = this.actionsByElement.get(action[0]) ?? this.arena.copy(action);
    this.actionsByElement.set(action[0], address);
    this.actions.push(address);
    this.candidate.actions.push(action);
    return action;
  }

  /** The contexts in which one of a heap's options makes the sum cold. The set is lent. */
  private async contextsWonBy(options: Uint32Array): Promise<number> {
    const { kernel, setBytes, budget, spareSet } = this;
    kernel.clear(spareSet, setBytes);
    for (const option of optionElements(this.candidate, options)) {
      kernel.unite(spareSet, this.coldSetOf(option), setBytes);
      if (budget.spend(STEPS_PER_CALL + setBytes / 16)) await budget.job.yield();
    }
    budget.spend(options.length);
    return spareSet;
  }

  /**
   * The only element that a new heap can have. It is cold in none of the contexts that the heap wins. Where two such
   * elements first differ, no move leads to a cold position, so the one that is hot there is wrong.
   */
  private async bestElementOutside(won: number): Promise<number | undefined> {
    const { kernel, setBytes, budget } = this;
    let best: number | undefined;
    for (let element = 0; element < this.order; element++) {
      const cold = this.coldSetOf(element);
      if (budget.spend(STEPS_PER_CALL)) await budget.job.yield();
      if (kernel.firstCommon(won, cold, setBytes) >= 0) continue;
      if (best === undefined || kernel.startsSooner(cold, this.coldSetOf(best), setBytes)) best = element;
    }
    return best;
  }

  /** Turns the set of the contexts that a heap wins into that of its open ones, less those of smaller heaps. */
  private findOpenContexts(heap: number, open: number): void {
    const { kernel, setBytes, pools } = this;
    const element = this.candidate.actions[heap][0];
    kernel.unite(open, this.coldSetOf(element), setBytes);
    if (!pools.has(element)) {
      pools.set(element, this.arena.allocate(setBytes));
      kernel.unite(pools.get(element) as number, this.everything, setBytes);
    }
    if (!kernel.takeRest(open, pools.get(element) as number, setBytes)) return;
    this.spareSet = this.arena.allocate(setBytes);
    // Heaps are added in descending order, so what is left to add after this one has no larger heap.
    const count = countGenerated(this.candidate, heap);
    const tables = this.arena.struct(HeapTables, {
      open,
      firstLinks: this.arena.allocate(4 * this.order),
      nextLinks: this.arena.allocate(4 * count),
    });
    this.kernel.invert(tables.address, this.actions[heap], count);
    this.budget.spend(count);
    this.openHeaps.push({ heap, tables: tables.address });
  }

  private coldSetOf(element: number): number {
    const kept = this.coldWith.get(element);
    if (kept !== undefined) return kept;
    const { parents, largestHeaps } = this.candidate;
    const missing: number[] = [];
    let known = element;
    for (; !this.coldWith.has(known); known = parents[known]) missing.push(known);
    let set = this.coldWith.get(known) as number;
    for (const child of missing.reverse()) {
      const ofParent = set;
      set = this.arena.allocate(this.setBytes);
      this.kernel.pullBack(set, ofParent, this.actions[largestHeaps[child]], this.order);
      this.coldWith.set(child, set);
      this.budget.spend(Math.ceil(this.order / 2));
    }
    return set;
  }

  private copyMonoid(): number {
    const { parents, largestHeaps } = this.candidate;
    const monoid = this.arena.struct(Monoid, {
      parents: this.arena.copy(parents),
      lastActions: this.arena.copy(largestHeaps.map((heap) => this.actions[heap])),
    });
    return monoid.address;
  }

  private setOf(flags: Uint8Array): number {
    const address = this.arena.allocate(this.setBytes);
    const words = this.arena.words(address, this.setBytes / 4);
    for (let element = 0; element < flags.length; element++) words[element >> 5] |= flags[element] << (element & 31);
    return address;
  }
}

/** Others may use the arena after a failure, and until the next call. */
export class Verifier {
  /** The last verification, for as long as it has found no failure. */
  private passed: Verification | undefined;

  constructor(
    private readonly arena: Arena,
    private readonly moves: HeapMoves,
  ) {}

  /**
   * The candidate must call the empty position hot, give the identity to each heap with no move, and be right wherever
   * all heaps are below `from`.
   */
  async leastFailure(candidate: Candidate, from: number): Promise<Heaps | undefined> {
    this.passed = undefined;
    this.arena.freeAll();
    const verification = new Verification(candidate, this.arena);
    const falseCold = await verification.leastFalseCold(this.moves);
    const failure = (await verification.leastFalseHot(from, falseCold)) ?? falseCold;
    if (!failure) this.passed = verification;
    return failure;
  }

  /**
   * The action of the next heap, if the quotient does not grow by it. `proved` is reduced, and is the candidate that
   * last passed or was extended, if any has.
   */
  async nextAction(proved: Candidate, actionOf: (element: number) => Uint32Array): Promise<Uint32Array | undefined> {
    if (!this.passed) await this.leastFailure(proved, proved.actions.length);
    const action = await this.passed?.extend(this.moves, actionOf);
    if (!action) this.passed = undefined;
    return action;
  }
}
