// Values for any set, by trying every move on a tile of 128 consecutive heaps. One move's options for a whole tile lie
// side by side in the table, so they are read in order and with vectors, where a loop over heaps would miss the cache
// for each. Tiles are the pieces of pipeline.ts: preparing one marks the far moves' options in its rows, and completing
// it adds the near moves' and takes each mex.
//
// With thousands of moves, a tile's options fill the cache and drive out those that later tiles would read again. The
// host then has the longer moves marked beforehand, in passes: each takes a few hundred moves over the whole batch.
//
// Assumes that the table is right below `tiles.from`, and has room for the batch. Leaves it right below `tiles.to`.
import { gatherBits, gatherOutcomes } from "./gather";
import { markByBitset } from "./move-bitset";
import { scatter, scratchBytes } from "./scatter";
import { countBelow, setValue, valueAt } from "./table";
import { GATHER, GATHER_OUTCOMES, SCATTER_LISTED, setBit, TILE_HEADER_BYTES, TILE_HEAPS, Tiles } from "./tiles-layout";

// @inline
function slotAddress(tiles: Tiles, slot: u32): usize {
  return tiles.slots + slot * (TILE_HEADER_BYTES + TILE_HEAPS * tiles.rowBytes);
}

// @inline
function distantRowsAt(tiles: Tiles, index: u32): usize {
  return tiles.distantRows + (index - tiles.from) * tiles.rowBytes;
}

/** Marks the options by the moves numbered [first, end), which are far and legal for the whole tile. */
function markFarMoves<T>(tiles: Tiles, start: u32, first: u32, end: u32, rows: usize, threadIndex: u32): void {
  const here = tiles.table + start * sizeof<T>();
  const firstMove = tiles.moves + first * 4;
  const endMove = tiles.moves + end * 4;
  const method = tiles.rowMethod;
  if (method === GATHER_OUTCOMES) gatherOutcomes(here, firstMove, endMove, rows);
  // The second half of the header is free.
  else if (method === GATHER) gatherBits(here, firstMove, endMove, tiles.ceiling, rows, rows - 32);
  else {
    const scratch = tiles.scratch + threadIndex * scratchBytes(tiles.rowBytes);
    scatter<T>(here, firstMove, endMove, scratch, rows, tiles.rowBytes, method === SCATTER_LISTED);
  }
}

function prepare<T>(tiles: Tiles, start: u32, completedEnd: u32, slot: usize, threadIndex: u32): void {
  const moves = tiles.moves;
  const rowBytes = tiles.rowBytes;
  const rows = slot + TILE_HEADER_BYTES;
  const nearCount = countBelow<u32>(moves, tiles.moveCount, start + TILE_HEAPS - completedEnd);
  const legalCount = max(nearCount, countBelow<u32>(moves, tiles.moveCount, start + 1));
  store<u32>(slot, nearCount);
  if (tiles.distantRows) memory.copy(rows, distantRowsAt(tiles, start), TILE_HEAPS * rowBytes);
  else memory.fill(rows, 0, TILE_HEAPS * rowBytes);
  if (tiles.moveBitset && markByBitset(tiles, start, rows)) return;

  const farEnd = min(legalCount, tiles.firstDistant);
  if (farEnd > nearCount) markFarMoves<T>(tiles, start, nearCount, farEnd, rows, threadIndex);
  // These moves become legal within the tile.
  for (let at = legalCount; at < tiles.moveCount && valueAt<u32>(moves, at) - start < TILE_HEAPS; at++) {
    const move = valueAt<u32>(moves, at);
    for (let index = move; index - start < TILE_HEAPS; index++) {
      setBit(rows + (index - start) * rowBytes, valueAt<T>(tiles.table, index - move));
    }
  }
}

