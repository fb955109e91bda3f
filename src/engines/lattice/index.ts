// Tables of lattice games. Strips are the fast method, for the values of two heaps that never grow; the compiled engine
// takes the rest. docs/kernels/lattice.md explains strips.
import type { Game, Position } from "../../games/game.js";
import { latticeShapeOf } from "../../games/shapes/lattice.js";
import { boundsOf, cornerAbove, cornerOf, valuesInBox } from "../rows.js";
import type { Estimate, Stream, StreamRequest } from "../stream.js";
import { openWorkspace } from "./memory.js";
import { onlyValid, streamOf } from "./stream.js";
import { countingPlan, countStrips } from "./strip-counts.js";
import { bytesForStrips, canMirror, planStrips, type StripPlan, stripByStrip } from "./strips.js";
import { FREE_STRIP_BYTES, LEAST_COUNTED_SIDE, MOST_STRIP_BYTES_PER_CELL } from "./tuning.js";

/** The names by which a test forces the choice. The loop and the threads of strips count only if strips are chosen. */
const BOX_METHODS = ["mirrored-strips", "strips", "compiled"] as const;
/** Whether strips count a table's values as they solve it, or leave that to the reader of its rows. */
const COUNT_METHODS = ["count-tiles", "count-rows"] as const;

/** The strips' kernel holds a heap in an i32. */
const MOST_HEAP = 2 ** 30;

const loadCompiled = () => import("../compiled/index.js");

/** Undefined unless strips suit the request, and fit. */
function stripsFor(game: Game, corner: Position, request: Omit<StreamRequest, "to">): StripPlan | undefined {
  const { job, outcomes, pass } = request;
  const shape = latticeShapeOf(game, corner.length);
  const whole = outcomes || pass || Math.max(...corner) > MOST_HEAP ? undefined : planStrips(shape, corner, job);
  const mirrored = whole && canMirror(whole) ? { ...whole, mirrors: true } : undefined;
  const best = mirrored && bytesForStrips(mirrored) <= job.memory ? mirrored : whole;
  const fairBytes = FREE_STRIP_BYTES + MOST_STRIP_BYTES_PER_CELL * (corner[0] + 1) * (corner[1] + 1);
  const fits = best && bytesForStrips(best) <= Math.min(job.memory, fairBytes);
  const usual = !fits ? "compiled" : best.mirrors ? "mirrored-strips" : "strips";
  const plans = { "mirrored-strips": mirrored, strips: whole, compiled: undefined };
  const possible = BOX_METHODS.filter((name) => name === "compiled" || plans[name]);
  const strips = plans[job.chooseMethod(usual, possible)];
  if (strips) job.requireRoom(game.name, Math.max(...corner), () => bytesForStrips(strips));
  return strips;
}

export async function openLattice(game: Game, request: StreamRequest): Promise<Stream> {
  const corner = cornerOf(game, boundsOf(request));
  const strips = stripsFor(game, corner, request);
  if (!strips) return (await loadCompiled()).openCompiled(game, request);
  const workspace = await openWorkspace(strips.threads);
  const { job } = request;
  const stream = streamOf(onlyValid(stripByStrip(workspace, strips), game, corner), job, () => workspace.release());
  stream.count = async () => {
    const counting = game.valid ? undefined : countingPlan(strips, job);
    const usual = Math.min(...corner) >= LEAST_COUNTED_SIDE ? "count-tiles" : "count-rows";
    const method = counting ? job.chooseMethod(usual, COUNT_METHODS) : undefined;
    return counting && method === "count-tiles" ? countStrips(workspace, counting, job) : undefined;
  };
  return stream;
}

/** Undefined for strips, which have no model of their cost. */
export async function estimateLattice(game: Game, request: StreamRequest): Promise<Estimate | undefined> {
  const strips = stripsFor(game, cornerOf(game, boundsOf(request)), request);
  return strips ? undefined : (await loadCompiled()).estimateCompiled(game, request);
}

/** The values, or the outcomes as 0 and 1, of any positions. It computes the least box that holds them all. */
export async function latticeValues(
  game: Game,
  positions: readonly Position[],
  request: Omit<StreamRequest, "to">,
): Promise<Uint32Array | undefined> {
  const strips = positions.length > 0 ? stripsFor(game, cornerAbove(positions), request) : undefined;
  if (!strips) return (await loadCompiled()).compiledValues(game, positions, request);
  const workspace = await openWorkspace(strips.threads);
  const box = streamOf(stripByStrip(workspace, strips), request.job, () => workspace.release());
  return valuesInBox(box, positions, request.job);
}
