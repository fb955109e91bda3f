import { NimberError } from "../../errors.js";
import type { Game, Position } from "../../games/game.js";
import { isValid } from "../../games/guard.js";
import { MAX_HEAP, type Run } from "../run.js";
import type { Line } from "./line.js";
import { openLineStream } from "./stream.js";

export { parseLine } from "./parse.js";

const ORDER_NAMES = { antidiagonals: "by antidiagonals", triangle: "as a triangle" };

/** The same run on the line's one-heap game. That has values but no moves, so only the planner's `byLine` serves it. */
export function alongLine(run: Run, line: Line): Run {
  const { base } = line;
  const name = `${base.name} ${line.order ? ORDER_NAMES[line.order] : `along ${line.text}`}`;
  const valid = ([n]: Position): boolean => {
    const position = line.positionAt(n);
    // A heap that is out of range is a fault, for the reader of the line to report.
    return position.some((heap) => heap < 0 || heap > MAX_HEAP) || isValid(base, position);
  };
  const game: Game = {
    name,
    moves() {
      throw new NimberError("UNSUPPORTED", `${name} is a sequence of values, and has no moves`);
    },
    ...(base.valid && { valid }),
    // For the notes on a result.
    formula: { status: base.formula?.status },
    caveat: base.caveat,
  };
  return { ...run, game, line: { ...line, openStream: openLineStream } };
}

/** For a reader that needs a value at every n: a position that the game rules out is then a fault, and is not skipped. */
export function withoutHoles(run: Run): Run {
  const { line, game } = run;
  if (!line || !game.valid) return run;
  function positionAt(n: number): Position {
    if (game.valid?.([n])) return (line as Line).positionAt(n);
    throw new NimberError("UNSUPPORTED", `a period needs a value at every n, and ${game.name} rules out n = ${n}`);
  }
  return { ...run, game: { ...game, valid: undefined }, line: { ...line, positionAt } };
}