/** `tile` and `completed` count tiles from the start of the batch. */
export function prepareTile(tiles: Tiles, tile: u32, completed: u32, slot: u32, threadIndex: u32): void {
  const start = tiles.from + tile * TILE_HEAPS;
  const completedEnd = tiles.from + completed * TILE_HEAPS;
  if (tiles.width === 1) prepare<u8>(tiles, start, completedEnd, slotAddress(tiles, slot), threadIndex);
  else if (tiles.width === 2) prepare<u16>(tiles, start, completedEnd, slotAddress(tiles, slot), threadIndex);
  else prepare<u32>(tiles, start, completedEnd, slotAddress(tiles, slot), threadIndex);
}

/** One tile of a pass. It leaves to `prepareTile` the moves that become legal within the tile. */
export function markDistantMoves(tiles: Tiles, tile: u32, threadIndex: u32): void {
  const start = tiles.from + tile * TILE_HEAPS;
  const rows = distantRowsAt(tiles, start);
  const first = tiles.passFirst;
  const end = countBelow<u32>(tiles.moves, tiles.passEnd, start + 1);
  if (end <= first) return;
  if (tiles.width === 1) markFarMoves<u8>(tiles, start, first, end, rows, threadIndex);
  else if (tiles.width === 2) markFarMoves<u16>(tiles, start, first, end, rows, threadIndex);
  else markFarMoves<u32>(tiles, start, first, end, rows, threadIndex);
}

/** The mex of a row of one u64 and of the options by the first `count` moves, from the heap at address `here`. */
// @inline
function mexOfWord(here: usize, moves: usize, count: u32, row: usize): u32 {
  let seen = load<u64>(row);
  // The shortest move comes last, since its option is the last to be known.
  for (let move = moves + count * 4; move > moves; ) {
    move -= 4;
    seen |= (<u64>1) << (<u64>load<u8>(here - load<u32>(move)));
  }
  return <u32>ctz(~seen);
}

/** The same for a row of any length. */
// @inline
function mexOfRow<T>(here: usize, moves: usize, count: u32, row: usize, rowBytes: u32): u32 {
  for (let at: u32 = 0; at < count; at++) setBit(row, <u32>load<T>(here - valueAt<u32>(moves, at) * sizeof<T>()));
  let at: u32 = 0;
  while (at + 8 < rowBytes && ~load<u64>(row + at) === 0) at += 8;
  return at * 8 + <u32>ctz(~load<u64>(row + at));
}

function complete<T>(tiles: Tiles, start: u32, slot: usize): bool {
  const table = tiles.table;
  const moves = tiles.moves;
  const rowBytes = tiles.rowBytes;
  const ceiling = tiles.ceiling;
  const isOutcome = tiles.isOutcome;
  const largest: u32 = isOutcome ? 1 : ceiling;
  const nearCount = load<u32>(slot);
  const end = min(start + TILE_HEAPS, tiles.to);
  let legal = countBelow<u32>(moves, nearCount, start);
  for (let index = start, row = slot + TILE_HEADER_BYTES; index < end; index++, row += rowBytes) {
    if (legal < nearCount && valueAt<u32>(moves, legal) === index) legal++;
    if (isOutcome && load<u8>(row) & 1) {
      setValue<T>(table, index, 1);
      continue;
    }
    const here = table + index * sizeof<T>();
    const mex = rowBytes === 8 ? mexOfWord(here, moves, legal, row) : mexOfRow<T>(here, moves, legal, row, rowBytes);
    const value = min(mex, largest);
    if (value === ceiling) {
      tiles.to = index;
      return false;
    }
    setValue<T>(table, index, value);
  }
  return true;
}

/** False if a value reaches the ceiling. */
export function completeTile(tiles: Tiles, tile: u32, slot: u32): bool {
  const start = tiles.from + tile * TILE_HEAPS;
  if (tiles.width === 1) return complete<u8>(tiles, start, slotAddress(tiles, slot));
  if (tiles.width === 2) return complete<u16>(tiles, start, slotAddress(tiles, slot));
  return complete<u32>(tiles, start, slotAddress(tiles, slot));
}
