// Searches the splits of a group's heaps until each draft is settled. All go through the smaller parts together, a
// tile of a few stretches at a time, so that its bytes are loaded into the cache once for the whole group.
import { itemOf, lengthOf, takesLeaving, unequalParts } from "../rules";
import { isRare, SplitTable, valueAt } from "../table";
import { Draft, hitOf, isTarget, searchedFor, see } from "./draft";
import { draftingOf } from "./layout";
import { MATCHES, matchTile, STRETCH, Tile, TOTALS_APART } from "./match";
import { MOST_HITS, MOST_TILE_STRETCHES } from "./tuning";

/** Notes the split of `total` with this smaller part and a target as its value, if the draft covers it. */
function noteSplit(table: SplitTable, draft: Draft, total: u32, part: u32, value: u32): void {
  if (part < draft.firstPart || (part << 1) + unequalParts(table.rules) > total) return;
  see(draft, value);
  if (draft.hitCount === MOST_HITS) return;
  const hit = hitOf(draft, draft.hitCount++);
  hit.value = value;
  hit.part = part;
  hit.partner = total - part;
}

/** A bit for each of two u64 that is 0. */
// @inline
function zeroWords(two: v128): u32 {
  return i64x2.bitmask(i64x2.eq(two, i64x2.splat(0)));
}

/** A bit for each u64 of the tile's matches that is not 0. One loop over them all has one end for the processor to miss. */
// @inline
function matchedWords(tile: Tile): u64 {
  const matches = changetype<usize>(tile) + MATCHES;
  let words: u64 = 0;
  for (let at = matches + ((tile.to - tile.from) >> 3); at > matches; ) {
    at -= 64;
    const front = zeroWords(v128.load(at)) | (zeroWords(v128.load(at, 16)) << 2);
    const back = zeroWords(v128.load(at, 32)) | (zeroWords(v128.load(at, 48)) << 2);
    words = (words << 8) | ((front | (back << 4)) ^ 255);
  }
  return words;
}

function checkMatches(table: SplitTable, tile: Tile, higher: u32): void {
  const values = table.values;
  const total = tile.total;
  const first = changetype<Draft>(tile.first);
  const second = changetype<Draft>(tile.second);
  const third = changetype<Draft>(tile.third);
  const fourth = changetype<Draft>(tile.fourth);
  for (let words = matchedWords(tile); words; words &= words - 1) {
    const word = u32(ctz(words));
    for (let bits = load<u64>(changetype<usize>(tile) + (word << 3), MATCHES); bits; bits &= bits - 1) {
      const part = tile.to - 1 - (word << 6) - u32(ctz(bits));
      const value = valueAt(values, part) ^ valueAt(values, total - part);
      const other = valueAt(values, part) ^ valueAt(values, higher - part);
      if (isTarget(first, value)) noteSplit(table, first, total, part, value);
      if (isTarget(second, value)) noteSplit(table, second, total, part, value);
      if (isTarget(third, other)) noteSplit(table, third, higher, part, other);
      if (isTarget(fourth, other)) noteSplit(table, fourth, higher, part, other);
    }
  }
}

function searchTile(table: SplitTable, tile: Tile, hasTwoTotals: bool): void {
  const drafting = draftingOf(table);
  const hasTwoDrafts = tile.first !== tile.second || tile.third !== tile.fourth;
  if (hasTwoTotals && hasTwoDrafts) matchTile(drafting, tile, true, true);
  else if (hasTwoTotals) matchTile(drafting, tile, true, false);
  else if (hasTwoDrafts) matchTile(drafting, tile, false, true);
  else matchTile(drafting, tile, false, false);
  checkMatches(table, tile, hasTwoTotals ? tile.total + TOTALS_APART : tile.total);
}

// @inline
export function draftOf(table: SplitTable, group: usize, place: u32): Draft {
  return changetype<Draft>(group + place * draftingOf(table).draftBytes);
}

/** A bit for each of 32 heaps that reaches a total, which lies `below` the first of them. */
// @inline
function placesReaching(takes: usize, below: i32): u32 {
  let places: u32 = 0;
  for (let index: u32 = 0; index < lengthOf(takes); index++) {
    const place = itemOf(takes, index) - below;
    places |= u32(place < 32) << place;
  }
  return places;
}

// @inline
function withoutLowest(bits: u32): u32 {
  return bits & (bits - 1);
}

/** Searches a tile for the drafts at `places`, which reach `total`, and those that reach the total TOTALS_APART higher. */
// @inline
function searchTotals(table: SplitTable, tile: Tile, group: usize, total: u32, places: u32, higher: u32): void {
  const draftBytes = draftingOf(table).draftBytes;
  while (places | higher) {
    if (!places) {
      places = higher;
      higher = 0;
      total += TOTALS_APART;
    }
    const third = higher || places;
    tile.total = total;
    tile.first = group + ctz(places) * draftBytes;
    tile.second = group + ctz(withoutLowest(places) || places) * draftBytes;
    tile.third = group + ctz(third) * draftBytes;
    tile.fourth = group + ctz(withoutLowest(third) || third) * draftBytes;
    searchTile(table, tile, higher !== 0);
    places = withoutLowest(withoutLowest(places));
    higher = withoutLowest(withoutLowest(higher));
  }
}

/** Searches a tile for every total of the drafts in `open`. */
function searchTileForAll(table: SplitTable, tile: Tile, group: usize, open: u32): void {
  const takes = takesLeaving(table.rules, 2);
  const slot = changetype<Draft>(group).slot;
  const end = slot + 32 - clz(open) - itemOf(takes, 0);
  for (let from = slot + ctz(open) - itemOf(takes, lengthOf(takes) - 1); from < end; from += 2 * TOTALS_APART) {
    for (let total = from; total < min(from + TOTALS_APART, end); total++) {
      const places = open & placesReaching(takes, slot - total);
      searchTotals(table, tile, group, total, places, open & placesReaching(takes, slot - total - TOTALS_APART));
    }
  }
}

/** Whether no split that the draft covers has its value. */
// @inline
export function isSettled(table: SplitTable, draft: Draft): bool {
  if (draft.value >= table.valueBound || searchedFor(draft) >= draft.round) return true;
  return draft.hasRareSplits && !isRare(table, draft.slot, draft.value);
}

/** Takes the drafts of a group whose bits are in `open` a tile further. All must be at the same place of the same round. */
// @inline
export function searchNextTile(table: SplitTable, tile: Tile, group: usize, open: u32): void {
  const first = draftOf(table, group, ctz(open));
  const stretch = first.clock % first.round;
  // Many drafts are settled early, so the first tiles are short.
  const count = min(min((first.clock >> 2) + 1, MOST_TILE_STRETCHES), first.round - stretch);
  tile.from = stretch * STRETCH;
  tile.to = (stretch + count) * STRETCH;
  // Before the search, since a target that is set during it misses some of the tile.
  for (let places = open; places; places &= places - 1) draftOf(table, group, ctz(places)).clock += count;
  searchTileForAll(table, tile, group, open);
}

/** Searches for those drafts until each is settled. */
export function settle(table: SplitTable, scratch: usize, group: usize, open: u32): void {
  const tile = changetype<Tile>(scratch);
  while (true) {
    for (let places = open; places; places &= places - 1) {
      if (isSettled(table, draftOf(table, group, ctz(places)))) open ^= places & -places;
    }
    if (!open) return;
    searchNextTile(table, tile, group, open);
  }
}
