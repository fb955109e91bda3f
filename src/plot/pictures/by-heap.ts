import { RowCursor } from "../../engines/rows.js";
import type { Game } from "../../games/game.js";
import type { Setting, TablePicture } from "./picture.js";

/** Where a game on one heap rules some heaps out, rows are not heaps. This gives `picture` each value at its heap. */
export function byHeap(game: Game, { heaps }: Setting, picture: TablePicture): TablePicture {
  if (!game.valid) return picture;
  const cursor = new RowCursor(game, heaps[1], heaps[0]);
  return {
    add(_, values) {
      for (let at = 0; at < values.length; at++, cursor.advance()) {
        picture.add(cursor.position[0], values.subarray(at, at + 1));
      }
    },
    figure: (theme) => picture.figure(theme),
  };
}
