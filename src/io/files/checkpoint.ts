import { createHash } from "node:crypto";
import type { State } from "../../engines/stream.js";
import { readCheckpoint, refuseCheckpoint, writeCheckpoint } from "./checkpoint-file.js";
import { guardFor } from "./file-errors.js";
import { lock } from "./lock.js";
import { targetOf } from "./paths.js";

/** What a checkpoint belongs to. */
export interface Subject {
  /** For messages, as in "stats of officers". */
  readonly title: string;
  /** Everything that decides the results, `to` apart. A file whose subject had other contents is refused. */
  readonly contents: string;
}

/** A checkpoint file, held by this run until `close`. */
export interface Checkpoint {
  /** What an earlier run saved. */
  readonly saved: State | undefined;
  /** Whether the interval has passed since the last save. */
  readonly due: boolean;
  save(state: State): Promise<void>;
  close(): Promise<void>;
}

export async function openCheckpoint(given: string, subject: Subject, everySeconds: number): Promise<Checkpoint> {
  const guarded = guardFor("CHECKPOINT", `use the checkpoint ${given}`);
  const path = await guarded(() => targetOf(given));
  const unlock = await guarded(() => lock("checkpoint", path));
  try {
    const identity = createHash("sha256").update(subject.contents).digest("hex");
    const stored = await readCheckpoint(path);
    if (stored && stored.identity !== identity) {
      const other = stored.title === subject.title ? "with other rules or options" : `not of ${subject.title}`;
      throw refuseCheckpoint(given, `is a checkpoint of ${stored.title}, ${other}`);
    }
    let savedAt = performance.now();
    return {
      saved: stored?.state as State | undefined,
      get due() {
        return performance.now() - savedAt >= 1000 * everySeconds;
      },
      async save(state) {
        await writeCheckpoint(path, { title: subject.title, identity, state });
        savedAt = performance.now();
      },
      close: unlock,
    };
  } catch (error) {
    await unlock();
    throw error;
  }
}
