// What a format is: how it writes each kind of output that it supports. formats/index.ts lists them.
import type { Play } from "../engines/play.js";
import type { Values } from "../engines/stream.js";
import { type Game, type Position, tableHeaps } from "../games/game.js";

export interface FileFormat {
  /** The file names that ask for it. */
  readonly endings?: RegExp;
  /** A table of values. Its bytes must not depend on where the blocks end. */
  table?(layout: TableLayout): Encoder<Values>;
  /** Batches of cold positions: the heaps of one, then those of the next. `memory` bounds what it may hold back. */
  cold?(list: ColdList, memory: number): Encoder<Float64Array>;
  /** Rows of any other kind, whose cells may be text or huge numbers. */
  records?<Item>(layout: RecordLayout<Item>): RecordWriter<Item>;
  /** A line for each game of a sweep, which depends on no other line, since each may be written on another machine. */
  sweep?(parameters: readonly string[], results: ResultLayout): RowWriter;
}

/** A game; or a line of the positions of `line.base`, for which `game` has one heap. */
export interface Subject {
  readonly game: Game;
  readonly line?: {
    readonly base: Game;
    readonly text: string;
    readonly order?: "antidiagonals" | "triangle";
    positionAt(n: number): Position;
  };
}

export interface Range extends Subject, Play {
  readonly from: number;
  readonly to: number;
  readonly corner?: readonly number[];
  readonly misere: boolean;
  /** A b-file then numbers its rows consecutively, from this. */
  readonly offset?: number;
}

export interface ColdList extends Range {
  /** What is listed, if not "cold positions". */
  readonly noun?: string;
  /** Where a row has more than a position's heaps, the names of its cells. */
  readonly columns?: readonly string[];
  /** For a format that repeats the request. */
  readonly fields?: object;
}

export interface TableLayout extends Range {
  /** Of the whole table. */
  readonly rowCount: number;
  /** How many of them an earlier run wrote. */
  readonly written: number;
}

/** Turns batches into bytes. What it returns is good only until its next call. */
export interface Encoder<Batch> {
  readonly header?: Uint8Array;
  encode(batch: Batch): Uint8Array;
  footer?(summary: Summary): Uint8Array;
}

/** What is known only at the end, or changes when a run is extended. */
export interface Summary {
  readonly to: number | readonly number[];
  readonly method: string;
  readonly notes?: readonly string[];
}

export interface RecordLayout<Item> {
  /** A line above the columns, for a format that people read. */
  readonly title?: string;
  /** An index and its value come first. */
  readonly columns: readonly string[];
  /** For a format that aligns its columns. */
  readonly widths: readonly number[];
  cells(item: Item): readonly (string | number | bigint)[];
  /** The fields before the records, the name of their list, and one record. */
  readonly json: { readonly fields: object; readonly list: string; record(item: Item): string };
}

export interface RecordWriter<Item> {
  readonly header?: string;
  row(item: Item, isFirst: boolean): string;
  readonly footer?: string;
}

/** How a sweep's task spells its result. */
export interface ResultLayout {
  readonly columns: readonly string[];
  /** The cells under `columns`, joined by commas. */
  cells(result: unknown): string;
  json(result: unknown): string;
}

/** Writes a sweep's lines. `values` begins with the parameters. */
export interface RowWriter {
  readonly header: string;
  result(values: readonly number[], game: string, result: unknown): string;
  failure(values: readonly number[], game: string, message: string): string;
}

export type Write = (bytes: Uint8Array) => Promise<void>;

export const NO_BYTES: Uint8Array = new Uint8Array(0);

export const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);

export function bytesOf(array: ArrayBufferView): Uint8Array {
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}

export function heapColumns(heaps: number): string[] {
  if (heaps === 1) return ["n"];
  return heaps <= 3 ? ["x", "y", "z"].slice(0, heaps) : Array.from({ length: heaps }, (_, heap) => `x${heap + 1}`);
}

/** An order shows each value with its position, and any other line with its n. */
export const shownHeaps = ({ game, line }: Subject): number => tableHeaps(line?.order ? line.base : game);

export const shownPosition = ({ line }: Subject, position: Position): Position =>
  line?.order ? line.positionAt(position[0]) : position;

export const columnsOf = ({ game, columns }: ColdList): readonly string[] => columns ?? heapColumns(tableHeaps(game));

/** How a result names its game. */
export function subjectFields({ game, line }: Subject): {
  game: string;
  along?: string;
  order?: "antidiagonals" | "triangle";
} {
  if (!line) return { game: game.name };
  return { game: line.base.name, ...(line.order ? { order: line.order } : { along: line.text }) };
}
