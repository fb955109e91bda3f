// The misere table of a game whose moves leave sums. Those do not follow from the table, so each row is searched as a sum,
// and all the searches share what they learn.
import { factsOfError, NimberError } from "../../errors.js";
import type { Game } from "../../games/game.js";
import { boundsOf, RowCursor } from "../rows.js";
import type { Stream, StreamRequest } from "../stream.js";
import { GraphSolver } from "./solver.js";
import { openSumSearch } from "./sum.js";
import { BLOCK_MS, MOST_BLOCK_LENGTH } from "./tuning.js";

/** From the row `start` on. */
export async function openSumTable(game: Game, request: StreamRequest, start: number = 0): Promise<Stream> {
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
