// The host's side of assembly/subtraction/witnesses.ts.
import type { Job } from "../../runtime/job.js";
import { upload } from "./kernel.js";
import type { Table } from "./table.js";

const CONTEXT_BYTES = 64;
const LIST_BYTES = 4160;
const LANES = 128;
const LARGEST_MODULUS = 32;
const SAMPLE = 512;
const MOST_STRAYS = 32;
const HEAPS_LISTED_AT_ONCE = 2 ** 22;

interface Residues {
  /** For each residue, whether moves have it. */
  readonly isUsed: readonly boolean[];
  /** The moves that break the rule. */
  readonly strays: readonly number[];
}

/** The modulus under which the latest moves keep to the smallest share of the residues: 30 for the primes. */
function residuesOf(moves: ArrayLike<number>): Residues {
  const none: Residues = { isUsed: [true], strays: [] };
  const share = (used: readonly boolean[]): number => used.filter(Boolean).length / used.length;
  let { isUsed } = none;
  for (let modulus = 2; modulus <= LARGEST_MODULUS; modulus++) {
    const used = new Array<boolean>(modulus).fill(false);
    for (let at = Math.max(moves.length >>> 1, moves.length - SAMPLE); at < moves.length; at++) {
      used[moves[at] % modulus] = true;
    }
    if (share(used) < share(isUsed)) isUsed = used;
  }
  const strays: number[] = [];
  for (let at = 0; at < moves.length; at++) {
    if (!isUsed[moves[at] % isUsed.length] && strays.push(moves[at]) > MOST_STRAYS) return none;
  }
  return { isUsed, strays };
}

export function witnessBytes(table: Table): number {
  return LARGEST_MODULUS * table.ceiling * LIST_BYTES + table.capacity / 8 + LANES;
}

/** Makes the tiles at `context` look for witnesses first. Needs one thread, a whole table and values that fit a word. */
export async function useWitnesses(context: number, table: Table, moves: ArrayLike<number>, job: Job): Promise<void> {
  const { workspace, ceiling, capacity, index } = table;
  const { isUsed, strays } = residuesOf(moves);
  const modulus = isUsed.length;
  const reaches = new Uint32Array((modulus * LANES) / 32);
  for (let bit = 0; bit < modulus * LANES; bit++) {
    if (isUsed[(Math.floor(bit / LANES) + (bit % LANES)) % modulus]) reaches[bit >>> 5] |= 1 << (bit & 31);
  }
  const witnesses = workspace.allocate(CONTEXT_BYTES);
  const lists = workspace.allocate(modulus * ceiling * LIST_BYTES);
  workspace.kernel.layOutWitnesses(context, witnesses, lists, workspace.allocate(capacity / 8 + LANES));
  workspace.kernel.describeResidues(
    witnesses,
    modulus,
    upload(workspace, reaches),
    upload(workspace, strays),
    strays.length,
  );
  for (let end = 0; end < index; end += HEAPS_LISTED_AT_ONCE) {
    workspace.kernel.listWitnesses(context, end);
    await job.yield();
  }
}
