// The least distance at which a long window of a stream occurs again, by baby steps and giant steps.
//
// Any distance is some whole strides and an offset of at most one. So the window at each offset in one stride goes into a
// hash table, and the window at each earlier whole stride is looked up there. With a stride near the square root of the
// stream's length, that is about as many steps as the square root too.
import { appended, between, FINGERPRINT_BYTES, reduced, weightOf } from "./fingerprint";

/** A slot of the hash table holds a fingerprint (u64) and the offset (u32) of its window, or 0 while it is empty. */
export const SLOT_BYTES: u32 = 16;
const OFFSET: usize = 8;
/** The table stays half empty. */
export const SLOTS_PER_WINDOW: u32 = 2;

/** The slot that holds this fingerprint, or else the empty one where it belongs. */
// @inline
function slotOf(slots: usize, stride: u32, fingerprint: u64): usize {
  const mask = (SLOTS_PER_WINDOW * stride - 1) * SLOT_BYTES;
  let at = <u32>(fingerprint ^ (fingerprint >> 29)) & mask;
  while (load<u32>(slots + at, OFFSET) !== 0 && load<u64>(slots + at) !== fingerprint) at = (at + SLOT_BYTES) & mask;
  return slots + at;
}

/**
 * Compares the windows of `span` strides that start just after any value of stride number `first` with those that start
 * at that stride or an earlier one. Returns the least distance between two whose fingerprints agree, or 0.
 *
 * prefixes[j] is the fingerprint of the first j strides of values. `edges` holds, as u32, the values of stride `first`
 * and of stride `first + span`. `stride` is a power of two, and `slots` has SLOTS_PER_WINDOW * stride empty slots.
 */
export function leastShift(prefixes: usize, edges: usize, slots: usize, stride: u32, first: u32, span: u32): f64 {
  const weight = weightOf(<u64>span * stride);
  let shorter = load<u64>(prefixes + FINGERPRINT_BYTES * first);
  let longer = load<u64>(prefixes + FINGERPRINT_BYTES * (first + span));
  // Baby steps. Of equal windows, the one at the least offset stays.
  for (let offset: u32 = 1; offset <= stride; offset++) {
    shorter = reduced(appended(shorter, load<u32>(edges + 4 * (offset - 1))));
    longer = reduced(appended(longer, load<u32>(edges + 4 * (stride + offset - 1))));
    const fingerprint = between(shorter, longer, weight);
    const slot = slotOf(slots, stride, fingerprint);
    if (load<u32>(slot, OFFSET) !== 0) continue;
    store<u64>(slot, fingerprint);
    store<u32>(slot, offset, OFFSET);
  }
  // Giant steps, nearest first.
  for (let back: u32 = 0; back <= first; back++) {
    const earlier = prefixes + FINGERPRINT_BYTES * (first - back);
    const fingerprint = between(load<u64>(earlier), load<u64>(earlier + FINGERPRINT_BYTES * span), weight);
    const offset = load<u32>(slotOf(slots, stride, fingerprint), OFFSET);
    if (offset !== 0) return <f64>back * <f64>stride + <f64>offset;
  }
  return 0;
}
