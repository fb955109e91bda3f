// Finds the mask with the fewest rare heaps. One Walsh-Hadamard transform of the counts of the keys (see table.ts)
// scores every mask at once, in k log k steps for k keys. `counts` has 32 bits for each key.
import { SplitTable, valueAt } from "./table";

/** Adds the keys of slots [from, to) to `counts`. */
export function countKeys(table: SplitTable, from: u32, to: u32, counts: usize): void {
  const values = table.values;
  const phase = table.takeParity;
  for (let slot = from; slot < to; slot++) {
    const at = counts + (valueAt(values, slot) << 3) + (((slot + phase) & 1) << 2);
    store<u32>(at, load<u32>(at) + 1);
  }
}

/** The count of each key becomes the score of that mask: how many keys are even under it, less how many are odd. */
function walshHadamard(counts: usize, bytes: u32): void {
  for (let half: u32 = 4; half < bytes; half <<= 1) {
    for (let at: u32 = 0; at < bytes; at = (at + half + 4) & ~half) {
      const even = load<i32>(counts + at);
      const odd = load<i32>(counts + at + half);
      store<i32>(counts + at, even + odd);
      store<i32>(counts + at + half, even - odd);
    }
  }
}

/** The best of every `step`th mask from 2 on; `current` wins a tie. It overwrites the counts. */
export function bestMask(counts: usize, keys: u32, step: u32, current: u32): u32 {
  walshHadamard(counts, keys << 2);
  let best = current;
  for (let mask: u32 = 2; mask < keys; mask += step) {
    if (load<i32>(counts + (mask << 2)) < load<i32>(counts + (best << 2))) best = mask;
  }
  return best;
}
