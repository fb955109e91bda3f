import type { Hash } from "node:crypto";
import { isPlain, spellFlags, variantOf } from "../engines/play.js";
import type { Bounds } from "../engines/rows.js";
import { NimberError } from "../errors.js";
import type { Checkpoint, Subject } from "../io/files/checkpoint.js";
import type { FileMark, ResumableFile } from "../io/files/resumable-file.js";
import { NO_BYTES, utf8 } from "../io/format.js";
import type { Job } from "../runtime/job.js";
import type { RowCounts } from "./batch.js";
import type { Plan } from "./plan.js";
import { tidyTemplate } from "./rule-template.js";
import type { Piece, Source } from "./sources.js";

/** Stored in checkpoints. `digest` is that of the listed games so far, which a resumed run must read again. */
type SweepState = {
  readonly to: Bounds;
  readonly steps: number;
  readonly digest: string;
  readonly counts: RowCounts;
  readonly output: FileMark;
};

const SKIPPED_AT_ONCE = 2 ** 16;

/** Stored checkpoints are known by this, so it must never change. */
export function sweepSubject(plan: Plan): Subject {
  const { task, of, misere, format } = plan;
  const template = plan.template && tidyTemplate(plan.template);
  const tight = (text: string): string => text.toLowerCase().replace(/(?<!\w)\s+|\s+(?!\w)/g, "");
  const games = template === null ? null : [template, ...plan.for, "where", ...plan.where].map(tight);
  const variant = variantOf(plan);
  const extras = [...(isPlain(plan) ? [] : [variant]), ...(plan.check ? [{ check: plan.check.map(tight) }] : [])];
  return {
    title: `sweep ${template ?? "of a list"}${spellFlags(variant)}`,
    contents: JSON.stringify(["sweep", games, task, of, misere, format, ...extras]),
  };
}

/** One number stands for every heap. */
function isWithin(made: Bounds, asked: Bounds): boolean {
  if (typeof asked === "number") return [made].flat().every((bound) => bound <= asked);
  if (typeof made === "number") return asked.every((bound) => made <= bound);
  return made.length === asked.length && made.every((bound, heap) => bound <= asked[heap]);
}

/** A sweep's rows so far, in a file that its checkpoint vouches for. */
export class Journal {
  steps: number = 0;
  private file!: ResumableFile;

  private constructor(
    private readonly to: Bounds,
    private readonly checkpoint: Checkpoint,
    private readonly list: Hash,
    readonly counts: RowCounts,
  ) {}

  /**
   * Moves `source` past the rows that are there. A larger `to` starts them anew: a proved game stops early, so nearly
   * all of the time goes to the games that need running again.
   */
  static async open(
    path: string,
    header: string,
    plan: Plan,
    source: Source,
    checkpoint: Checkpoint,
    job: Job,
  ): Promise<Journal> {
    const { ResumableFile, createHash } = await import("#files");
    const stored = checkpoint.saved as SweepState | undefined;
    if (stored && !isWithin(stored.to, plan.to)) {
      throw new NimberError("CHECKPOINT", `the checkpoint was made with --to ${stored.to}, more than ${plan.to}`);
    }
    const saved = JSON.stringify(stored?.to) === JSON.stringify(plan.to) ? stored : undefined;
    const journal = new Journal(plan.to, checkpoint, createHash("sha256"), {
      games: 0,
      failed: 0,
      negative: 0,
      ...saved?.counts,
    });
    if (saved) await journal.skipTo(saved, source, job);
    journal.file = await ResumableFile.open(path, utf8(header), saved?.output);
    try {
      // This also replaces a checkpoint of a smaller `to`, whose rows are about to go.
      if (!saved) await journal.save();
    } catch (error) {
      await journal.close();
      throw error;
    }
    return journal;
  }

  private async skipTo({ steps, digest }: SweepState, source: Source, job: Job): Promise<void> {
    while (this.steps < steps) {
      await job.yield();
      const piece = await source.take(Math.min(SKIPPED_AT_ONCE, steps - this.steps));
      if (!piece) break;
      this.countPiece(piece);
    }
    if (this.steps !== steps || this.list.copy().digest("hex") !== digest) {
      throw new NimberError(
        "CHECKPOINT",
        "the checkpoint is of a sweep over another list of games; it is left as it is",
      );
    }
  }

  private countPiece({ steps, games = [] }: Piece): void {
    this.steps += steps;
    for (const game of games) {
      this.list.update(`${typeof game === "string" ? game : `${game.name} ${"moves" in game && game.moves}`}\n`);
    }
  }

  /** The rows that earlier runs wrote, in chunks that end anywhere. */
  async *earlierRows(): AsyncGenerator<string> {
    const decoder = new TextDecoder();
    for await (const chunk of this.file.written()) yield decoder.decode(chunk, { stream: true });
  }

  async add(piece: Piece, text: string): Promise<void> {
    await this.file.write(utf8(text));
    this.countPiece(piece);
    if (this.checkpoint.due) await this.save();
  }

  async save(): Promise<void> {
    const { to, steps, counts } = this;
    const digest = this.list.copy().digest("hex");
    await this.checkpoint.save({ to, steps, digest, counts, output: await this.file.mark() } satisfies SweepState);
  }

  finish(): Promise<void> {
    return this.file.finish(NO_BYTES);
  }

  close(): Promise<void> {
    return this.file.close();
  }
}
