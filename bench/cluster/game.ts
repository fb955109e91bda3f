import { readFileSync } from "node:fs";
import { openSplitting } from "../../src/engines/splitting/index.js";
import type { Stream, StreamRequest, Values } from "../../src/engines/stream.js";
import type { SplittingShape } from "../../src/games/shapes/splitting.js";
import { parseGame } from "../../src/games/spec.js";
import { table } from "../../src/index.js";
import { NPY_HEADER_BYTES } from "../../src/io/formats/npy.js";
import { Job, type JobSettings } from "../../src/runtime/job.js";

export const openGame = (game: string, settings: JobSettings, request: Omit<StreamRequest, "job">): Promise<Stream> =>
  openSplitting(parseGame(game).shape as SplittingShape, { ...request, job: new Job(settings) });

/** From the file that `nimber table GAME --to N --out FILE.npy` writes, or else computed. */
export async function valuesOf(game: string, to: number, file: string | undefined): Promise<Values> {
  if (!file) return (await table(game, { to })).values;
  const values = new Uint32Array(new Uint8Array(readFileSync(file).subarray(NPY_HEADER_BYTES)).buffer);
  if (values.length <= to) throw new Error(`${file} ends before heap ${to}`);
  return values.subarray(0, to + 1);
}
