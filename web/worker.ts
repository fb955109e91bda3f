// All the solving and drawing happens here, so that the page never waits. See page/solver.ts for the other side.
import { compute, draw, probe, saveData, savePicture, stop } from "./solver/data.js";
import { catalog, describe, isQuick } from "./solver/guide.js";
import { explain, type Failure } from "./solver/messages.js";
import { findPeriod } from "./solver/period.js";
import { advise, listMoves, readMove, readStart, reply } from "./solver/player.js";
import { findProof } from "./solver/proof.js";

const tasks = {
  ...{ catalog, describe, isQuick, findPeriod, findProof },
  ...{ compute, stop, draw, probe, saveData, savePicture },
  ...{ readStart, listMoves, readMove, advise, reply },
};

export type Tasks = typeof tasks;

export interface Request {
  readonly id: number;
  readonly task: keyof Tasks;
  readonly input: unknown;
}

export type Answer =
  | { readonly id: number; readonly result: unknown }
  | { readonly id: number; readonly progress: number }
  | ({ readonly id: number } & Failure);

const answer = (message: Answer): void => postMessage(message);

addEventListener("message", async ({ data: { id, task, input } }: MessageEvent<Request>) => {
  const run = tasks[task] as (input: unknown, onProgress: (share: number) => void) => unknown;
  try {
    answer({ id, result: await run(input, (progress) => answer({ id, progress })) });
  } catch (error) {
    answer({ id, ...explain(error) });
  }
});
