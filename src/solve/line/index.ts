import { NimberError } from "../../errors.js";
import type { Game, Position } from "../../games/game.js";
import { isValid } from "../../games/guard.js";
import { MAX_HEAP, type Run } from "../run.js";
import type { Line } from "./line.js";
import { openLineStream } from "./stream.js";

export { parseLine } from "./parse.js";

/** The same run on the line's one-heap game. That has values but no moves, so only the planner's `byLine` serves it. */
export function alongLine(run: Run, line: Line): Run {
  const { base } = line;
  const name = `${base.name} along ${line.text}`;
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
