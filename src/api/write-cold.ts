import { badOption } from "../errors.js";
import { writeTo } from "../io/destination.js";
import { type ColdList, type Encoder, NO_BYTES, type RecordWriter, utf8, type Write } from "../io/format.js";
import { coldEncoder, FORMATS, formatsWith } from "../io/formats/index.js";
import { jsonFooter, rangeFields } from "../io/formats/json.js";
import { admit } from "../runtime/admission.js";
import { type Column, PAIR_COLUMNS } from "../solve/listing/column.js";
import { openListing } from "../solve/listing/index.js";
import type { Provenance } from "../solve/provenance.js";
import { readListRequest, requestFields } from "./listing.js";
import { type Bound, type ColdOptions, type GameInput, readChoice, startRun } from "./options.js";
import { isForOeis, type Output, readOutput, type WriteOptions } from "./write.js";

export interface WriteColdOptions extends WriteOptions, ColdOptions<Bound> {}

type Term = readonly [n: number, term: number | bigint];

const COLUMN_WIDTH = 8;

function pairsEncoder({ format }: Output, list: ColdList, memory: number): Encoder<Float64Array> {
  if (isForOeis(format)) throw badOption(`--format ${format} holds one sequence; choose --column a or b`);
  const encoder = coldEncoder(format, { ...list, columns: PAIR_COLUMNS }, memory);
  let n = list.from;
  return {
    ...encoder,
    encode(pairs) {
      const rows = new Float64Array((3 * pairs.length) / 2);
      for (let at = 0; at < pairs.length; at += 2) rows.set([n++, pairs[at], pairs[at + 1]], (3 * at) / 2);
      return encoder.encode(rows);
    },
  };
}

function columnEncoder({ format, offset, notice }: Output, list: ColdList, column: Column): Encoder<Float64Array> {
  const name = /^[ab]$/.test(column.text) ? column.text : "value";
  const { records } = FORMATS[readChoice(format, "with --column, --format", formatsWith("records"))];
  const writer: RecordWriter<Term> = records<Term>({
    columns: ["n", name],
    widths: [COLUMN_WIDTH, COLUMN_WIDTH],
    cells: (row) => row,
    json: {
      fields: rangeFields(list),
      list: "values",
      record: ([, term]) => (typeof term === "bigint" ? `"${term}"` : `${term}`),
    },
  });
  let count = 0;
  let isWhole = true;
  return {
    header: utf8(writer.header ?? ""),
    encode(pairs) {
      let text = "";
      for (let at = 0; at < pairs.length; at += 2, count++) {
        const term = column.at(list.from + count, pairs[at], pairs[at + 1]);
        isWhole &&= typeof term === "bigint" || Number.isInteger(term);
        text += writer.row([(offset ?? list.from) + count, term], count === 0);
      }
      return utf8(text);
    },
    footer(summary) {
      if (!isWhole && isForOeis(format)) notice(`The OEIS takes whole numbers only, such as floor(${column.text}).`);
      return format === "json" ? jsonFooter(summary) : utf8(writer.footer ?? "");
    },
  };
}

/** Streams cold positions, or what the options list in their place, to a file or a function. */
export async function writeCold(game: GameInput, options: WriteColdOptions): Promise<Provenance> {
  const request = readListRequest(startRun(game, options), options ?? {});
  const { run, pairs, column, value, first } = request;
  const output = readOutput("cold", options);
  const list: ColdList = {
    ...run,
    from: pairs ? first : run.from,
    offset: output.offset,
    fields: requestFields(request),
    noun: value > 0 ? `${pairs ? "pairs" : "positions"} of value ${value}` : `cold ${pairs ? "pairs" : "positions"}`,
  };
  const encoder = column
    ? columnEncoder(output, list, column)
    : pairs
      ? pairsEncoder(output, list, run.job.memory)
      : coldEncoder(output.format, list, run.job.memory);
  return admit(run.job, () =>
    writeTo(options.out, run.job, async (write) => {
      const listing = openListing(request);
      // The header waits for the first batch, so that a range that is refused writes nothing.
      let header = encoder.header ?? NO_BYTES;
      const writeAfterHeader: Write = async (bytes) => {
        if (header.length > 0) await write(header);
        header = NO_BYTES;
        await write(bytes);
      };
      for await (const batch of listing.batches) await writeAfterHeader(encoder.encode(batch));
      const { to, ...result } = listing.summary();
      await writeAfterHeader(encoder.footer?.({ to, ...result }) ?? NO_BYTES);
      return result;
    }),
  );
}
