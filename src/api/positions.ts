// Reads the positions that a call is given.
import { NimberError } from "../errors.js";
import { looksLikeBoard, readBoard } from "../games/coins/board.js";
import type { BigPosition, Game } from "../games/game.js";
import { isValid } from "../games/guard.js";
import { testOf } from "../games/rule/evaluate.js";
import { exact } from "../games/rule/exact.js";
import { parseRule } from "../games/rule/parse.js";
import { rational } from "../numbers/rational.js";
import { isSafe, safePosition, spellPosition } from "../solve/positions.js";
import type { Run } from "../solve/run.js";
import { type Count, type GameInput, type RunOptions, readBigCount, startRun } from "./options.js";
import { partsOfBoard, type TypedPart } from "./typed-parts.js";

/** The heaps of a position; one heap may stand alone. As text it may also be coins, such as `HTTHT`, or a node's name. */
export type PositionInput = Count | readonly Count[];

/** One part of a sum of games. */
export interface Component {
  readonly game: GameInput;
  readonly position: PositionInput;
}

/** The `valid` of the game's rule, which is exact at any size. */
function validByRule({ rule, heaps, valid }: Game): ((position: BigPosition) => boolean) | undefined {
  const clause = valid && rule && heaps !== "any" && parseRule(rule).valid;
  return clause ? (position) => testOf(clause)(position.map((heap) => exact(rational(heap)))) : undefined;
}

export function readPosition(game: Game, input: PositionInput): BigPosition {
  const heaps: readonly Count[] = Array.isArray(input) ? input : [input];
  const typed = Array.from(heaps, (heap) =>
    game.nodes && typeof heap === "string"
      ? BigInt(game.nodes.positionOf(heap))
      : readBigCount(heap, "the heap", "BAD_POSITION"),
  );
  const position = game.start?.(typed) ?? typed;
  const wanted = game.heaps ?? 1;
  if (wanted !== "any" && position.length !== wanted) {
    const example = wanted === 1 ? "5, or 5 7 for a sum" : [3, 5, 8, 13, 21, 34].slice(0, wanted).join(",");
    const counts = `${wanted} heap${wanted === 1 ? "" : "s"}, not ${position.length}`;
    throw new NimberError("BAD_POSITION", `a position of ${game.name} has ${counts}; write it as in ${example}`);
  }
  const checkHuge = isSafe(position) ? undefined : (game.formula?.valid ?? validByRule(game));
  if (game.valid && !(checkHuge?.(position) ?? isValid(game, safePosition(game, position)))) {
    throw new NimberError(
      "BAD_POSITION",
      `${spellPosition(position) || "the empty list"} is not a position of ${game.name}`,
    );
  }
  return position;
}

/** Parts that name the same game share one run, and so one table. */
export function readSum(components: readonly Component[], options: RunOptions): TypedPart[] {
  if (components.length === 0) throw new NimberError("BAD_POSITION", "a sum needs at least one position");
  const runs = new Map<GameInput, Run>();
  const parts = components.flatMap((component, at): TypedPart[] => {
    if (component?.game === undefined)
      throw new NimberError("BAD_POSITION", "each part of a sum is { game, position }");
    const { game, position } = component;
    const run = runs.get(game) ?? startRun(game, options);
    runs.set(game, run);
    const { name, coins } = run.game;
    const rows = [position].flat();
    if (!coins || rows.length === 0 || !rows.every(looksLikeBoard))
      return [{ run, position: readPosition(run.game, position), component: at }];
    return partsOfBoard(run, at, { ...readBoard(name, coins, rows.join("/")), coins });
  });
  // As a sum, H T T H would be four rows of one coin, which nobody means.
  if (parts.some(({ board }, at) => board?.text.length === 1 && parts[at + 1]?.board?.text.length === 1))
    throw new NimberError("BAD_POSITION", "write a row of coins as one word, as in HTTHT");
  return parts;
}
