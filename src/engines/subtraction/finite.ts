// A finite set. No move goes further back than the longest, so a sliding window serves a run of any length.
import type { FiniteSubtractionShape } from "../../games/shapes/subtraction.js";
import { countBelow } from "../../numbers/search.js";
import { type Stream, type StreamRequest, valuesTypeFor } from "../stream.js";
import { MethodChooser } from "./chooser.js";
import { openWorkspace } from "./kernel.js";
import { countRuns } from "./moves.js";
import { availableThreads, chooseThreads, Pipeline, repaysThreads } from "./pipeline.js";
import { savedRecent, startPosition } from "./state.js";
import { SubtractionTable, windowCapacity } from "./table.js";
import { type TablePolicy, TableStream } from "./table-stream.js";

export async function openFinite({ moves }: FiniteSubtractionShape, request: StreamRequest): Promise<Stream> {
  const { to, job, outcomes, resume } = request;
  const longestMove = moves[moves.length - 1];
  const window = windowCapacity(longestMove, job.memory);
  const width = outcomes ? 1 : valuesTypeFor(moves.length).BYTES_PER_ELEMENT;
  job.requireRoom("the window", to, (heap) => width * Math.min(heap + 1, window) + 8 * Math.min(heap, moves.length));

  const position = startPosition(resume);
  const recent = resume && savedRecent(resume, Math.min(position, longestMove));
  const legalCount = countBelow(moves, to + 1);
  // A set of few runs is counted on one thread, however many moves it has.
  const isLong = repaysThreads(countRuns(moves), legalCount * (to - position));
  const threads = chooseThreads(job, availableThreads(job), isLong);
  const workspace = await openWorkspace(threads);
  const pipeline = new Pipeline(workspace, request, threads);
  const table = SubtractionTable.window(workspace, longestMove);
  if (recent) table.restore(position, recent);
  const chooser = new MethodChooser(table, pipeline, request);
  const policy: TablePolicy = {
    maxCapacity: () => Math.min(window, to + 1),
    chooseFiller: () => chooser.choose({ moves, limit: Number.POSITIVE_INFINITY }),
    save: () => ({ position: table.position, recent: table.recent() }),
  };
  return new TableStream(table, policy, request);
}
