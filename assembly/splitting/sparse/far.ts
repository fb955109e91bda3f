// The far tier of the guess: the same sets as decode.ts gives, for rare heaps whose partners lie before the step that
// is being guessed.
//
// A rare heap of rank g adds the ring (see rings.ts) of chunk c ^ (g >> 3) to chunk c of the sets, at one load and one
// OR for 16 heaps. The XOR by g & 7 moves bits within a byte, and is shared: the rare heaps of one g & 7 are summed
// together, in the order of a Gray code, so that one exchange of bits turns the sum so far into the next one's terms.
// Each stray is paired with the rare heaps one by one.
//
// The far tier is divided into parts, which threads can sum at once. A part is summed in batches of rare heaps that lie
// close together, so that what they read stays in the cache. The last part may be screened: see screen.ts.
//
//   lists        for each batch, each chunk and each g & 7, a count and then offsets into `rings` for slot 0 (all u32)
//   ringOf       for each chunk, its ring's number plus 1, or 0 (u8)
//   rareBefore   for each distance, how many rare heaps have their partners nearer than that (u16)
//   sortedTerms  room for the address of each term (see terms.ts), and for 9 more (u32)
import { swapBits } from "../bitsets";
import { SplitTable } from "../table";
import { decode } from "./decode";
import { LANES, rankAt } from "./ranks";
import { strayCountOf, strayOf } from "./rings";
import { checkCandidates, writeChecks } from "./screen";
import { clearSets, ROW_BYTES, STEP, setOf } from "./sets";
import { distanceOf, isAddedTo, rankOfTerm, TERM_BYTES, termOf } from "./terms";
import { BATCH_BYTES, LEAST_BATCH, LEAST_SCREENED_BATCH } from "./tuning";

/** The rare heaps [first, end) of the list. The rings serve those below `ringsEnd`, and the others are decoded. */
export class FarPart {
  first: u32;
  ringsEnd: u32;
  end: u32;
  lists: usize;
  listsEnd: usize;
}

export const FAR_PART_BYTES: u32 = 32;
/** What the lists take at most for each chunk: this for each rare heap, and the other for each part. */
export const LIST_BYTES_PER_HEAP: u32 = 5;
export const LIST_BYTES_PER_PART: u32 = 32;

// @inline
function partOf(table: SplitTable, index: u32): FarPart {
  return changetype<FarPart>(table.farParts + index * FAR_PART_BYTES);
}

// @inline
function isScreened(table: SplitTable, part: u32): bool {
  return table.screensLastPart && part === table.farPartCount - 1;
}

/** Writes the lists of the terms [from, to) at `list`, and returns their end. */
function writeBatch(table: SplitTable, list: usize, from: usize, to: usize, takesAll: bool): usize {
  const sorted = table.sortedTerms;
  // Each turn's terms are followed by a null. The Gray code ends on 0, so no exchange is left to undo.
  let end = sorted;
  for (let turn: i32 = 7; turn >= 0; turn--, end += 4) {
    for (let term = from; term < to; term += TERM_BYTES) {
      store<u32>(end, term);
      end += u32((rankOfTerm(term) & 7) === (turn ^ (turn >> 1))) << 2;
    }
    store<u32>(end, 0);
  }
  for (let chunk: u32 = 0; chunk < table.chunks; chunk++) {
    for (let at = sorted; at < end; at += 4) {
      const head = list;
      for (list += 4; load<u32>(at) !== 0; at += 4) {
        const term = load<u32>(at);
        const ring: u32 = load<u8>(table.ringOf + (chunk ^ (rankOfTerm(term) >> 3)));
        store<u32>(list, (ring - 1) * table.ringLength - distanceOf(term));
        list += (u32(ring !== 0) & u32(takesAll || isAddedTo(term, chunk))) << 2;
      }
      store<u32>(head, ((list - head) >> 2) - 1);
    }
  }
  return list;
}

/** Writes the lists of every part, from `list` on. */
export function writeFarLists(table: SplitTable, list: usize): void {
  const terms = table.farTerms;
  for (let index: u32 = 0; index < table.farPartCount; index++) {
    const part = partOf(table, index);
    const takesAll = !isScreened(table, index);
    const leastBatch = takesAll ? LEAST_BATCH : LEAST_SCREENED_BATCH;
    if (!takesAll) writeChecks(table, part.first, part.ringsEnd);
    part.lists = list;
    for (let from = part.first, to = from; from < part.ringsEnd; from = to) {
      const farthest = distanceOf(termOf(terms, from)) + BATCH_BYTES / table.ringCount;
      to = from + leastBatch;
      while (to < part.ringsEnd && distanceOf(termOf(terms, to)) < farthest) to++;
      if (to + leastBatch > part.ringsEnd) to = part.ringsEnd;
      list = writeBatch(table, list, termOf(terms, from), termOf(terms, to), takesAll);
    }
    part.listsEnd = list;
  }
}

// @inline
function addTo(row: usize, at: u32, sum: v128): void {
  v128.store(row + at, v128.or(v128.load(row + at), sum));
}

