// Any lattice shape, a cell at a time: lays out the memory of assembly/lattice/cells.ts, and gives it runs of cells in
// an order that puts every option before its position.
import { dot, rankOf, runsOf } from "../../games/shapes/lattice-region.js";
import {
  CellRay,
  CellTable,
  MISERE_OUTCOMES,
  Move,
  MoveGroup,
  NORMAL_OUTCOMES,
  VALUES,
} from "../../generated/lattice.js";
import type { Job } from "../../runtime/job.js";
import type { Fields } from "../../runtime/wasm/struct.js";
import { type Values, valuesTypeFor } from "../stream.js";
import {
  type LatticeWorkspace,
  powerOfTwoAbove,
  storeCondition,
  storeMoves,
  storeRayMoves,
  storeRecords,
} from "./memory.js";
import { groupSingleMoves, type MovePlan } from "./plan.js";
import { type Blocks, rowsOfBox } from "./stream.js";
import { BLOCK_CELLS, KERNEL_STEPS_PER_YIELD } from "./tuning.js";

/** Twice in the kernel's memory, and once as an array on the host. */
const BYTES_PER_SINGLE_MOVE: number = 2 * Move.bytes + 80;
const MODES = { values: VALUES, normal: NORMAL_OUTCOMES, misere: MISERE_OUTCOMES };

const ringCells = ({ region, cellsBack }: MovePlan): number =>
  Math.min(region.cells, powerOfTwoAbove(Math.max(cellsBack, BLOCK_CELLS)));

export function bytesForCells(plan: MovePlan): number {
  const { region, setRays, setBytes, largestValue, singleMoveCount, shape } = plan;
  const table = ringCells(plan) * valuesTypeFor(largestValue).BYTES_PER_ELEMENT;
  const sets = setRays.reduce((sum, { step }) => sum + rankOf(region, step) * setBytes, 0);
  const conditions = (shape.rays ?? []).filter((ray) => ray.whenEachHeap).length * Math.max(...region.extents);
  return table + sets + conditions + 4 * largestValue + BYTES_PER_SINGLE_MOVE * singleMoveCount;
}

interface CellMemory {
  readonly address: number;
  readonly values: Values;
  /** An estimate of the work, which sizes the kernel's calls. */
  readonly stepsPerCell: number;
}

function* layOut(workspace: LatticeWorkspace, plan: MovePlan): Generator<undefined, CellMemory> {
  const { region, setBytes, largestValue } = plan;
  const largestHeap = Math.max(...region.extents);
  let stepsPerCell = 8;
  const rayRecords: Fields<typeof CellRay>[] = [];
  for (const { step, entering, leaving, condition } of plan.setRays) {
    const [takeX, takeY, takeZ] = step;
    const setCount = rankOf(region, step);
    rayRecords.push({
      takeX,
      takeY,
      takeZ,
      ...storeRayMoves(workspace, region, leaving, entering),
      condition: yield* storeCondition(workspace, condition, largestHeap),
      sets: workspace.allocate(setCount * setBytes),
      setCount,
    });
    stepsPerCell += 4 * entering.length + setBytes / 16;
  }
  const groupRecords: Fields<typeof MoveGroup>[] = [];
  for (const group of groupSingleMoves(plan)) {
    const condition = yield* storeCondition(workspace, group.condition, largestHeap);
    const [moves, movesEnd] = storeMoves(workspace, region, group.moves);
    groupRecords.push({ condition, moves, movesEnd, usable: workspace.allocate(movesEnd - moves) });
    stepsPerCell += group.moves.length;
  }
  const type = valuesTypeFor(largestValue);
  const cells = ringCells(plan);
  const values = workspace.allocate(cells * type.BYTES_PER_ELEMENT);
  const [rays, raysEnd] = storeRecords(workspace, CellRay, rayRecords);
  const [groups, groupsEnd] = storeRecords(workspace, MoveGroup, groupRecords);
  const { address } = workspace.struct(CellTable, {
    values,
    ringMask: cells < region.cells ? cells - 1 : -1,
    valueBytes: type.BYTES_PER_ELEMENT,
    heaps: plan.heaps,
    terminalSum: plan.shape.terminal?.sumAtMost ?? -1,
    mode: MODES[plan.outcomes ?? "values"],
    setBytes,
    rays,
    raysEnd,
    groups,
    groupsEnd,
    usedSets: workspace.allocate(4 * plan.setRays.length),
    stamps: workspace.allocate(4 * (largestValue + 1)),
    stampCount: largestValue + 1,
  });
  return { address, values: workspace.view<Values>(type, values, cells), stepsPerCell };
}

/** Where no heap grows, each block is a stretch of the ring buffer. Otherwise the whole region comes first. */
export function* cellByCell(workspace: LatticeWorkspace, plan: MovePlan, job: Job): Blocks {
  const { region } = plan;
  const { address, values, stepsPerCell } = yield* layOut(workspace, plan);
  const cellsPerYield = Math.min(BLOCK_CELLS, Math.ceil(KERNEL_STEPS_PER_YIELD / stepsPerCell));
  let blockStart = 0;
  let filled = 0;
  for (const { start, stride, count } of runsOf(region)) {
    if (count === 0) yield;
    const cellStep = dot(region.strides, stride);
    for (let t = 0; t < count; ) {
      const room = region.grows ? cellsPerYield : Math.min(cellsPerYield, values.length - blockStart);
      const length = Math.min(count - t, room - filled);
      const at = [start[0], start[1] + t * stride[1], start[2] + t * stride[2]] as const;
      const cell = dot(region.strides, at);
      workspace.kernel.fillRun(address, ...at, stride[1], stride[2], cell, cellStep, rankOf(region, at), length);
      t += length;
      filled += length;
      if (filled < room) continue;
      if (region.grows) job.report(dot(region.weights, at), region.topLevel + 1);
      yield region.grows ? undefined : values.subarray(blockStart, blockStart + filled);
      blockStart = (blockStart + filled) % values.length;
      filled = 0;
    }
  }
  if (region.grows) yield* rowsOfBox(region, values);
  else yield values.subarray(blockStart, blockStart + filled);
}
