// The engine for octal and hexadecimal codes and Grundy's game; docs/kernels/splitting.md explains its methods and
// defines its terms. This file picks one of three streams from the rule. Most codes get an OctalStream, which chooses
// further from the values that it sees.
import { loadRemoteDrafts } from "#remote-drafts";
import { type SplittingShape, splitsHeaps } from "../../games/shapes/splitting.js";
import binary from "../../generated/splitting.js";
import { Workspace } from "../../runtime/wasm/workspace.js";
import { largestOf, type Stream, type StreamRequest, type Values } from "../stream.js";
import type { DraftsClass } from "./drafts.js";
import { choose } from "./methods.js";
import { OctalStream } from "./octal.js";
import { PairSetStream } from "./pair-sets.js";
import { takesLeaving } from "./rules.js";
import { LARGEST_VALUE_BOUND } from "./table.js";
import { LEAST_HEAPS_FOR_THREADS } from "./tuning.js";
import { UnsplitStream } from "./unsplit.js";

function chooseStream(shape: SplittingShape, { job, resume }: StreamRequest): "unsplit" | "split-table" | "pair-sets" {
  if (!splitsHeaps(shape)) return "unsplit";
  const isWide = resume?.head !== undefined && largestOf(resume.head as Values) >= LARGEST_VALUE_BOUND;
  const fitsTable = !isWide && takesLeaving(shape, 3).length === 0;
  return choose(job, fitsTable ? "split-table" : "pair-sets", {
    "split-table": fitsTable,
    "pair-sets": !resume?.window,
  });
}

/**
 * The values of an octal or hexadecimal code, or of Grundy's game. Only a code that never splits gives outcomes. `Drafts`
 * is for the folder remote, which calls this again with its own method.
 */
export async function openSplitting(
  shape: SplittingShape,
  request: StreamRequest,
  Drafts?: DraftsClass,
): Promise<Stream> {
  if (loadRemoteDrafts && request.cluster)
    return (await loadRemoteDrafts()).openOnCluster(request.cluster, shape, request, openSplitting);
  const kind = chooseStream(shape, request);
  const threads = kind !== "unsplit" && request.to >= LEAST_HEAPS_FOR_THREADS ? request.job.threads : 1;
  const workspace = await Workspace.open(binary, threads);
  try {
    if (kind === "split-table") return new OctalStream(workspace, shape, request, threads, Drafts);
    if (kind === "pair-sets") return new PairSetStream(workspace, shape, request, threads);
    return new UnsplitStream(workspace, shape, request);
  } catch (error) {
    workspace.release();
    throw error;
  }
}
