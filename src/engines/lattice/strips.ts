// Values of two heaps that never grow, sixteen cells at a time: drives assembly/lattice/strips.ts, and reads each band
// as it is finished. docs/kernels/lattice.md explains the method.
import { BAND_ROWS } from "../../generated/lattice.js";
import type { Values } from "../stream.js";
import type { LatticeWorkspace } from "./memory.js";
import type { Blocks } from "./stream.js";
import { layOut } from "./strip-layout.js";
import type { StripPlan } from "./strip-plan.js";
import { sizesOf } from "./strip-sizes.js";
import { BLOCK_CELLS } from "./tuning.js";

export { canMirror, planStrips, type StripPlan } from "./strip-plan.js";
export { bytesForStrips } from "./strip-sizes.js";

/** Solves the bands, and yields each one's number once it is done. Undefined lets the caller yield. */
export function* bandByBand(
  workspace: LatticeWorkspace,
  strips: StripPlan,
  table: number,
): Generator<number | undefined, void> {
  const { kernel } = workspace;
  const { bandRows, bandsOpen } = sizesOf(strips);
  const bands = Math.ceil(strips.rows / bandRows);
  const crew = workspace.crew("takePiece", table, strips.threads - 1);
  for (let band = 0; band < bands; band++) {
    kernel.openBands(table, band, Math.min(bands, band + bandsOpen));
    while (!kernel.isBandDone(table, band)) {
      // A caller that reads rows may want only the start of the table, so then the first band starts no helper.
      if (band > 0 || strips.counts) crew.startHelpers();
      kernel.takePiece(table, 0);
      yield;
    }
    yield band;
  }
}

export function* stripByStrip(workspace: LatticeWorkspace, strips: StripPlan): Blocks {
  const { valueShift } = sizesOf(strips);
  const [rows, columns] = strips.corner.map((heap) => heap + 1);
  const blockRows = Math.ceil(BLOCK_CELLS / columns);
  const table = yield* layOut(workspace, strips);
  const out = workspace.allocate((blockRows * columns) << valueShift);
  for (const band of bandByBand(workspace, strips, table)) {
    if (band === undefined) {
      yield;
      continue;
    }
    const end = Math.min(rows, (band + 1) * BAND_ROWS);
    for (let x = band * BAND_ROWS; x < end; x += blockRows) {
      const count = Math.min(blockRows, end - x);
      workspace.kernel.copyRows(table, x, count, columns, out);
      yield workspace.view<Values>(valueShift === 1 ? Uint16Array : Uint32Array, out, count * columns);
    }
  }
}
