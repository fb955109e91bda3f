import { type Variant, variantOf } from "../engines/play.js";
import { badOption } from "../errors.js";
import { tableHeaps } from "../games/game.js";
import { admit } from "../runtime/admission.js";
import { fitNearly, type NearFit } from "../solve/listing/near-fit.js";
import { openValue } from "../solve/listing/select.js";
import { type Provenance, provenance } from "../solve/provenance.js";
import { type BeattyFit, fitCold } from "../theory/fit.js";
import { readValue } from "./listing.js";
import { type ColdOptions, type GameInput, type RangeOptions, startRangeRun } from "./options.js";

/** `shifted` and `deviation` are there when `fits` is false. */
export type Fit = BeattyFit &
  Partial<NearFit> &
  Provenance &
  Variant & { readonly game: string; readonly to: number; readonly value?: number };

/** Whether the cold positions of a two-heap game up to `to` are those of a Beatty pair, and with which slopes. */
export async function fitBeatty(game: GameInput, options: RangeOptions & Pick<ColdOptions, "value">): Promise<Fit> {
  const run = startRangeRun(game, options);
  const heaps = tableHeaps(run.game);
  if (heaps !== 2) throw badOption(`--fit is for games on two heaps, and ${run.game.name} has ${heaps}`);
  if (run.corner?.some((bound) => bound !== run.to)) {
    throw badOption("--fit compares each cold pair with its mirror image, so it needs one bound for both heaps");
  }
  const value = readValue(run, options.value);
  return admit(run.job, async () => {
    const source = openValue(run, value);
    const fit = await fitCold(source.batches, run.to, value === 0 ? "cold" : "listed");
    const near = fit.fits ? undefined : await fitNearly(run, value);
    const subject = { game: run.game.name, to: run.to, ...(value > 0 && { value }), ...variantOf(run) };
    return { ...subject, ...fit, ...near, ...provenance(run.game, source.method) };
  });
}
