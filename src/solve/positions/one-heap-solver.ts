import { collect } from "../../api/table.js";
import type { PeriodicValues } from "../../engines/periodic.js";
import { NimberError } from "../../errors.js";
import { max, min } from "../../numbers/integers.js";
import type { OneHeapShape } from "../../reference/one-heap.js";
import { type HeapValues, heapMovesTo } from "../../theory/heap-moves.js";
import { hasPeriodTheorem, PERIOD_SEARCH_TO, provePeriodic } from "../periodic.js";
import type { Method } from "../provenance.js";
import { MAX_HEAP, type Run } from "../run.js";
import { withSource } from "../source.js";
import { spellPosition } from "./components.js";
import { pickRows } from "./picking.js";
import type { Needs, PositionSolver } from "./solver.js";

/** Past this, a heap is computed only on request: a stream could reach any heap, but not in a lifetime. */
const COMPUTED_UNASKED = 2 ** 33;

type Loaded = HeapValues & { readonly method: Method };

const fromPeriod = (periodic: PeriodicValues): Loaded => ({
  at: (heap) => periodic.atBig(heap),
  periodic,
  method: "period",
});

async function throughPeriod(run: Run, heap: bigint, to: number = PERIOD_SEARCH_TO): Promise<Loaded> {
  const tooLarge = `heap ${spellPosition([heap])} is too large to compute`;
  if (run.engine !== "auto") throw new NimberError("LIMIT", `${tooLarge}, and --engine ${run.engine} uses no period`);
  if (!hasPeriodTheorem(run.game)) {
    throw new NimberError("LIMIT", `${tooLarge}, and no theorem can prove a period of ${run.game.name}`);
  }
  const periodic = await provePeriodic(run, to);
  if (periodic) return fromPeriod(periodic);
  const cause = `${run.game.name} has no period proved up to ${to}; a larger --to looks further`;
  throw new NimberError("LIMIT", `${tooLarge}, and ${cause}`);
}

async function load(run: Run, shape: OneHeapShape, needs: Needs): Promise<Loaded> {
  const heaps = needs.positions.map(([heap]) => heap);
  const [least, largest] = [heaps.reduce(min), heaps.reduce(max)];
  const reach = shape.kind === "subtraction" ? (shape.moves.at(-1) ?? 0) : Number.POSITIVE_INFINITY;
  const range = { ...run, from: Math.max(0, Number(least) - (needs.moves ? reach : 0)), to: Number(largest) };
  const bound = run.engine === "auto" ? (needs.to ?? COMPUTED_UNASKED) : MAX_HEAP;
  const mayBePeriodic = run.engine === "auto" && hasPeriodTheorem(run.game);
  const overflows = mayBePeriodic && needs.moves && 2 * (range.to - range.from) > run.job.memory;
  if (largest > bound || overflows) return throughPeriod(run, largest, needs.to);

  return withSource(range, { stopsAtPeriod: true }, async (source) => {
    if (!needs.moves) {
      const picked = await pickRows(source, heaps.map(Number));
      if (source.periodic) return fromPeriod(source.periodic);
      return { at: (heap) => BigInt(picked.get(Number(heap)) as number), method: source.method };
    }
    const values = await collect(range, source);
    if (source.periodic) return fromPeriod(source.periodic);
    return { at: (heap) => BigInt(values[Number(heap) - range.from]), method: source.method };
  });
}

/** From the table up to the largest heap, or from a period that is proved on the way. */
export async function openOneHeapSolver(run: Run, shape: OneHeapShape, needs: Needs): Promise<PositionSolver> {
  const values = await load(run, shape, needs);
  return {
    method: values.method,
    value: async ([heap]) => values.at(heap),
    isCold: async ([heap]) => values.at(heap) === 0n,
    async *movesTo([heap], target) {
      for (const option of heapMovesTo(shape, values, heap, target)) {
        if (option) yield option;
        else if (run.job.shouldYield) await run.job.yield();
      }
    },
    close() {},
  };
}
