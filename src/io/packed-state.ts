// A State as JSON, with its typed arrays set apart. docs/long-runs.md has the spelling.
import type { State } from "../engines/stream.js";
import { bytesOf, utf8 } from "./format.js";

const ARRAY_TYPES = { Uint8Array, Uint16Array, Uint32Array, Float64Array };

type Tagged = { $array?: keyof typeof ARRAY_TYPES; length?: number; $bigint?: string; $number?: string };

/** `arrays` are views of the state's own, in the order in which the JSON names them. */
export function packState(state: State): { json: Uint8Array; arrays: Uint8Array[] } {
  const arrays: Uint8Array[] = [];
  const text = JSON.stringify(state, (_, value) => {
    if (typeof value === "bigint") return { $bigint: String(value) };
    if (typeof value === "number" && !Number.isFinite(value)) return { $number: String(value) };
    if (!ArrayBuffer.isView(value)) return value;
    arrays.push(bytesOf(value));
    return { $array: value.constructor.name, length: (value as Uint8Array).length };
  });
  return { json: utf8(text), arrays };
}

/** The state's arrays are empty until the caller fills `arrays`. */
export function unpackState(json: Uint8Array): { state: State; arrays: Uint8Array[] } {
  const arrays: Uint8Array[] = [];
  const state = JSON.parse(new TextDecoder().decode(json), (_, value: Tagged | null) => {
    if (value?.$bigint) return BigInt(value.$bigint);
    if (value?.$number) return Number(value.$number);
    if (!value?.$array) return value;
    const array = new ARRAY_TYPES[value.$array](value.length ?? 0);
    arrays.push(bytesOf(array));
    return array;
  });
  return { state, arrays };
}
