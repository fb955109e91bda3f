// The table that `nimber beatty` prints, streamed in any of its formats.
import { type Beatty, beatty, beattySequence } from "../api/beatty.js";
import { readBigCount, readChoice } from "../api/options.js";
import { badOption } from "../errors.js";
import type { RecordLayout, Write } from "../io/format.js";
import { type FormatWith, formatsWith } from "../io/formats/index.js";
import { RecordEncoder } from "../io/record-encoder.js";
import type { Job } from "../runtime/job.js";
import { askedFormat, type OutputFlags } from "./output.js";

/** In the order of the help. */
export const TERM_FORMATS: FormatWith<"records">[] = [...new Set(["text", "csv", ...formatsWith("records")] as const)];
export const DEFAULT_TERMS: bigint = 20n;

export interface TermFlags extends OutputFlags {
  readonly from?: string;
  readonly to?: string;
  readonly offset?: string;
  readonly skipping?: boolean;
  readonly column?: string;
}

/** A row is n, then one number for each name. */
interface Terms {
  readonly title: string;
  readonly slopes: Record<string, string>;
  readonly names: readonly string[];
  row(n: bigint): bigint[];
}

/** Must be asked for n = 1, 2, ... in turn. */
function skippingRow(pair: Beatty): (n: bigint) => readonly bigint[] {
  const pairs = pair.bySkipping()[Symbol.iterator]();
  return () => pairs.next().value;
}

function termsOf(given: string, { offset, skipping }: TermFlags): Terms {
  if (offset !== undefined) {
    const { term, slope, offset: exact } = beattySequence({ slope: given, offset });
    const title = `term = floor(n*slope + offset), slope = ${slope}, offset = ${exact}`;
    return { title, slopes: { slope, offset: exact }, names: ["term"], row: (n) => [n, term(n)] };
  }
  const pair = beatty(given);
  const [alpha, beta] = [pair.lower.slope, pair.upper.slope];
  const both = skipping ? skippingRow(pair) : (n: bigint): bigint[] => [pair.lower.term(n), pair.upper.term(n)];
  return {
    title: `lower = floor(n*alpha), alpha = ${alpha}; upper = floor(n*beta), beta = ${beta}`,
    slopes: { alpha, beta },
    names: ["lower", "upper", "difference", "skipped", "used"],
    row(n) {
      const { difference, skipped, used } = pair.difference(n);
      return [n, ...both(n), difference, skipped, used];
    },
  };
}

function onlyColumn(terms: Terms, name: string): Terms {
  const at = terms.names.indexOf(readChoice(name, "--column", terms.names)) + 1;
  return { ...terms, names: [name], row: (n) => [n, terms.row(n)[at]] };
}

function layoutOf({ title, slopes, names }: Terms, lastRow: readonly bigint[]): RecordLayout<bigint[]> {
  const columns = ["n", ...names];
  return {
    title,
    columns,
    widths: columns.map((name, at) => Math.max(name.length, `${lastRow[at]}`.length)),
    cells: (row) => row,
    json: {
      fields: slopes,
      list: "terms",
      record: (row) => `{${row.map((cell, at) => `"${columns[at]}":"${cell}"`)}}`,
    },
  };
}

/** The first and the last index. */
export function termRange(flags: TermFlags): [from: bigint, to: bigint] {
  const from = readBigCount(flags.from ?? 1, "--from");
  const to = readBigCount(flags.to ?? from + DEFAULT_TERMS - 1n, "--to");
  if (from > to) throw badOption(`--to must be at least --from, which is ${flags.from ?? 1}`);
  return [from, to];
}

/** Checks the request before any output is opened, and gives what writes the table. */
export function termsWriter(slope: string, flags: TermFlags): (write: Write, job: Job) => Promise<void> {
  const [from, to] = termRange(flags);
  const shown = (all: Terms): Terms => (flags.column === undefined ? all : onlyColumn(all, flags.column));
  const terms = shown(termsOf(slope, flags));
  const format = readChoice(askedFormat(flags), "--format", TERM_FORMATS);
  const lastRow = shown(termsOf(slope, { ...flags, skipping: false })).row(to);
  if (format === "bfile" && terms.names.length > 1) {
    throw badOption(`a b-file holds one sequence; choose --column ${terms.names.join(" or ")}`);
  }
  const encoder = new RecordEncoder(format, layoutOf(terms, lastRow));
  return async (write, job) => {
    for (let n = from; n <= to; n++) {
      if (!encoder.add(terms.row(n))) continue;
      await write(encoder.take());
      job.report(Number(n - from + 1n), Number(to - from + 1n));
      await job.yield();
    }
    await write(encoder.finish());
  };
}
