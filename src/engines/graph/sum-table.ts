// The misere table of a game whose moves leave sums. Those do not follow from the table, so each row is searched as a sum,
// and all the searches share what they learn.
import { describeBytes, factsOfError, NimberError } from "../../errors.js";
import type { Game } from "../../games/game.js";
import { boundsOf, RowCursor } from "../rows.js";
import type { Stream, StreamRequest } from "../stream.js";
import { GraphSolver } from "./solver.js";
import { openSumSearch } from "./sum.js";
import { leastBytes } from "./table.js";
import { BLOCK_MS, MOST_BLOCK_LENGTH } from "./tuning.js";

/** The search keeps every row, and far more besides. So it can tell that a table is too large, but not which would fit. */
function refuseHopeless(game: Game, request: StreamRequest): void {
  const { to, job } = request;
  const keepsEveryCell = Number.isFinite(to) && !game.valid && !game.canonical;
  if (!keepsEveryCell || leastBytes(game, request, to) <= job.memory) return;
  const limit = `more than the memory limit of ${describeBytes(job.memory)} (--memory)`;
  throw job.outOfMemory(
    `the misere table of ${game.name} must be searched, and heaps up to ${to} need ${limit}; give a far smaller --to`,
  );
}

/** From the row `start` on. */
export async function openSumTable(game: Game, request: StreamRequest, start: number = 0): Promise<Stream> {
  refuseHopeless(game, request);
  const search = await openSumSearch(request.job, { misere: true });
  // A cycle through a split makes the sum grow for ever, so its search would never see a position twice. The far smaller
  // search of normal play does, and refuses the game.
  const single = await GraphSolver.open(game, request.job, {}).catch((error) => {
    search.close();
    throw error;
  });
  const cursor = new RowCursor(game, boundsOf(request), 0, start);
  let rows: number[] = [];
  let position = start;
  return {
    isSearch: true,
    get position() {
      return position;
    },
    async next() {
      const endsAt = performance.now() + BLOCK_MS;
      while (
        !cursor.isPastEnd &&
        rows.length < MOST_BLOCK_LENGTH &&
        (rows.length === 0 || performance.now() < endsAt)
      ) {
        await single.solve([[...cursor.position]], true);
        rows.push(Number((await search.outcome([{ game, position: [...cursor.position] }])) === "N"));
        cursor.advance();
      }
      const block = Uint8Array.from(rows);
      position += block.length;
      rows = [];
      return block.length > 0 ? block : undefined;
    },
    close() {
      search.close();
      single.close();
    },
  };
}

/** A game with no shape does not say whether it splits. Its misere table turns to the search of sums once it does. */
export function untilSplit(first: Stream, game: Game, request: StreamRequest): Stream {
  let stream = first;
  return {
    get position() {
      return stream.position;
    },
    async next() {
      try {
        return await stream.next();
      } catch (error) {
        if (!(error instanceof NimberError) || factsOfError(error)?.kind !== "misere-split") throw error;
        stream = await openSumTable(game, request, first.position);
        first.close();
        return stream.next();
      }
    },
    close: () => stream.close(),
  };
}
