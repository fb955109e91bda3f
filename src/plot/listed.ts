// The pictures of what `cold` lists: positions in their plane or by their count, or a column of the pairs.
import { badOption } from "../errors.js";
import { type ListRequest, openListing } from "../solve/listing/index.js";
import { BYTES_PER_HELD_POSITION } from "../solve/listing/select.js";
import type { Provenance } from "../solve/provenance.js";
import { readCold } from "./beatty-slope.js";
import { coldPicture } from "./kinds.js";
import { ColumnPicture } from "./pictures/column.js";
import type { Picture, Setting } from "./pictures/picture.js";

export async function listedPicture(
  request: ListRequest,
  setting: Setting,
): Promise<{ picture: Picture } & Provenance> {
  const { run, column, first, terms, pairs, order } = request;
  const { game, job } = run;
  const listing = openListing(request);

  async function ofColumn({ text, at }: NonNullable<typeof column>): Promise<Picture> {
    const held: number[] = [];
    for await (const batch of listing.batches) {
      for (let cell = 0; cell < batch.length; cell += 2) {
        held.push(Number(at(first + held.length, batch[cell], batch[cell + 1])));
        if (job.shouldYield) await job.yield();
      }
      const reached = batch.at(-1) || 1;
      job.requireRoom(
        "a plot of a column",
        reached,
        (last) => (BYTES_PER_HELD_POSITION * held.length * last) / reached,
      );
    }
    if (held.length === 0) throw badOption(`there is no pair to draw up to ${run.to}; raise --to`);
    return new ColumnPicture({ ...setting, heaps: [first, first + held.length - 1], corner: undefined }, text, held);
  }

  /** The axes are known only once the terms are, which the listing holds anyway. */
  async function ofTerms(): Promise<Picture> {
    const batches: Float64Array[] = [];
    for await (const batch of listing.batches) batches.push(batch.slice());
    const picture = coldPicture(game, { ...setting, heaps: [run.from, listing.summary().to as number] });
    for (const batch of batches) picture.add(batch);
    return picture;
  }

  async function ofBox(): Promise<Picture> {
    const picture = coldPicture(game, setting);
    const take = (batch: Float64Array): void => picture.add(batch);
    if (pairs || order !== "rows") for await (const batch of listing.batches) take(batch);
    else picture.beattySlope = await readCold(run, listing.batches, take);
    return picture;
  }

  const picture = await (column ? ofColumn(column) : terms === undefined ? ofBox() : ofTerms());
  const { to: _, ...provenance } = listing.summary();
  return { picture, ...provenance };
}
