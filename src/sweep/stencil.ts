import { subtractionName } from "../games/one-heap/subtraction.js";
import { type RowWriter, utf8 } from "../io/format.js";
import { NUMBER_BYTES, TextBuffer } from "../io/text-buffer.js";
import type { ProvedPeriod } from "../theory/period/index.js";

/** Stands for every number of a sample row. No parameter can be as large. */
const PLACEHOLDER = Number.MAX_SAFE_INTEGER;
const BUFFER_BYTES = 2 ** 16;
const MINUS = 45;

/** `subtractionName` spells five moves in a row as a range. */
function hasRange(moves: readonly number[]): boolean {
  for (let at = 4; at < moves.length; at++) if (moves[at] - moves[at - 4] === 4) return true;
  return false;
}

/**
 * Writes the rows of proved subtraction sets as bytes, since building their strings takes twice as long as the proofs.
 * It copies the text between the numbers from a sample row of the real writer, so the two cannot drift apart.
 */
export class Stencil {
  private readonly buffer: TextBuffer = new TextBuffer();
  /** By the number of moves: the text around the numbers of a row, and the most bytes that the row can take. */
  private readonly samples: { readonly gaps: Uint8Array[]; readonly bytes: number }[] = [];
  private spareBytes: number = BUFFER_BYTES;

  constructor(
    private readonly writer: RowWriter,
    private readonly parameterCount: number,
  ) {
    this.buffer.start(BUFFER_BYTES);
  }

  private sampleFor(moveCount: number, result: ProvedPeriod): Stencil["samples"][number] {
    const placeholders = (count: number): number[] => new Array(count).fill(PLACEHOLDER);
    const sample = { ...result, period: PLACEHOLDER, preperiod: PLACEHOLDER, checkedTo: PLACEHOLDER };
    const row = this.writer.result(placeholders(this.parameterCount), subtractionName(placeholders(moveCount)), sample);
    const gaps = row.split(String(PLACEHOLDER)).map(utf8);
    return { gaps, bytes: row.length + gaps.length * NUMBER_BYTES };
  }

  /** False if the row has another form, or there is no room for it before the next `take`. */
  add(values: readonly number[], moves: readonly number[], result: ProvedPeriod): boolean {
    this.samples[moves.length] ??= this.sampleFor(moves.length, result);
    const { gaps, bytes } = this.samples[moves.length];
    if (bytes > this.spareBytes || hasRange(moves)) return false;
    this.spareBytes -= bytes;
    let gap = 0;
    for (let index = 0; index < this.parameterCount; index++) this.put(gaps[gap++], values[index]);
    for (let index = 0; index < moves.length; index++) this.put(gaps[gap++], moves[index]);
    this.put(gaps[gap++], result.period);
    this.put(gaps[gap++], result.preperiod);
    this.put(gaps[gap++], result.checkedTo);
    this.copy(gaps[gap]);
    return true;
  }

  private copy(gap: Uint8Array): void {
    for (let at = 0; at < gap.length; at++) this.buffer.byte(gap[at]);
  }

  private put(gap: Uint8Array, number: number): void {
    this.copy(gap);
    if (number < 0) this.buffer.byte(MINUS);
    this.buffer.number(Math.abs(number));
  }

  /** The rows added since the last call. */
  take(): string {
    if (this.spareBytes === BUFFER_BYTES) return "";
    const text = new TextDecoder().decode(this.buffer.bytes());
    this.buffer.start(BUFFER_BYTES);
    this.spareBytes = BUFFER_BYTES;
    return text;
  }
}