/** Adds the 8 lists from `entry` on to a step of one row of the sets, and returns their end. */
function sumChunk(row: usize, rings: usize, mask: u32, step: u32, entry: usize): usize {
  let sum0 = i8x16.splat(0);
  let sum1 = sum0;
  let sum2 = sum0;
  let sum3 = sum0;
  let sum4 = sum0;
  let sum5 = sum0;
  let sum6 = sum0;
  let sum7 = sum0;
  for (let turn: u32 = 7; ; turn--) {
    const last = entry + (load<u32>(entry) << 2);
    while (entry < last) {
      entry += 4;
      const at = rings + ((step + load<u32>(entry)) & mask);
      sum0 = v128.or(sum0, v128.load(at, 0));
      sum1 = v128.or(sum1, v128.load(at, 16));
      sum2 = v128.or(sum2, v128.load(at, 32));
      sum3 = v128.or(sum3, v128.load(at, 48));
      // Never true. Without a branch here, V8 makes all 8 loads first and runs out of registers.
      if (at === 0) break;
      sum4 = v128.or(sum4, v128.load(at, 64));
      sum5 = v128.or(sum5, v128.load(at, 80));
      sum6 = v128.or(sum6, v128.load(at, 96));
      sum7 = v128.or(sum7, v128.load(at, 112));
    }
    entry += 4;
    if (turn === 0) break;
    // A shift by a variable costs V8 four instructions, so each width has its own code.
    if (turn & 1) {
      const lower = i8x16.splat(0x55);
      sum0 = swapBits(sum0, 1, lower);
      sum1 = swapBits(sum1, 1, lower);
      sum2 = swapBits(sum2, 1, lower);
      sum3 = swapBits(sum3, 1, lower);
      sum4 = swapBits(sum4, 1, lower);
      sum5 = swapBits(sum5, 1, lower);
      sum6 = swapBits(sum6, 1, lower);
      sum7 = swapBits(sum7, 1, lower);
    } else if (turn & 2) {
      const lower = i8x16.splat(0x33);
      sum0 = swapBits(sum0, 2, lower);
      sum1 = swapBits(sum1, 2, lower);
      sum2 = swapBits(sum2, 2, lower);
      sum3 = swapBits(sum3, 2, lower);
      sum4 = swapBits(sum4, 2, lower);
      sum5 = swapBits(sum5, 2, lower);
      sum6 = swapBits(sum6, 2, lower);
      sum7 = swapBits(sum7, 2, lower);
    } else {
      const lower = i8x16.splat(0x0f);
      sum0 = swapBits(sum0, 4, lower);
      sum1 = swapBits(sum1, 4, lower);
      sum2 = swapBits(sum2, 4, lower);
      sum3 = swapBits(sum3, 4, lower);
      sum4 = swapBits(sum4, 4, lower);
      sum5 = swapBits(sum5, 4, lower);
      sum6 = swapBits(sum6, 4, lower);
      sum7 = swapBits(sum7, 4, lower);
    }
  }
  addTo(row, 0, sum0);
  addTo(row, 16, sum1);
  addTo(row, 32, sum2);
  addTo(row, 48, sum3);
  addTo(row, 64, sum4);
  addTo(row, 80, sum5);
  addTo(row, 96, sum6);
  addTo(row, 112, sum7);
  return entry;
}

/** Adds to the `sets` of a step each split into a stray and one of the rare heaps [first, end). */
function addStrays(table: SplitTable, sets: usize, step: u32, first: u32, end: u32): void {
  const terms = table.farTerms;
  const chunks = table.chunks;
  const stop = load<u32>(strayCountOf(table, step + 2 * STEP - 1 - distanceOf(termOf(terms, first))));
  for (let index = load<u32>(strayCountOf(table, step - distanceOf(termOf(terms, end - 1)))); index !== stop; index++) {
    const stray = load<u32>(strayOf(table, index));
    const before = table.rareBefore + ((step - stray) << 1);
    const termsEnd = min<u32>(end, load<u16>(before, 2 * STEP));
    let term = max<u32>(first, load<u16>(before));
    if (term >= termsEnd) continue;
    const own = rankAt(table, stray);
    const origin = sets + stray - step;
    for (; term < termsEnd; term++) {
      const rank = own ^ rankOfTerm(termOf(terms, term));
      // The row after the last takes the ranks that the sets do not hold.
      const at = origin + distanceOf(termOf(terms, term)) + min(rank >> 3, chunks) * ROW_BYTES;
      store<u8>(at, u32(load<u8>(at)) | (1 << (rank & 7)));
    }
  }
}

/** Writes the sets of a step, for one part. */
export function sumFar(table: SplitTable, index: u32, step: u32): void {
  const part = partOf(table, index);
  const sets = setOf(table, index, step);
  clearSets(table, index, step);
  for (let list = part.lists; list < part.listsEnd; ) {
    for (let chunk: u32 = 0; chunk < table.chunks; chunk++) {
      list = sumChunk(sets + chunk * ROW_BYTES, table.rings, table.ringsMask, step, list);
    }
  }
  if (part.first < part.ringsEnd) addStrays(table, sets, step, part.first, part.ringsEnd);
  for (let lane: u32 = 0; lane < STEP && part.ringsEnd < part.end; lane += LANES) {
    decode(table, sets + lane, step + lane, part.ringsEnd, part.end);
  }
  if (isScreened(table, index)) checkCandidates(table, sets, step);
}
