import { type SplittingShape, splitsHeaps } from "../../games/shapes/one-heap.js";
import binary from "../../generated/splitting.js";
import { Workspace } from "../../runtime/wasm/workspace.js";
import { largestOf, type Stream, type StreamRequest, type Values } from "../stream.js";
import type { Kernel } from "./kernel.js";
import { OctalStream, WIDE_VALUE } from "./octal.js";
import { PairSetStream } from "./pair-sets.js";
import { takesLeaving } from "./rules.js";
import { UnsplitStream } from "./unsplit.js";

/** A shorter table is done before a worker could start. */
const LEAST_SHARED_HEAPS = 2 ** 12;

/** The values of an octal or hexadecimal code, or of Grundy's game. Only a code that never splits gives outcomes. */
export async function openSplitting(shape: SplittingShape, request: StreamRequest): Promise<Stream> {
  const { to, job, resume } = request;
  const isWide = resume?.head !== undefined && largestOf(resume.head as Values) >= WIDE_VALUE;
  const needsPairSets = isWide || takesLeaving(shape, 3).length > 0;
  const threads = splitsHeaps(shape) && !needsPairSets && to >= LEAST_SHARED_HEAPS ? job.threads : 1;
  const space = await Workspace.open<Kernel>(binary, threads);
  try {
    if (!splitsHeaps(shape)) return new UnsplitStream(space, shape, request);
    return needsPairSets ? new PairSetStream(space, shape, request) : new OctalStream(space, shape, request, threads);
  } catch (error) {
    space.release();
    throw error;
  }
}
