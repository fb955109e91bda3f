// Searches the splits of a group's heaps until each draft is settled. All go through the smaller parts together, a
// tile of a few stretches at a time, so that its bytes are loaded into the cache once for the whole group.
import { itemOf, lengthOf, takesLeaving, unequalParts } from "../rules";
import { isRare, SplitTable, valueAt } from "../table";
import { Draft, hitOf, isTarget, searchedFor, see, WANTED } from "./draft";
import { draftingOf } from "./layout";
import { matchOneTotal, matchTwoTotals, STRETCH } from "./match";
import { MOST_HITS, MOST_TILE_STRETCHES } from "./tuning";

/** A thread's scratch. A bit for each part of a stretch follows it, at MATCHES. */
class Tile {
  from: u32;
  to: u32;
}
const MATCHES: usize = 64;

/** Notes the split of `total` with this smaller part, if the draft covers it. */
// @inline
function checkSplit(table: SplitTable, draft: Draft, total: u32, part: u32): void {
  if (part < draft.firstPart || (part << 1) + unequalParts(table.rules) > total) return;
  const value = valueAt(table.values, part) ^ valueAt(table.values, total - part);
  if (!isTarget(draft, value)) return;
  see(draft, value);
  if (draft.hitCount === MOST_HITS) return;
  const hit = hitOf(draft, draft.hitCount++);
  hit.value = value;
  hit.part = part;
  hit.partner = total - part;
}

/** A bit for each u16 of two vectors that is 0. */
// @inline
function zeroLanes(at: usize): u32 {
  const zeroes = i16x8.splat(0);
  return i8x16.bitmask(i8x16.narrow_i16x8_s(i16x8.eq(v128.load(at), zeroes), i16x8.eq(v128.load(at, 16), zeroes)));
}

/** Searches a tile for two pairs of a draft and one of its totals. They may be the same. */
function searchTile(table: SplitTable, tile: Tile, draft: Draft, total: u32, other: Draft, otherTotal: u32): void {
  const drafting = draftingOf(table);
  const matches = changetype<usize>(tile) + MATCHES;
  for (let last = tile.from + STRETCH - 1; last < tile.to; last += STRETCH) {
    const wanted = v128.load(changetype<usize>(draft), WANTED);
    const otherWanted = v128.load(changetype<usize>(other), WANTED);
    if (total === otherTotal) matchOneTotal(drafting, wanted, otherWanted, total, last, matches);
    else matchTwoTotals(drafting, wanted, otherWanted, total, otherTotal, last, matches);
    for (let words = ~(zeroLanes(matches) | (zeroLanes(matches + 32) << 16)); words; words &= words - 1) {
      for (let bits = u32(load<u16>(matches + (ctz(words) << 1))); bits; bits &= bits - 1) {
        const part = last - (ctz(words) << 4) - ctz(bits);
        checkSplit(table, draft, total, part);
        checkSplit(table, other, otherTotal, part);
      }
    }
  }
}

// @inline
export function draftOf(table: SplitTable, group: usize, place: u32): Draft {
  return changetype<Draft>(group + place * draftingOf(table).draftBytes);
}

/** Searches a tile for every total of the drafts in `open`. Drafts that share a total are paired first. */
function searchTileForAll(table: SplitTable, tile: Tile, group: usize, open: u32): void {
  const takes = takesLeaving(table.rules, 2);
  const slot = changetype<Draft>(group).slot;
  const end = slot + 32 - clz(open) - itemOf(takes, 0);
  // A draft and total that wait for another pair; 0 if there is none.
  let waiting: usize = 0;
  let waitingTotal: u32 = 0;
  for (let total = slot + ctz(open) - itemOf(takes, lengthOf(takes) - 1); total < end; total++) {
    let unpaired: usize = 0;
    for (let index: u32 = 0; index < lengthOf(takes); index++) {
      const place = total + itemOf(takes, index) - slot;
      if (place >= 32 || ((open >> place) & 1) === 0) continue;
      const draft = draftOf(table, group, place);
      if (unpaired) searchTile(table, tile, changetype<Draft>(unpaired), total, draft, total);
      unpaired = unpaired ? 0 : changetype<usize>(draft);
    }
    if (!unpaired) continue;
    if (waiting) searchTile(table, tile, changetype<Draft>(waiting), waitingTotal, changetype<Draft>(unpaired), total);
    waiting = waiting ? 0 : unpaired;
    waitingTotal = total;
  }
  if (waiting)
    searchTile(table, tile, changetype<Draft>(waiting), waitingTotal, changetype<Draft>(waiting), waitingTotal);
}

/** Whether no split that the draft covers has its value. */
// @inline
function isSettled(table: SplitTable, draft: Draft): bool {
  if (draft.value >= table.valueBound || searchedFor(draft) >= draft.round) return true;
  return draft.hasRareSplits && !isRare(table, draft.slot, draft.value);
}

/** Settles the drafts of a group whose bits are in `open`. They must all be at the same place of the same round. */
export function settle(table: SplitTable, scratch: usize, group: usize, open: u32): void {
  const tile = changetype<Tile>(scratch);
  while (true) {
    for (let places = open; places; places &= places - 1) {
      if (isSettled(table, draftOf(table, group, ctz(places)))) open ^= places & -places;
    }
    if (!open) return;
    const first = draftOf(table, group, ctz(open));
    const stretch = first.clock % first.round;
    // Many drafts are settled early, so the first tiles are short.
    const count = min(min((first.clock >> 4) + 1, MOST_TILE_STRETCHES), first.round - stretch);
    tile.from = stretch * STRETCH;
    tile.to = (stretch + count) * STRETCH;
    // Before the search, since a target that is set during it misses some of the tile.
    for (let places = open; places; places &= places - 1) draftOf(table, group, ctz(places)).clock += count;
    searchTileForAll(table, tile, group, open);
  }
}
