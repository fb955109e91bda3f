// `nimber run`: computes a game into a record, searches it for a period on the way, and saves both at intervals.
import { RecordFolder } from "#files";
import { aloneNotice } from "../../engines/splitting/remote/notices.js";
import type { Stream, StreamRequest } from "../../engines/stream.js";
import { badOption } from "../../errors.js";
import { factsOf } from "../../games/shapes/kinds.js";
import { allFilesOf, indexBytes, type RecordIndex } from "../../io/record/format.js";
import { apparentLikeness } from "../../theory/period/find.js";
import { PeriodProver } from "../../theory/period/index.js";
import { probeFrom, proofSchedule } from "../../theory/period/probes.js";
import { VERSION } from "../../version.js";
import type { Run } from "../run.js";
import { GrowingRecord } from "./growing.js";
import { DEFAULT_INTERVAL } from "./layout.js";
import { findRecord, isRecordOf, type OpenedRecord, openAddress, otherGame } from "./opened.js";
import { RecordReader } from "./reader.js";
import { readSearch, theoremOf, writeSearch } from "./search.js";
import { RecordStream } from "./stream.js";
import { summaryOf } from "./survey.js";

/** A run saves early once it holds this much that is not on the disk. */
const MOST_UNSAVED_BYTES = 2 ** 27;

export interface Recording extends Pick<StreamRequest, "to" | "cluster" | "onNotice"> {
  readonly folder: string;
  readonly interval: number | undefined;
  readonly everySeconds: number;
}

class Recorder {
  private savedAt: number = performance.now();
  private prover!: PeriodProver;
  /** The last heap of the first probe that is not answered. A record ends with the probe that proves its period. */
  private probeEnd: number = -1;

  constructor(
    private readonly run: Run,
    private readonly recording: Recording,
    private readonly folder: RecordFolder,
    private readonly growing: GrowingRecord,
    private readonly interval: number,
    private saved: OpenedRecord | undefined,
  ) {}

  /** Whatever stops it, all that was computed is saved. */
  async record(): Promise<OpenedRecord> {
    const { run, saved } = this;
    const theorem = theoremOf(run.game);
    const search =
      saved && (await readSearch(new RecordReader(run, saved.index.segments, saved.readFile), saved.index.period));
    this.prover = await PeriodProver.open(
      {
        theorem,
        to: Number.POSITIVE_INFINITY,
        apparent: apparentLikeness(theorem, "value"),
        copyBytes: 0,
        recompute: (to) => this.reread(to),
        afterStep: (done, total) => {
          run.job.report(done, total);
          return run.job.shouldYield ? run.job.yield() : undefined;
        },
      },
      search,
    );
    try {
      await this.compute();
    } catch (error) {
      if (this.growing.position > 0) await this.save().catch(() => {});
      throw error;
    } finally {
      this.prover.close();
    }
    return this.save();
  }

  private async compute(): Promise<void> {
    const { growing, prover, recording } = this;
    const { game, engine, job } = this.run;
    const { to, cluster, onNotice, everySeconds } = recording;
    // The splitting engine speaks for itself.
    if (cluster && (engine === "reference" || !factsOf(game).code)) {
      await (await cluster.openExecutor()).close();
      onNotice?.(aloneNotice("only the kernels of a dense octal game can share its work"));
    }
    await prover.checkCandidates();
    if (prover.proof) return;
    for await (const { values } of growing.extend({ to, job, cluster, onNotice }, () => this.nextProbeEnd())) {
      await prover.add(values);
      if (prover.proof) return;
      job.report(growing.position, to + 1);
      const isDue = performance.now() - this.savedAt >= 1000 * everySeconds;
      if (isDue || growing.unsavedBytes > MOST_UNSAVED_BYTES) await this.save();
      if (job.shouldYield) await job.yield();
    }
  }

  private nextProbeEnd(): number {
    const theorem = theoremOf(this.run.game);
    if (!theorem) return this.recording.to;
    if (this.probeEnd < this.growing.position) {
      this.probeEnd = probeFrom(proofSchedule(theorem), this.prover.excludedTo + 1).last;
    }
    return this.probeEnd;
  }

  /** For the comparison that proves a period, which has two such streams at once. */
  private async reread(to: number): Promise<Stream> {
    const { job } = this.run;
    const part = job.with({ memory: job.memory / 2, onProgress: undefined });
    return new RecordStream(this.run, await this.save(), { to, job: part });
  }

  private async save(): Promise<OpenedRecord> {
    const { run, growing, saved } = this;
    const { record, counts, unsaved } = growing.snapshot({ ...run, job: run.job.with({ signal: undefined }) });
    const { claims, file } = writeSearch(this.prover.saveSearch());
    const asked = claims.proof && Number.isFinite(this.recording.to) ? this.recording.to : 0;
    const earlier = saved?.index;
    const to = Math.max(record.end, asked, earlier?.to ?? 0);
    if (saved && earlier?.to === to && JSON.stringify(earlier.period) === JSON.stringify(claims)) return saved;

    const index: RecordIndex = {
      programs: [...new Set([...(earlier?.programs ?? []), `nimber ${VERSION}`])],
      game: earlier?.game ?? run.game.name,
      interval: this.interval,
      to,
      period: claims,
      summary: await summaryOf(record, counts),
      segments: record.segments,
    };
    const bytes = indexBytes(index);
    await this.folder.save(bytes, new Map([...unsaved, [file.name, file.bytes]]), allFilesOf(index));
    growing.markSaved();
    this.savedAt = performance.now();
    this.saved = openAddress({ folder: this.folder.path, index: bytes, held: new Map() });
    return this.saved;
  }
}

/** Makes or extends the record, and runs `describe` on it before another run can change it. */
export async function makeRecord<Result>(
  run: Run,
  recording: Recording,
  describe: (opened: OpenedRecord) => Promise<Result>,
): Promise<Result> {
  const folder = RecordFolder.at(recording.folder);
  const release = await folder.hold();
  let growing: GrowingRecord | undefined;
  try {
    const saved = await findRecord(folder.path);
    if (saved && !isRecordOf(saved, run)) throw otherGame(saved, run);
    const interval = saved?.index.interval ?? recording.interval ?? DEFAULT_INTERVAL;
    if (interval !== (recording.interval ?? interval)) {
      throw badOption(`${folder.path} was begun with --interval ${interval}, and keeps it`);
    }
    // Days of work should not be added to a record that can never pass an audit.
    const earlier = saved && new RecordReader(run, saved.index.segments, saved.readFile);
    for (const name of saved ? allFilesOf(saved.index) : []) await earlier?.file(name);
    growing = await GrowingRecord.from(run, interval, saved?.index.segments ?? [], (name) => folder.readData(name));
    return await describe(await new Recorder(run, recording, folder, growing, interval, saved).record());
  } finally {
    growing?.close();
    await release();
  }
}
