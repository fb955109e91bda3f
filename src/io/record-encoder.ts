import { type RecordLayout, type RecordWriter, utf8 } from "./format.js";
import { FORMATS, type FormatWith } from "./formats/index.js";

const CHUNK_LENGTH = 2 ** 16;

/** Gathers records into chunks, so that a long table streams with few writes. */
export class RecordEncoder<Item> {
  private readonly writer: RecordWriter<Item>;
  private text: string;
  private isFirst: boolean = true;

  constructor(format: FormatWith<"records">, layout: RecordLayout<Item>) {
    this.writer = FORMATS[format].records(layout);
    this.text = this.writer.header ?? "";
  }

  /** True when a chunk is ready to `take`. */
  add(item: Item): boolean {
    this.text += this.writer.row(item, this.isFirst);
    this.isFirst = false;
    return this.text.length >= CHUNK_LENGTH;
  }

  take(): Uint8Array {
    const bytes = utf8(this.text);
    this.text = "";
    return bytes;
  }

  /** The last chunk. */
  finish(): Uint8Array {
    return utf8(this.text + (this.writer.footer ?? ""));
  }
}
