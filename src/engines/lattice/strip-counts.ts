// The statistics of a strips table, which its threads count as they solve it: see assembly/lattice/counts.ts.
import { COUNTERS, Counts, StripTable } from "../../generated/lattice.js";
import type { Job } from "../../runtime/job.js";
import type { TableCounts } from "../stream.js";
import type { LatticeWorkspace } from "./memory.js";
import { layOut } from "./strip-layout.js";
import { sizesOf } from "./strip-sizes.js";
import { bandByBand, bytesForStrips, type StripPlan } from "./strips.js";

/** The plan for counting the same table, if the kernel can. */
export function countingPlan(strips: StripPlan, job: Job): StripPlan | undefined {
  const counting = { ...strips, counts: true };
  return strips.moves.largestValue < 2 ** 16 && bytesForStrips(counting) <= job.memory ? counting : undefined;
}

function addUpThreads(workspace: LatticeWorkspace, strips: StripPlan, address: number): TableCounts {
  const table = workspace.structAt(StripTable, address);
  const first = table.get("scratch") + table.get("countsOffset");
  const threads = Array.from({ length: strips.threads }, (_, index) =>
    workspace.structAt(Counts, first + index * table.get("scratchBytes")),
  );
  const ceiling = Math.max(...threads.map((counts) => counts.get("ceiling")));
  const counters = new Float64Array(ceiling);
  let [checksum, maxRow] = [0n, Number.POSITIVE_INFINITY];
  for (const counts of threads) {
    checksum += BigInt(counts.get("checksumLow")) + (BigInt(counts.get("checksumHigh")) << 32n);
    if (counts.get("ceiling") === ceiling) maxRow = Math.min(maxRow, counts.get("maxIndex"));
    const words = workspace.view(Uint32Array, counts.address + COUNTERS, 2 * ceiling);
    for (let value = 0; value < ceiling; value++) counters[value] += words[2 * value] + words[2 * value + 1] * 2 ** 32;
  }
  const position = (strips.corner[0] + 1) * (strips.corner[1] + 1);
  return { position, max: ceiling - 1, maxRow, checksum: BigInt.asUintN(64, checksum), counters };
}

/** `strips` is from `countingPlan`. */
export async function countStrips(workspace: LatticeWorkspace, strips: StripPlan, job: Job): Promise<TableCounts> {
  const [rows, columns] = strips.corner.map((heap) => heap + 1);
  const { bandRows } = sizesOf(strips);
  function* solve(): Generator<undefined, number> {
    const table = yield* layOut(workspace, strips);
    for (const band of bandByBand(workspace, strips, table)) {
      if (band !== undefined) job.report(Math.min(rows, (band + 1) * bandRows) * columns, rows * columns);
      yield;
    }
    return table;
  }
  for (const steps = solve(); ; ) {
    if (job.shouldYield) await job.yield();
    const { done, value } = steps.next();
    if (done) return addUpThreads(workspace, strips, value);
  }
}
