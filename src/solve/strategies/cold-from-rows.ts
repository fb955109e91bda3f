// Any table gives the cold positions: they are its zeroes.
import { boundsOf, RowCursor } from "../../engines/rows.js";
import type { ColdBatches } from "../../engines/stream.js";
import type { RangeRun } from "../run.js";
import { Source, type SourceSettings } from "../source.js";
import type { StrategyFor } from "../strategy.js";

export const SETTINGS_FOR_COLD: SourceSettings = { outcomesOnly: true, stopsAtPeriod: true };

export async function* positionsOfValue(run: RangeRun, source: Source, value: number): ColdBatches {
  const cursor = new RowCursor(run.game, boundsOf(run), run.from);
  const heaps = cursor.position.length;
  let batch = new Float64Array(0);
  for (let block = await source.next(); block; block = await source.next()) {
    if (batch.length < heaps * block.length) batch = new Float64Array(heaps * block.length);
    let length = 0;
    let row = 0;
    for (let next = 0; next < block.length; next++) {
      if (block[next] !== value) continue;
      cursor.skip(next - row);
      row = next;
      for (let heap = 0; heap < heaps; heap++) batch[length++] = cursor.position[heap];
    }
    cursor.skip(block.length - row);
    yield batch.subarray(0, length);
  }
}

async function* zeroesThenPeriod(run: RangeRun, source: Source): ColdBatches {
  const { job, to } = run;
  try {
    yield* positionsOfValue(run, source, 0);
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

export function coldFromRows(
  run: RangeRun,
  planRows: (settings: SourceSettings) => StrategyFor<"rows">[],
): StrategyFor<"cold"> {
  const rows = planRows(SETTINGS_FOR_COLD);
  return {
    method: rows[0].method,
    // The cheaper ones may have nothing to say.
    cost: Math.max(...rows.map(({ cost }) => cost)),
    readsRows: true,
    async open() {
      const source = await Source.open(run, rows, SETTINGS_FOR_COLD);
      return {
        batches: zeroesThenPeriod(run, source),
        get method() {
          return source.method;
        },
      };
    },
  };
}
