import { rowCount } from "../engines/rows.js";
import { NimberError } from "../errors.js";
import { tableHeaps } from "../games/game.js";
import type { Checkpoint } from "../io/files/checkpoint.js";
import type { RangeRun } from "./run.js";
import type { SourceState } from "./source.js";

/** What every checkpoint of a range holds. */
export type RangeState = { readonly to: number; readonly source: SourceState };

/** What of a checkpoint this run can go on from. The rows of a larger box come in another order, so it starts anew. */
export async function resumableState<Saved extends RangeState>(
  run: RangeRun,
  checkpoint?: Checkpoint,
): Promise<Saved | undefined> {
  const saved = checkpoint?.saved as Saved | undefined;
  if (!saved || saved.to === run.to) return saved;
  const isBox = tableHeaps(run.game) > 1;
  if (saved.to > run.to && (isBox || saved.source.position > (await rowCount(run.game, run.job, run.to)))) {
    throw new NimberError("CHECKPOINT", `the checkpoint is past --to ${run.to}; it was made with --to ${saved.to}`);
  }
  return isBox ? undefined : saved;
}
