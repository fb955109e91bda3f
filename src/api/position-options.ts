import { variantOf } from "../engines/play.js";
import { admit } from "../runtime/admission.js";
import { judgeOptions } from "../solve/options.js";
import { type Count, type GameInput, readCount, readLastHeap } from "./options.js";
import { type Component, type PositionInput, readSum } from "./positions.js";
import { moveOf, withNoteOnHeads } from "./typed-parts.js";
import { type CallArguments, MAX_MOVE_LIMIT, type Move, type PositionOptions, readCall, type Value } from "./value.js";

export interface ListingOptions extends PositionOptions {
  /** The most options to list. */
  readonly limit?: Count;
}

/** A move, with the value and the outcome of the whole sum that it leaves. */
export interface ValuedOption extends Move, Pick<Value, "value" | "outcome"> {}

/** `value` and `outcome` are those of the position itself. */
export interface OptionList extends Value {
  readonly options: ValuedOption[];
  /** Whether there are more than `limit`. */
  readonly truncated: boolean;
}

export const DEFAULT_OPTION_LIMIT: number = 1000;

/** The options of a position or a sum with their values, in the order of the rules. Equal options come once. */
export function options(game: GameInput, position: PositionInput, settings?: ListingOptions): Promise<OptionList>;
export function options(sum: readonly Component[], settings?: ListingOptions): Promise<OptionList>;
export async function options(...given: CallArguments<ListingOptions>): Promise<OptionList> {
  const [components, settings = {}] = readCall(given);
  const parts = readSum(components, settings);
  const limit = readCount(settings.limit ?? DEFAULT_OPTION_LIMIT, "--limit", 1, MAX_MOVE_LIMIT);
  const to = readLastHeap(settings.to);
  const [{ run }] = parts;
  const { claim, options: judged, ...rest } = await admit(run.job, () => judgeOptions(parts, to, limit));
  const listed = judged.map((move) => ({ ...moveOf(parts, move), value: move.value, outcome: move.outcome }));
  return withNoteOnHeads(parts, { ...claim, ...variantOf(run), options: listed, ...rest });
}
