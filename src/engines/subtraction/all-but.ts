// An all-but set: every amount is a move, except those of a finite set X. The allowed amounts form a few runs, the last
// with no end. A value that lies further back than max(X) is *settled*: it is an option of every later heap. Values
// first occur in ascending order, so a count stands for all the settled ones, and a sliding window holds the rest.
import { errorWithFacts } from "../../errors.js";
import type { AllButShape } from "../../games/shapes/all-but.js";
import type { State, Stream, StreamRequest } from "../stream.js";
import { constantFiller, type Filler } from "./filler.js";
import { openWorkspace } from "./kernel.js";
import { RunsFiller } from "./runs.js";
import { savedCount, savedRecent, startPosition } from "./state.js";
import { SubtractionTable, windowCapacity } from "./table.js";
import { type TablePolicy, TableStream } from "./table-stream.js";

/** The gaps of the excluded set. The last is the single move max + 1, which stands for all longer ones too. */
function allowedRuns(excluded: readonly number[]): number[] {
  const runs: number[] = [];
  let next = 1;
  for (const amount of excluded) {
    if (amount > next) runs.push(next, amount - 1);
    next = amount + 1;
  }
  runs.push(next, next);
  return runs;
}

class AllButPolicy implements TablePolicy {
  constructor(
    private readonly table: SubtractionTable,
    private readonly runs: readonly number[],
    private readonly request: StreamRequest,
    private settled: number,
  ) {}

  maxCapacity(): number {
    return windowCapacity(this.table.longestMove, this.request.job.memory);
  }

  chooseFiller(): Filler {
    const { table, runs, settled } = this;
    const { job, outcomes } = this.request;
    if (table.position < runs[0]) return constantFiller(table, job, outcomes === "misere" ? 1 : 0, runs[0]);
    // Every later heap can move to the cold heap that has settled.
    if (outcomes && settled > 0) return constantFiller(table, job, 1, Number.POSITIVE_INFINITY);
    job.chooseMethod("all-but", ["all-but"]);
    // Values grow without bound, so the counters are laid out anew for each window's worth of heaps.
    const until = table.position + this.maxCapacity() - table.longestMove;
    const filler = new RunsFiller(table, runs, outcomes !== undefined, until, settled);
    const fill = (count: number): number => {
      const filled = filler.fill(count);
      this.settled = outcomes ? Math.min(1, filler.settled) : filler.settled;
      return filled;
    };
    return { until, longestBlock: filler.longestBlock, fill };
  }

  save(): State {
    return { position: this.table.position, recent: this.table.recent(), settled: this.settled };
  }
}

export async function openAllBut({ excluded }: AllButShape, request: StreamRequest): Promise<Stream> {
  const { to, job, outcomes, resume } = request;
  const runs = allowedRuns(excluded);
  const longestMove = runs[runs.length - 1];
  // No value exceeds the length of the longest play.
  const lastSafeHeap = runs[0] * 2 ** 32 - 1;
  if (!outcomes && to > lastSafeHeap && Number.isFinite(to)) {
    const message = `this all-but game's values could pass 32 bits by heap ${to}; --to ${lastSafeHeap} fits`;
    throw errorWithFacts("LIMIT", message, { kind: "range", fits: lastSafeHeap });
  }
  const window = windowCapacity(longestMove, job.memory);
  const windowBytes = (heap: number): number =>
    outcomes
      ? Math.min(heap + 1, window)
      : 4 * Math.min(heap + 1, window) + 5 * Math.min(heap / runs[0], window + longestMove);
  job.requireRoom("the window", to, (heap) => Math.ceil(windowBytes(heap)) + 4 * runs.length);

  const position = startPosition(resume);
  const settled = resume ? savedCount(resume, "settled") : 0;
  const recent = resume && savedRecent(resume, Math.min(position, longestMove));
  const table = SubtractionTable.window(await openWorkspace(1), longestMove);
  if (recent) table.restore(position, recent);
  while (table.ceiling < settled) table.raiseCeiling();
  return new TableStream(table, new AllButPolicy(table, runs, request, settled), request);
}
