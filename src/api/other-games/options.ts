import { badOption } from "../../errors.js";
import { type Count, type RunOptions, readChoice, readCount } from "../options.js";

/** `engine` "wasm" or "reference" computes everything, using no formula and no period. */
export type OtherOptions = Pick<RunOptions, "engine" | "memory" | "signal">;

export interface OtherRange extends OtherOptions {
  readonly to: Count;
  readonly from?: Count;
}

export const allowsShortcuts = ({ engine = "auto" }: OtherOptions): boolean =>
  readChoice(engine, "--engine", ["auto", "wasm", "reference"]) === "auto";

export function readRange(options: OtherRange): [from: number, to: number] {
  const [to, from] = [readCount(options?.to, "--to"), readCount(options.from ?? 0, "--from")];
  if (from > to) throw badOption(`--from ${from} is above --to ${to}`);
  return [from, to];
}
