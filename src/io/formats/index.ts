import type { Values } from "../../engines/stream.js";
import type { ColdList, Encoder, FileFormat, TableLayout } from "../format.js";
import { bfile } from "./bfile.js";
import { csv } from "./csv.js";
import { json } from "./json.js";
import { jsonl } from "./jsonl.js";
import { npy } from "./npy.js";
import { oeis } from "./oeis.js";
import { text } from "./text.js";

/** Every format under its name, in the order of the help. */
export const FORMATS = { text, bfile, oeis, csv, json, jsonl, npy };

type Output = Exclude<keyof FileFormat, "endings">;
type Name = keyof typeof FORMATS;

/** The names of the formats that can write this kind of output. */
export type FormatWith<Kind extends Output> = {
  [Key in Name]: Kind extends keyof (typeof FORMATS)[Key] ? Key : never;
}[Name];

/** A format of tables and of cold positions. */
export type Format = FormatWith<"table">;

export function formatsWith<Kind extends Output>(kind: Kind): FormatWith<Kind>[] {
  return (Object.keys(FORMATS) as FormatWith<Kind>[]).filter((name) => kind in FORMATS[name]);
}

/** The format that a file's name asks for, among those that write this kind of output. */
export function formatOfPath<Kind extends Output>(path: string, kind: Kind): FormatWith<Kind> | undefined {
  return formatsWith(kind).find((name) => (FORMATS[name] as FileFormat).endings?.test(path));
}

export const tableEncoder = (format: Format, layout: TableLayout): Encoder<Values> => FORMATS[format].table(layout);

export const coldEncoder = (format: FormatWith<"cold">, list: ColdList, memory: number): Encoder<Float64Array> =>
  FORMATS[format].cold(list, memory);
