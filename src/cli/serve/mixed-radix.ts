// A mixed base, asked what `nimber mixed-radix` can ask: a digit-wise sum, the moves of a system, or a test of moves.
import { type MixedRadixBase, mixedRadix } from "../../api/mixed-radix.js";
import { startJob } from "../../api/options.js";
import type { Vector } from "../../games/shapes/lattice.js";
import { digitsAndSum, requireOneTask } from "../mixed-radix.js";
import { toJson } from "../output.js";
import { heapsOf } from "../sum-arguments.js";
import { requireReplyRoom } from "./limits.js";
import type { Call } from "./methods.js";

async function systemJson(base: MixedRadixBase, call: Call): Promise<string> {
  const { system, to, weight, heaps = 2 } = call;
  const job = startJob(call);
  const moves: Vector[] = [];
  for (const move of base.system(system, { heaps, to, weight })) {
    moves.push(move);
    // An amount takes at least a digit and a comma.
    requireReplyRoom(2 * move.length * moves.length);
    if (job.shouldYield) await job.yield();
  }
  return JSON.stringify({ system, leastWeight: base.leastWeight(heaps), moves });
}

export async function mixedRadixJson(call: Call): Promise<string> {
  const base = mixedRadix(call.base);
  const { position, test } = call;
  requireOneTask(call);
  if (position !== undefined)
    return toJson(digitsAndSum(base, Array.isArray(position) ? position : heapsOf(String(position))));
  if (test === undefined) return systemJson(base, call);
  return toJson(await base.test(test, { ...call, heaps: call.heaps ?? test[0]?.length }));
}
