export type Format = "text" | "bfile" | "csv" | "json" | "npy";
export const FORMATS: readonly Format[] = ["text", "bfile", "csv", "json", "npy"];

/** The format that a file's ending asks for. The OEIS names its b-files b000045.txt. */
export function formatOfPath(path: string): Format {
  if (/(^|[\\/])b\d+\.txt$|\.b(file)?$/i.test(path)) return "bfile";
  return FORMATS.find((format) => path.toLowerCase().endsWith(`.${format}`)) ?? "text";
}

export type Write = (bytes: Uint8Array) => Promise<void>;

/** Turns batches into bytes. What it returns is lent until its next call. */
export interface Encoder<Batch> {
  header(): Uint8Array;
  encode(batch: Batch): Uint8Array;
  /** `summary` holds what is known only at the end, or changes when a run is extended. */
  footer(summary: Summary): Uint8Array;
}

export interface Summary {
  readonly to: number;
  readonly method: string;
  readonly notes?: readonly string[];
}

export const ascii = { space: 32, comma: 44, colon: 58, newline: 10, open: 91, close: 93, P: 80, N: 78 } as const;

export const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);

export function heapColumns(heaps: number): string[] {
  if (heaps === 1) return ["n"];
  return heaps <= 3 ? ["x", "y", "z"].slice(0, heaps) : Array.from({ length: heaps }, (_, heap) => `x${heap + 1}`);
}

/** Opens a JSON object whose last field so far is the list `name`. */
export const jsonHeader = (fields: object, name: string): Uint8Array =>
  utf8(`${JSON.stringify(fields).slice(0, -1)},"${name}":[`);

export const jsonFooter = (summary: Summary): Uint8Array => utf8(`],${JSON.stringify(summary).slice(1)}\n`);
