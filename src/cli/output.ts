import { mkdirSync } from "node:fs";
import { badOption, messageOf, NimberError } from "../errors.js";
import { type Destination, writeTo } from "../io/destination.js";
import { onFile } from "../io/files/file-errors.js";
import { utf8, type Write } from "../io/format.js";
import { formatOfPath } from "../io/formats/index.js";
import { clearProgress } from "./progress.js";

export interface OutputFlags {
  readonly out?: string;
  readonly format?: string;
  readonly json?: boolean;
}

export const isClosedPipe = (error: unknown): boolean => (error as NodeJS.ErrnoException | undefined)?.code === "EPIPE";

const LINE_FEED = 10;
let lastWritten = LINE_FEED;

export const endsInsideLine = (): boolean => lastWritten !== LINE_FEED;

/** Resolves when stdout has taken the chunk, so a slow reader slows the run. */
export function writeStdout(chunk: Uint8Array | string): Promise<void> {
  if (process.stdout.isTTY) clearProgress();
  if (chunk.length > 0)
    lastWritten = typeof chunk === "string" ? chunk.charCodeAt(chunk.length - 1) : chunk[chunk.length - 1];
  return new Promise((resolve, reject) => {
    process.stdout.write(chunk, (error) => {
      if (!error) resolve();
      else reject(isClosedPipe(error) ? error : new NimberError("BAD_FILE", `cannot write: ${messageOf(error)}`));
    });
  });
}

export const destination = ({ out }: OutputFlags): Destination => out ?? writeStdout;

/** Lets `produce` write to stdout or `--out`, which is opened first. */
export function writeOutput<Result>(flags: OutputFlags, produce: (write: Write) => Promise<Result>): Promise<Result> {
  return writeTo(destination(flags), undefined, produce);
}

export async function makeFolder(folder: string): Promise<void> {
  await onFile("BAD_FILE", `make the folder ${folder}`, async () => mkdirSync(folder, { recursive: true }));
}

/** Integers that may be huge become decimal strings. */
export function toJson(result: unknown): string {
  return JSON.stringify(result, (_, value) => (typeof value === "bigint" ? String(value) : value));
}

export function printNotes({ notes = [] }: { notes?: readonly string[] }): void {
  clearProgress();
  for (const note of notes) process.stderr.write(`nimber: note: ${note}\n`);
}

export const printNotice = (notice: string): void => printNotes({ notes: [notice] });

/** `--json` is `--format json`. */
export function formatFlag({ format, json }: OutputFlags): string | undefined {
  if (json && format !== undefined && format !== "json") throw badOption(`--json and --format ${format} disagree`);
  return json ? "json" : format;
}

/** What the flags or the ending of `--out` ask for. The caller checks that it can write it. */
export const askedFormat = (flags: OutputFlags): string =>
  formatFlag(flags) ?? formatOfPath(flags.out ?? "", "table") ?? "text";

/** Prints one result as text or JSON, to stdout or `--out`, which is opened before any work is done. */
export async function report<Result extends object>(
  flags: OutputFlags,
  compute: () => Promise<Result>,
  describe: (result: Result) => string,
): Promise<Result> {
  const format = askedFormat(flags);
  if (format !== "json" && format !== "text") throw badOption(`this command writes text or json, not ${format}`);
  return writeOutput(flags, async (write) => {
    const result = await compute();
    const notes = ((result as { notes?: readonly string[] }).notes ?? []).map((note) => `\nnote: ${note}`).join("");
    await write(utf8(`${format === "json" ? toJson(result) : describe(result) + notes}\n`));
    return result;
  });
}

/** Lines of cells, with each column as wide as its widest. */
export function columns(rows: readonly (readonly unknown[])[], align: "left" | "right" = "left"): string {
  const cells = rows.map((row) => row.map(String));
  const widths: number[] = [];
  for (const row of cells) for (const [at, cell] of row.entries()) widths[at] = Math.max(widths[at] ?? 0, cell.length);
  const pad = (cell: string, at: number): string =>
    align === "left" ? cell.padEnd(widths[at]) : cell.padStart(widths[at]);
  return cells.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}
