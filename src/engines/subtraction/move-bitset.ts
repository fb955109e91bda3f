// Sets up assembly/subtraction/move-bitset.ts: finds the residues that a dense set keeps to, and lays out its lists.
import { HEAP_LIST_BYTES, MoveBitset, TILE_HEAPS, type Tiles } from "../../generated/subtraction.js";
import type { Job } from "../../runtime/job.js";
import type { Struct } from "../../runtime/wasm/struct.js";
import { upload } from "./kernel.js";
import type { SubtractionTable } from "./table.js";
import { LISTED_PER_YIELD, MAX_EXCEPTIONS, MAX_MODULUS, RESIDUE_SAMPLE_MOVES } from "./tuning.js";

interface Residues {
  /** For each residue, whether the moves keep to it. Its length is the modulus. */
  readonly isUsed: readonly boolean[];
  /** The moves of other residues: 2, 3 and 5 for the primes. */
  readonly exceptions: readonly number[];
}

/** The modulus under which the longest moves keep to the smallest share of the residues: 30 for the primes. */
function residuesOf(moves: ArrayLike<number>): Residues {
  const none: Residues = { isUsed: [true], exceptions: [] };
  const share = (used: readonly boolean[]): number => used.filter(Boolean).length / used.length;
  let { isUsed } = none;
  for (let modulus = 2; modulus <= MAX_MODULUS; modulus++) {
    const used = new Array<boolean>(modulus).fill(false);
    for (let at = Math.max(moves.length >>> 1, moves.length - RESIDUE_SAMPLE_MOVES); at < moves.length; at++) {
      used[moves[at] % modulus] = true;
    }
    if (share(used) < share(isUsed)) isUsed = used;
  }
  const exceptions: number[] = [];
  for (let at = 0; at < moves.length; at++) {
    if (!isUsed[moves[at] % isUsed.length] && exceptions.push(moves[at]) > MAX_EXCEPTIONS) return none;
  }
  return { isUsed, exceptions };
}

/** See `MoveBitset.residueMasks`. */
function masksOf(isUsed: readonly boolean[]): Uint32Array {
  const modulus = isUsed.length;
  const masks = new Uint32Array((modulus * TILE_HEAPS) / 32);
  for (let bit = 0; bit < modulus * TILE_HEAPS; bit++) {
    if (isUsed[(Math.floor(bit / TILE_HEAPS) + (bit % TILE_HEAPS)) % modulus]) masks[bit >>> 5] |= 1 << (bit & 31);
  }
  return masks;
}

const listsBytes = (table: SubtractionTable, modulus: number): number => modulus * table.ceiling * HEAP_LIST_BYTES;
const isMoveBytes = (table: SubtractionTable): number => table.capacity / 8 + TILE_HEAPS;

export const moveBitsetBytes = (table: SubtractionTable): number => listsBytes(table, MAX_MODULUS) + isMoveBytes(table);

/** Makes `tiles` try the bitset before it tries every move. */
export async function attachMoveBitset(
  tiles: Struct<typeof Tiles>,
  table: SubtractionTable,
  moves: ArrayLike<number>,
  job: Job,
): Promise<void> {
  const { workspace } = table;
  const { isUsed, exceptions } = residuesOf(moves);
  const bitset = workspace.struct(MoveBitset, {
    lists: workspace.allocate(listsBytes(table, isUsed.length)),
    isMove: workspace.allocate(isMoveBytes(table)),
    modulus: isUsed.length,
    residueMasks: upload(workspace, masksOf(isUsed)),
    exceptions: upload(workspace, exceptions),
    exceptionCount: exceptions.length,
  });
  tiles.set({ moveBitset: bitset.address });
  workspace.kernel.setMoveBits(tiles.address);
  // The first tile would list all earlier heaps itself, but with no chance to yield.
  for (let end = 0; end < table.index; end += LISTED_PER_YIELD) {
    workspace.kernel.listHeaps(tiles.address, end);
    await job.yield();
  }
}
