// The table that `nimber beatty` prints, streamed in any of its formats.
import { type Beatty, beatty, beattySequence } from "../api/beatty.js";
import { readBigCount, readChoice, startJob } from "../api/options.js";
import { badOption } from "../errors.js";
import { formatOfPath } from "../io/format.js";
import { interruptSignal } from "./exit.js";
import { formatFlag, type OutputFlags, writeStdout } from "./output.js";

export const TERM_FORMATS = ["text", "csv", "bfile", "json"] as const;
export const DEFAULT_TERMS: bigint = 20n;
const CHUNK_LENGTH = 2 ** 16;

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

interface Layout {
  readonly head: string;
  line(row: readonly bigint[], isFirst: boolean): string;
  readonly tail?: string;
}

function layoutOf(format: (typeof TERM_FORMATS)[number], terms: Terms, lastRow: readonly bigint[]): Layout {
  const names = ["n", ...terms.names];
  if (format === "csv") return { head: `${names}\n`, line: (row) => `${row}\n` };
  if (format === "bfile") {
    if (names.length > 2) throw badOption(`a b-file holds one sequence; choose --column ${terms.names.join(" or ")}`);
    return { head: "", line: (row) => `${row.join(" ")}\n` };
  }
  if (format === "json") {
    const object = (row: readonly bigint[]): string => `{${row.map((cell, at) => `"${names[at]}":"${cell}"`)}}`;
    const head = `${JSON.stringify(terms.slopes).slice(0, -1)},"terms":[`;
    return { head, line: (row, isFirst) => (isFirst ? "" : ",") + object(row), tail: "]}\n" };
  }
  const widths = names.map((name, at) => Math.max(name.length, `${lastRow[at]}`.length));
  const aligned = (row: readonly unknown[]): string =>
    `${row.map((cell, at) => `${cell}`.padStart(widths[at])).join("  ")}\n`;
  return { head: `${terms.title}\n${aligned(names)}`, line: aligned };
}

export async function writeTerms(slope: string, flags: TermFlags): Promise<void> {
  const from = readBigCount(flags.from ?? 1, "--from");
  const to = readBigCount(flags.to ?? from + DEFAULT_TERMS - 1n, "--to");
  if (from > to) throw badOption(`--to must be at least --from, which is ${flags.from ?? 1}`);
  const shown = (all: Terms): Terms => (flags.column === undefined ? all : onlyColumn(all, flags.column));
  const terms = shown(termsOf(slope, flags));
  const format = readChoice(
    formatFlag(flags) ?? (flags.out ? formatOfPath(flags.out) : "text"),
    "--format",
    TERM_FORMATS,
  );
  const layout = layoutOf(format, terms, shown(termsOf(slope, { ...flags, skipping: false })).row(to));
  const job = startJob({ signal: interruptSignal(flags) });

  async function produce(write: (bytes: Uint8Array) => Promise<void>): Promise<void> {
    let chunk = layout.head;
    for (let n = from; n <= to; n++) {
      chunk += layout.line(terms.row(n), n === from);
      if (chunk.length < CHUNK_LENGTH) continue;
      await write(Buffer.from(chunk));
      await job.yield();
      chunk = "";
    }
    await write(Buffer.from(chunk + (layout.tail ?? "")));
  }
  await (flags.out === undefined ? produce(writeStdout) : (await import("#files")).writeWhole(flags.out, produce));
}
