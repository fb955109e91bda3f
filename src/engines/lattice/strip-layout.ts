// Writes a strips table's description into a workspace. assembly/lattice/layout.ts defines the words and the memory.
import type { Vector } from "../../games/shapes/lattice.js";
import {
  ANY_OTHERS,
  CellClass,
  LANES,
  MOST_PLAIN_RAYS,
  NO_OTHERS,
  ONE_GENERAL_RAY,
  SCRATCH_BYTES,
  SQUARE_BYTES,
  StripMove,
  StripRay,
  StripTable,
  Summaries,
} from "../../generated/lattice.js";
import type { Fields } from "../../runtime/wasm/struct.js";
import { type LatticeWorkspace, storeRecords } from "./memory.js";
import { type Gate, lengthOf } from "./strip-moves.js";
import { imageOf, STRIP_LOOPS, type StripPlan } from "./strip-plan.js";
import { type PlacedRay, type StripSizes, sizesOf } from "./strip-sizes.js";
import { CONDITIONS_PER_YIELD, MOST_TOUCHED_ASPECT } from "./tuning.js";

const KINDS_MARGIN: number = 2 * LANES;

type Kinds = { readonly rowKinds: number; readonly columnKinds: number };

/** What every step of the layout needs. */
interface Target {
  readonly workspace: LatticeWorkspace;
  readonly strips: StripPlan;
  readonly sizes: StripSizes;
}

/** The plain rays come first in a sum's addresses, and the general ones after the room for five. */
const indexInSum = (index: number, { plain }: StripPlan): number =>
  index < plain.length ? index : index - plain.length + MOST_PLAIN_RAYS;

/** Tests each heap of the box, yielding now and then. */
function* storeKinds({ workspace, strips }: Target): Generator<undefined, Kinds> {
  const { conditions } = strips.moves;
  if (conditions.length === 0) return { rowKinds: 0, columnKinds: 0 };
  const largest = Math.max(...strips.corner);
  const [rowKinds, start] = [0, 1].map(() => workspace.allocate(largest + 1 + 2 * KINDS_MARGIN) + KINDS_MARGIN);
  const [ofRows, ofColumns] = [rowKinds, start].map((address) => workspace.view(Uint8Array, address, largest + 1));
  for (let heap = 0; heap <= largest; heap++) {
    let kind = 0;
    for (let bit = 0; bit < conditions.length; bit++) if (conditions[bit](heap)) kind |= 1 << bit;
    ofRows[heap] = kind << conditions.length;
    ofColumns[largest - heap] = kind;
    if (heap % CONDITIONS_PER_YIELD === 0) yield;
  }
  return { rowKinds, columnKinds: start + largest };
}

const moveRecord = ({ recent }: StripSizes, take: Vector, indexInSum: number = 0): Fields<typeof StripMove> => ({
  rowsBack: take[0],
  bytesBack: recent.sumBytes * lengthOf(take),
  indexInSum,
});

function storeRecordedMoves({ workspace, strips, sizes }: Target) {
  const [leaving, entering] = (["leaving", "entering"] as const).map((part) =>
    sizes.placed.flatMap(({ ray }, index) =>
      ray[part].map((take) => moveRecord(sizes, take, indexInSum(index, strips))),
    ),
  );
  const [start, recordedEnd] = storeRecords(workspace, StripMove, [...leaving, ...entering]);
  return { leaving: start, entering: start + StripMove.bytes * leaving.length, recordedEnd };
}

/** Allocates the slabs, and gives the addresses of the first StripRay, of the lines by sum and of slab 0. */
function storeRays(target: Target): { rays: number; linesBySum: number; firstSlab: number } {
  const { workspace, strips, sizes } = target;
  const { placed, addressesPerSum } = sizes;
  const sums = strips.rows + strips.columns;
  const rays = workspace.allocate(StripRay.bytes * placed.length);
  const linesBySum = workspace.allocate(4 * addressesPerSum * sums);
  const firstSlab = workspace.allocate(sizes.slabs * sizes.slabBytes);
  let free = firstSlab;
  for (const [index, { ray, phases, origin, groups, margin, phaseBytes, bytes }] of placed.entries()) {
    const [stepX, stepY] = ray.step;
    const lines = free + margin;
    free += bytes;
    const first = indexInSum(index, strips);
    // The last plain ray stands in for any that are missing.
    const end = index === strips.plain.length - 1 ? MOST_PLAIN_RAYS : first + 1;
    const addresses = workspace.view(Int32Array, linesBySum, addressesPerSum * sums);
    for (let sum = 0; sum < sums; sum++) {
      const line = lines + (sum % phases) * phaseBytes + origin - stepX * Math.floor(sum / phases);
      for (let at = first; at < end; at++) addresses[sum * addressesPerSum + at] = line;
    }
    const image = strips.mirrors ? imageOf(ray, strips) : ray;
    workspace.structAt(StripRay, rays + StripRay.bytes * index).set({
      stepX,
      stepY,
      phaseBytes,
      origin,
      lines,
      indexInSum: first,
      groupCount: groups,
      image: rays + StripRay.bytes * placed.findIndex((other) => other.ray === image),
    });
  }
  return { rays, linesBySum, firstSlab };
}

