import { type Variant, variantOf } from "../engines/play.js";
import type { ColdBatches } from "../engines/stream.js";
import { tableHeaps } from "../games/game.js";
import { subjectFields } from "../io/format.js";
import { admit } from "../runtime/admission.js";
import { openListing } from "../solve/listing/index.js";
import type { Provenance } from "../solve/provenance.js";
import type { RangeRun } from "../solve/run.js";
import { readListRequest, requestFields } from "./listing.js";
import { type Bound, type ColdOptions, type Count, type GameInput, type ReportedBound, startRun } from "./options.js";

export interface ColdPositions<To = number> extends Provenance, Variant {
  readonly game: string;
  /** Each of these is present where the call had it. With a line, `heaps` is 1, and a position is its n. */
  readonly along?: string;
  readonly order?: "antidiagonals" | "triangle";
  readonly value?: number;
  readonly pairs?: true;
  readonly column?: string;
  readonly terms?: number;
  readonly heaps: number;
  readonly from: number;
  readonly to: To;
  /** In ascending order and with mirror images, unless the options say otherwise. */
  readonly positions: number[][];
  /** With `column`, its term for each pair: a bigint past 2^53, and rounded to 12 places if it is no whole number. */
  readonly values?: (number | bigint)[];
}

const POSITIONS_PER_YIELD = 4096;
/** What an array of numbers costs the JavaScript heap, beyond its numbers. */
const ARRAY_BYTES = 56;
const HEAP_BYTES = 2 ** 30;

async function gatherPositions(run: RangeRun, batches: ColdBatches): Promise<number[][]> {
  const heaps = tableHeaps(run.game);
  const job = run.job.with({ memory: Math.min(run.job.memory, HEAP_BYTES) });
  const positions: number[][] = [];
  for await (const batch of batches) {
    for (let at = 0; at < batch.length; at += heaps) {
      const position = new Array<number>(heaps);
      for (let heap = 0; heap < heaps; heap++) position[heap] = batch[at + heap];
      positions.push(position);
      if (positions.length % POSITIONS_PER_YIELD === 0) await job.yield();
    }
    const [reached = 0] = positions.at(-1) ?? [];
    const bytesFor = (last: number): number => ((ARRAY_BYTES + 8 * heaps) * positions.length * last) / (reached || 1);
    job.requireRoom("the list of cold positions", reached, bytesFor, "`writeCold` streams it");
  }
  return positions;
}

/** The cold positions of a range, found without their values where that is faster. */
export async function cold<To extends Bound = Count>(
  game: GameInput,
  options: ColdOptions<To>,
): Promise<ColdPositions<ReportedBound<To>>> {
  const request = readListRequest(startRun(game, options), options ?? {});
  const { run, first, column } = request;
  return admit(run.job, async () => {
    const listing = openListing(request);
    const positions = await gatherPositions(run, listing.batches);
    const values: (number | bigint)[] = [];
    for (let at = 0; column && at < positions.length; at++) {
      values.push(column.at(first + at, positions[at][0], positions[at][1]));
      if (run.job.shouldYield) await run.job.yield();
    }
    const { to, ...provenance } = listing.summary();
    const range = { heaps: tableHeaps(run.game), from: run.from + first, to: to as ReportedBound<To> };
    const layout = { ...subjectFields(run), ...range, ...variantOf(run), ...requestFields(request) };
    return { ...layout, positions, ...(column && { values }), ...provenance };
  });
}
