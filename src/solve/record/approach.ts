// Answers from a record: from its segments, from the period that it has proved, or by computing on from its end.
import { NimberError } from "../../errors.js";
import { factsOf } from "../../games/shapes/kinds.js";
import type { PeriodRequest, SavedSearch } from "../../theory/period/find.js";
import { PeriodicValues } from "../../theory/periodic-values.js";
import { collect } from "../collect.js";
import { claimOfValue, largestBox, spellPosition } from "../positions.js";
import type { RangeRun, Run } from "../run.js";
import { type RowSupply, Source } from "../source.js";
import { COMPUTED_UNASKED } from "../strategies/heap-solver.js";
import type { Approach, PositionSolver } from "../strategy.js";
import type { OpenedRecord } from "./opened.js";
import { RecordReader } from "./reader.js";
import { proofIn, readSearch } from "./search.js";
import { RecordStream } from "./stream.js";

const method = "record";

export interface RecordInUse {
  readonly approach: Approach;
  /** What lets a search for a period go on from the record's own. */
  searchFor(to: number, of: PeriodRequest["of"]): Promise<Pick<PeriodRequest, "resume" | "readsTo">>;
}

/** `hasEnd` says that the user gave a `to`. `started` is a run of the record's game. */
export function useRecord(started: Run, opened: OpenedRecord, hasEnd: boolean): RecordInUse {
  const { index, readFile } = opened;
  const record = new RecordReader(started, index.segments, readFile);
  const proof = proofIn(record, index.period);

  const rowsOf = ({ from, to, job }: RangeRun): RowSupply => ({
    method,
    stream: new RecordStream(started, opened, { to, job }, from),
  });

  async function openRows(run: RangeRun): Promise<RowSupply> {
    if (!proof || run.to <= record.end) return rowsOf(run);
    const { preperiod, period, saltus } = proof;
    const first = { ...run, from: 0, to: preperiod + period - 1, job: run.job.with({ onProgress: undefined }) };
    const source = await Source.open(first, [{ method, cost: 0, open: async () => rowsOf(first) }], {});
    const head = await source.use(() => collect(first, source));
    return { method: "period", periodic: new PeriodicValues(head, preperiod, period, saltus) };
  }

  async function valueAt(heap: bigint, most: number): Promise<bigint> {
    const cycles = proof && heap > record.end ? (heap - BigInt(proof.preperiod)) / BigInt(proof.period) : 0n;
    const within = heap - cycles * BigInt(proof?.period ?? 0);
    if (within > Math.max(record.end, most)) {
      const cause = `heap ${spellPosition([heap])} is far past the record, which ends at ${record.end} with no period`;
      throw new NimberError("LIMIT", `${cause}; \`run\` with a larger --to extends it`);
    }
    const stream = new RecordStream(started, opened, { to: Number(within), job: started.job }, Number(within));
    try {
      const [value] = (await stream.next()) ?? [];
      return BigInt(value) + cycles * BigInt(proof?.saltus ?? 0);
    } finally {
      stream.close();
    }
  }

  const solverFor = (run: Run, most: number): PositionSolver => ({
    method,
    evaluate: async ([heap], outcomeOnly) => claimOfValue(run, await valueAt(heap, most), outcomeOnly),
  });

  const costOf = (heap: number): number => (proof ? 0 : Math.max(0, heap - record.end));

  return {
    approach: {
      rows: (run) => [{ method, cost: costOf(run.to), open: () => openRows(run) }],
      streams: () => [
        { method, cost: 0, open: async () => async (request) => new RecordStream(started, opened, request) },
      ],
      positions: (run, { positions, to = record.end + COMPUTED_UNASKED }) => [
        { method, cost: costOf(largestBox(positions) - 1), open: async () => solverFor(run, to) },
      ],
    },
    async searchFor(to, of) {
      const readsTo = hasEnd ? undefined : record.end;
      // The record's search is of the values. Only a game that splits has its outcomes' period from theirs.
      const serves = of === "value" || (proof && proof.checkedTo <= to && factsOf(started.game).splits);
      if (!serves) return { readsTo };
      const main = { position: record.end + 1, unread: new Uint8Array() };
      const resume: SavedSearch = { ...(await readSearch(record, index.period)), reader: { main } };
      return { readsTo, resume };
    },
  };
}
