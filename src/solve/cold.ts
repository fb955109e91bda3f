import { hasReaches, openColdPairs } from "../engines/cold-pairs.js";
import { RowCursor } from "../engines/rows.js";
import type { ColdBatches } from "../engines/stream.js";
import { type Position, tableHeaps } from "../games/game.js";
import { formulaOf, trustsFormula } from "./formulas.js";
import type { Method } from "./provenance.js";
import type { RangeRun } from "./run.js";
import { Source } from "./source.js";

/** `method` is final once the batches have ended. */
export interface ColdSource {
  readonly method: Method;
  readonly batches: ColdBatches;
}

const BATCH = 4096;

async function* batchesOfList({ game, job, to }: RangeRun, positions: Iterable<Position>): ColdBatches {
  const batch = new Float64Array(BATCH * tableHeaps(game));
  let length = 0;
  for (const position of positions) {
    for (const heap of position) batch[length++] = heap;
    if (length < batch.length) continue;
    yield batch;
    length = 0;
    job.report(position[0], to + 1);
    await job.yield();
  }
  yield batch.subarray(0, length);
}

async function* coldRowsOf({ game, from, to }: RangeRun, source: Source): ColdBatches {
  const cursor = new RowCursor(game, to, from);
  const heaps = cursor.position.length;
  let batch = new Float64Array(0);
  for (let block = await source.next(); block; block = await source.next()) {
    if (batch.length < heaps * block.length) batch = new Float64Array(heaps * block.length);
    let length = 0;
    let row = 0;
    for (let next = 0; next < block.length; next++) {
      if (block[next] !== 0) continue;
      cursor.skip(next - row);
      row = next;
      for (let heap = 0; heap < heaps; heap++) batch[length++] = cursor.position[heap];
    }
    cursor.skip(block.length - row);
    yield batch.subarray(0, length);
  }
}

/** From the table, and from its period once that is proved. */
function coldFromTable(run: RangeRun): ColdSource {
  const { job, to } = run;
  let source: Source | undefined;
  async function* batches(): ColdBatches {
    source = await Source.open(run, { outcomesOnly: true, stopsAtPeriod: true });
    try {
      yield* coldRowsOf(run, source);
      for (const batch of source.periodic?.coldHeaps(source.position, to) ?? []) {
        yield batch;
        job.report(batch.at(-1) ?? source.position, to + 1);
        await job.yield();
      }
      job.report(source.end, source.end);
    } finally {
      source.close();
    }
  }
  return {
    batches: batches(),
    get method() {
      return source?.method ?? "kernel";
    },
  };
}

async function* onFirstRead(open: () => Promise<ColdBatches>): ColdBatches {
  yield* await open();
}

async function* startingAt(from: number, batches: ColdBatches): ColdBatches {
  for await (const batch of batches) yield batch[0] >= from ? batch : batch.filter((heap) => heap >= from);
}

/** Chooses how to find cold positions: by the formula's list, by a kernel that needs no values, or from the table. */
export function openCold(run: RangeRun): ColdSource {
  const { game, misere, from, to } = run;
  const listed = trustsFormula(run) ? formulaOf(game, misere)?.cold?.(to) : undefined;
  if (listed) return { method: "formula", batches: startingAt(from, batchesOfList(run, listed)) };
  const request = { to, job: run.job, outcomes: misere ? "misere" : "normal" } as const;
  if (run.engine !== "reference" && game.shape?.kind === "infinite-subtraction") {
    const { shape } = game;
    const open = async (): Promise<ColdBatches> =>
      (await import("../engines/subtraction/index.js")).coldSubtraction(shape, request);
    return { method: "kernel", batches: startingAt(from, onFirstRead(open)) };
  }
  if (run.engine !== "reference" && game.shape?.kind === "lattice") {
    const open = async (): Promise<ColdBatches> =>
      (await import("../engines/lattice/cold.js")).coldLattice(game, request);
    return { method: "kernel", batches: onFirstRead(open) };
  }
  if (run.engine !== "reference" && hasReaches(game)) {
    return { method: "search", batches: openColdPairs(game, to, run.job, misere) };
  }
  return coldFromTable(run);
}
