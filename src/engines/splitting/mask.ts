import type { SplitTable } from "./table.js";
import { HEAPS_BEFORE_MASK, RARE_GROWTH_FOR_NEW_MASK } from "./tuning.js";

/**
 * Keeps a whole table on the mask with the fewest rare heaps. Any mask gives right values; the best gives them fast.
 */
export class MaskChooser {
  /** How often each key occurs among the heaps below `counted`. */
  private counts: Uint32Array = new Uint32Array();
  private counted: number = 1;
  /** At the last choice. */
  private rareCount: number = 0;

  update(table: SplitTable): void {
    if (this.isDue(table)) this.choose(table);
  }

  /** While no new heap is rare, every other mask only gets worse. */
  private isDue(table: SplitTable): boolean {
    if (!table.hasMask) return table.length > HEAPS_BEFORE_MASK + 1;
    return table.rareCount > this.rareCount * RARE_GROWTH_FOR_NEW_MASK || this.counts.length < 2 * table.valueBound;
  }

  private choose(table: SplitTable): void {
    const { workspace } = table;
    const keys = 2 * table.valueBound;
    const address = workspace.allocate(4 * keys);
    const counts = workspace.view(Uint32Array, address, keys);
    counts.set(this.counts);
    workspace.kernel.countKeys(table.address, this.counted, table.length, address);
    this.counts = counts.slice();
    this.counted = table.length;
    // The heap's parity adds up like a bit of the value only if every take that splits has the same parity.
    const step = table.splitTakes.every((take) => take % 2 === table.splitTakes[0] % 2) ? 1 : 2;
    const best = workspace.kernel.bestMask(address, keys, step, table.hasMask ? table.mask : 2);
    workspace.freeFrom(address);
    if (best !== table.mask) table.useMask(best);
    this.rareCount = table.rareCount;
  }
}
