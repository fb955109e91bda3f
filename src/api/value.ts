import { loadPlanner } from "#planner";
import { type Variant, variantOf } from "../engines/play.js";
import type { Outcome } from "../games/game.js";
import { admit } from "../runtime/admission.js";
import { cacheIn } from "../solve/cache.js";
import { optionKey } from "../solve/positions.js";
import type { Sum } from "../solve/sum.js";
import {
  type Count,
  type GameInput,
  type RecordOption,
  type RunOptions,
  readCount,
  readLastHeap,
  resolveGame,
} from "./options.js";
import { type Component, type PositionInput, readSum } from "./positions.js";
import { type Move, moveOf, type TypedPart, withNoteOnHeads } from "./typed-parts.js";

export type { Move };

export interface PositionOptions extends RunOptions {
  /** For a game on one heap: compute no heap above this, and look that far for a period in its place. */
  readonly to?: Count;
}

type ValueOptions = PositionOptions & RecordOption;

export interface Value extends Variant {
  /** Null where only the outcome is known, as it always is in misere play or with a block. */
  readonly value: bigint | null;
  readonly outcome: Outcome;
  /** A Method; for a sum that needed several, all of them joined by "+". */
  readonly method: string;
  readonly notes?: readonly string[];
}

export interface WinningMoves extends Omit<Value, "value"> {
  readonly moves: Move[];
  /** Whether there may be others: past `limit`, or out of reach as `notes` then says. */
  readonly truncated: boolean;
}

export interface MoveOptions extends PositionOptions {
  /** The most moves to list. */
  readonly limit?: Count;
}

export const DEFAULT_MOVE_LIMIT: number = 100;
export const MAX_MOVE_LIMIT: number = 1_000_000;

export type CallArguments<Options> = [readonly Component[], Options?] | [GameInput, PositionInput, Options?];

/** Several heaps of a one-heap game are a sum. */
export function readCall<Options>(given: CallArguments<Options>): [readonly Component[], Options | undefined] {
  if (Array.isArray(given[0])) return [given[0], given[1] as Options | undefined];
  const [game, position, options] = given as [GameInput, PositionInput, Options?];
  const isSum =
    Array.isArray(position) && position.length > 1 && (resolveGame(game, cacheIn(options)).heaps ?? 1) === 1;
  return [isSum ? position.map((heap) => ({ game, position: heap })) : [{ game, position }], options];
}

async function solve<Result extends Pick<Value, "notes">>(
  components: readonly Component[],
  options: ValueOptions,
  moves: boolean,
  work: (sum: Sum, parts: readonly TypedPart[]) => Promise<Result>,
): Promise<Result> {
  const typed = readSum(components, options);
  const to = readLastHeap(options.to);
  const record = moves ? undefined : options.record;
  const parts =
    record === undefined ? typed : await (await import("./record-option.js")).partsWithRecord(typed, record);
  const { openSum } = await loadPlanner();
  const sum = openSum(parts, { moves, to });
  return withNoteOnHeads(parts, await admit(parts[0].run.job, () => work(sum, parts).finally(() => sum.close())));
}

/** The value and outcome of a position, or of a sum of positions from any games. */
export function value(game: GameInput, position: PositionInput, options?: ValueOptions): Promise<Value>;
export function value(sum: readonly Component[], options?: ValueOptions): Promise<Value>;
export async function value(...given: CallArguments<ValueOptions>): Promise<Value> {
  const [components, options = {}] = readCall(given);
  return solve(components, options, false, async (sum) => {
    const { value, outcome } = await sum.evaluate(false);
    return { value, outcome, ...variantOf(sum.parts[0].run), ...sum.provenance() };
  });
}

/** Every move to a cold position, up to `limit`. */
export function winningMoves(game: GameInput, position: PositionInput, options?: MoveOptions): Promise<WinningMoves>;
export function winningMoves(sum: readonly Component[], options?: MoveOptions): Promise<WinningMoves>;
export async function winningMoves(...given: CallArguments<MoveOptions>): Promise<WinningMoves> {
  const [components, options = {}] = readCall(given);
  const limit = readCount(options.limit ?? DEFAULT_MOVE_LIMIT, "--limit", 1, MAX_MOVE_LIMIT);
  return solve(components, options, true, async (sum, parts) => {
    const { outcome } = await sum.evaluate(true);
    const found = new Map<string, Move>();
    if (outcome === "N") {
      await sum.findMoves((move) => {
        const key = move.pass ? "pass" : `${move.component}:${optionKey(move.option)}`;
        return found.set(key, moveOf(parts, move)).size <= limit;
      });
    }
    const truncated = found.size > limit || sum.gap !== undefined;
    const moves = [...found.values()].slice(0, limit).sort((a, b) => a.component - b.component);
    return { moves, truncated, outcome, ...variantOf(sum.parts[0].run), ...sum.provenance() };
  });
}