/** Marks the lines that hold no solved cell and, among rows or columns, those that are not of this kind. */
function storeIgnored({ workspace, strips }: Target, placed: PlacedRay, kinds: Kinds, kind: number): number {
  const { ray, phases, origin, farthest, groups, margin, phaseBytes, bytes, summaryCount } = placed;
  const [a, b] = ray.step;
  const start = workspace.allocate(bytes);
  const ignored = workspace.view(Uint8Array, start, bytes);
  const kindOf = summaryCount > 1 && workspace.view(Uint8Array, kinds.rowKinds, Math.max(strips.rows, strips.columns));
  for (let phase = 0; phase < phases; phase++) {
    for (let place = 0; place < LANES * groups; place++) {
      // This is b * x - a * y at every cell of the line.
      const offset = phases * (place - origin) - a * phase;
      const isOutside = offset > farthest || offset < -a * (strips.columns - 1);
      const isIgnored =
        isOutside || (kindOf && kindOf[Math.abs(offset) / (a + b)] !== kind << strips.moves.conditions.length);
      if (isIgnored) ignored[phase * phaseBytes + margin + place] = 255;
    }
  }
  return start + margin;
}

function storeClasses(target: Target, rays: number, kinds: Kinds): [start: number, end: number] {
  const { workspace, strips, sizes } = target;
  const summariesByKind = sizes.placed.map((placed, index) =>
    Array.from({ length: placed.summaryCount }, (_, kind) => ({
      ray: rays + StripRay.bytes * index,
      bits: workspace.allocate(placed.groups * sizes.summaryBytes),
      ignored: storeIgnored(target, placed, kinds, kind),
    })),
  );
  const kindCount = 2 ** strips.moves.conditions.length;
  const records = Array.from({ length: sizes.classCount }, (_, number): Fields<typeof CellClass> => {
    const [rowKind, columnKind] = [Math.floor(number / kindCount), number % kindCount];
    const isOpen = ({ gate }: { gate: Gate }): boolean => (gate & rowKind & columnKind) === gate;
    const openRays = [...sizes.placed.keys()].filter((index) => isOpen(sizes.placed[index].ray));
    const ownSummaries = openRays.flatMap((index) => {
      const { ray, summaryCount } = sizes.placed[index];
      const kind = ray.step[0] === 0 ? rowKind : columnKind;
      return summariesByKind[index][summaryCount > 1 ? kind : 0] ?? [];
    });
    const general = openRays.filter((index) => index >= strips.plain.length).map((index) => indexInSum(index, strips));
    const generalRays = workspace.allocate(4 * general.length);
    workspace.view(Uint32Array, generalRays, general.length).set(general);
    const takes = strips.moves.vectors.filter(isOpen).map(({ take }) => moveRecord(sizes, take));
    const [vectors, vectorsEnd] = storeRecords(workspace, StripMove, takes);
    const [summaries, summariesEnd] = storeRecords(workspace, Summaries, ownSummaries);
    return {
      others: takes.length > 0 ? ANY_OTHERS : ([NO_OTHERS, ONE_GENERAL_RAY][general.length] ?? ANY_OTHERS),
      generalRays,
      generalRaysEnd: generalRays + 4 * general.length,
      vectors,
      vectorsEnd,
      summaries,
      summariesEnd,
      listOffset: SCRATCH_BYTES + number * sizes.listBytes,
    };
  });
  return storeRecords(workspace, CellClass, records);
}

/** Gives the address of the StripTable. */
export function* layOut(workspace: LatticeWorkspace, strips: StripPlan): Generator<undefined, number> {
  const sizes = sizesOf(strips);
  const target = { workspace, strips, sizes };
  const { rows, columns, terminalSum } = strips;
  const { slabs, slabBytes, summaryBytes, rowBytes, ringRows, valueShift, scratchBytes, squaresAcross, recent } = sizes;
  const kinds = yield* storeKinds(target);
  const { rays, linesBySum, firstSlab } = storeRays(target);
  const [classes, classesEnd] = storeClasses(target, rays, kinds);
  return workspace.struct(StripTable, {
    rays,
    raysEnd: rays + StripRay.bytes * sizes.placed.length,
    plainEnd: rays + StripRay.bytes * strips.plain.length,
    loopPlainRays: STRIP_LOOPS[strips.loop],
    isQueen: strips.isQueen,
    classes,
    classesEnd,
    ...kinds,
    slabs,
    slabBytes,
    summaryBytes,
    firstSlab,
    // In a long box each slab serves only some of its lines, so most of its pages are best never touched.
    touchedSlabs: Math.max(rows, columns) <= MOST_TOUCHED_ASPECT * Math.min(rows, columns) ? 0 : slabs,
    columns,
    rows,
    bandRows: sizes.bandRows,
    lastColumn: strips.corner[1],
    lastRow: strips.corner[0],
    mirrors: strips.mirrors,
    countsOffset: strips.counts ? sizes.countsOffset : 0,
    terminalSum,
    values: workspace.allocate(ringRows * rowBytes),
    rowBytes,
    rowMask: ringRows - 1,
    valueShift,
    scratch: workspace.allocate(strips.threads * scratchBytes),
    scratchBytes,
    linesBySum,
    sumBytes: 4 * sizes.addressesPerSum,
    recent: recent.bytes === 0 ? 0 : workspace.allocate(recent.bytes) + recent.sumBytes * recent.sumsBack,
    recentSumBytes: recent.sumBytes,
    bytePlanes: recent.bytePlanes,
    planeBytes: recent.planeBytes,
    recentMask: recent.ringRows - 1,
    columnsBack: recent.columnsBack,
    ...storeRecordedMoves(target),
    mirror: strips.mirrors && !strips.counts ? workspace.allocate(ringRows * rowBytes) : 0,
    squares: workspace.allocate(squaresAcross ** 2 * SQUARE_BYTES),
    squaresAcross,
    progress: workspace.allocate(sizes.progressBytes),
  }).address;
}
