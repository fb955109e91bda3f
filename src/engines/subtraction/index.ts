// The engine for subtraction games, in which a move takes from one heap an amount that a fixed set allows. It has
// several methods, each fast on one kind of set, and picks among them as it goes: see docs/kernels/subtraction.md.

import type { AllButShape } from "../../games/shapes/all-but.js";
import type { SubtractionShape } from "../../games/shapes/subtraction.js";
import type { ColdBatches, Stream, StreamRequest } from "../stream.js";
import { openAllBut } from "./all-but.js";
import { openFinite } from "./finite.js";
import { coldHeaps, openInfinite } from "./infinite.js";
import { SieveStream } from "./sieve-stream.js";
import { COLD_BATCH_HEAPS } from "./tuning.js";

export { SUBTRACTION_METHODS } from "./methods.js";

export function openSubtraction(shape: SubtractionShape | AllButShape, request: StreamRequest): Promise<Stream> {
  if (shape.kind === "all-but") return openAllBut(shape, request);
  return shape.kind === "subtraction" ? openFinite(shape, request) : openInfinite(shape, request);
}

/** Gives a function that reads the next block of outcomes, and lends its cold heaps. */
function coldReader(outcomes: Stream): () => Promise<Float64Array | undefined> {
  let batch = new Float64Array(0);
  return async () => {
    const block = await outcomes.next();
    if (block && batch.length < block.length) batch = new Float64Array(block.length);
    return block && coldHeaps(block, outcomes.position - block.length, batch);
  };
}

/** The cold heaps up to `request.to`, in normal play unless `request.outcomes` says otherwise. */
export async function* coldSubtraction(shape: SubtractionShape | AllButShape, request: StreamRequest): ColdBatches {
  const stream = await openSubtraction(shape, { ...request, outcomes: request.outcomes ?? "normal" });
  try {
    const nextCold = stream instanceof SieveStream ? () => stream.nextCold(COLD_BATCH_HEAPS) : coldReader(stream);
    for (let cold = await nextCold(); cold; cold = await nextCold()) {
      request.job.report(stream.position, request.to + 1);
      if (cold.length > 0) yield cold;
    }
  } finally {
    stream.close();
  }
}
