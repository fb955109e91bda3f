// The period search as a record keeps it. Its findings stand in the index, and its file has what it needs to go on: the
// fingerprints, and the candidates that are not yet compared. A comparison that was cut short starts again.
import { narrowed, type State } from "../../engines/stream.js";
import type { Game } from "../../games/game.js";
import { factsOf } from "../../games/shapes/kinds.js";
import type { Theorem } from "../../games/shapes/periodicity.js";
import { packState, unpackState } from "../../io/packed-state.js";
import { fileOf, type PeriodClaims, RecordFault, type RecordFile } from "../../io/record/format.js";
import type { ProverState } from "../../theory/period/prover.js";
import type { RepeatSearchState } from "../../theory/period/repeat-search.js";
import { type ProvedPeriod, proofOf } from "../../theory/period/result.js";
import type { RecordReader } from "./reader.js";

const LENGTH_BYTES = 4;

export const theoremOf = (game: Game): Theorem | undefined => factsOf(game).theorem?.(false);

/** The edges of the probes under way are most of a search, and seldom need their 32 bits. */
function withEdges(search: RepeatSearchState | undefined, convert: (edges: Uint32Array) => unknown): State | undefined {
  const probes = search?.recurrences.probes.map((probe) => ({ ...probe, edges: convert(probe.edges) }));
  return search && ({ ...search, recurrences: { ...search.recurrences, probes } } as State);
}

export function writeSearch({ proofs, patterns, proof, settled }: ProverState): {
  claims: PeriodClaims;
  file: RecordFile;
} {
  const { json, arrays } = packState({ proofs: withEdges(proofs, narrowed), patterns: withEdges(patterns, narrowed) });
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUInt32LE(json.length);
  const file = fileOf(Buffer.concat([length, json, ...arrays]), "search");
  const found = proof && { period: proof.period, preperiod: proof.preperiod, saltus: proof.saltus };
  return { claims: { settled, proof: found, search: file.name }, file };
}

export function proofIn({ run, end }: RecordReader, { proof }: PeriodClaims): ProvedPeriod | undefined {
  const theorem = theoremOf(run.game);
  const proved = proof && theorem && proofOf(theorem, proof, end);
  if (proof && !proved) throw new RecordFault("it has too few heaps to prove its period");
  return proved;
}

export async function readSearch(record: RecordReader, claims: PeriodClaims): Promise<ProverState> {
  const bytes = Buffer.from((await record.file(claims.search)).bytes);
  const found = { settled: claims.settled, proof: proofIn(record, claims) };
  try {
    let at = LENGTH_BYTES + bytes.readUInt32LE();
    const { state, arrays } = unpackState(bytes.subarray(LENGTH_BYTES, at));
    for (const array of arrays) at += bytes.copy(array, 0, at);
    const searches = [state.proofs, state.patterns] as (RepeatSearchState | undefined)[];
    const [proofs, patterns] = searches.map((search) => withEdges(search, (edges) => new Uint32Array(edges)));
    const isInStep = searches.every((search) => !search || search.recurrences.position === record.end + 1);
    if (at === bytes.length && isInStep) return { proofs, patterns, ...found } as ProverState;
  } catch {}
  throw new RecordFault(`${claims.search} is not the period search of these heaps`);
}
