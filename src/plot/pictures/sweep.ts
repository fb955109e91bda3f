import { NimberError, quoted } from "../../errors.js";
import type { Theme } from "../drawing/colours.js";
import { type Axis, edgesOf, type Figure, frameOf, type Size } from "../drawing/figure.js";
import { counted } from "../drawing/text.js";
import { Bins, type Picture } from "./picture.js";
import { amountShading } from "./shading.js";

/** One game of a sweep: an object from the API or from JSON Lines, or a CSV record, whose fields are all text. */
export type SweepRow = Readonly<Record<string, unknown>>;

export interface SweepColumns {
  readonly x: string;
  readonly y: string;
  readonly colour: string;
}

/** The most different values that either parameter may take. */
const MOST_STEPS = 2048;
/** Results further apart than this ratio get a log scale. */
const LOG_RATIO = 100;
const [NO_GAME, NO_RESULT] = [0, 1];

const textOf = (field: unknown): string => `${field ?? ""}`.normalize("NFKC").trim();

const notANumber = (text: string, column: string, rowNumber: number): NimberError =>
  new NimberError("BAD_FILE", `row ${rowNumber} of the sweep has ${quoted(text)} for ${column}, not a number`);

/** A parameter's values, numbered as they first come. */
class Steps {
  private readonly numbers = new Map<string, number>();
  private isNumeric: boolean | undefined;

  constructor(readonly label: string) {}

  numberOf(row: SweepRow, rowNumber: number): number {
    const text = textOf(row[this.label]);
    // A spreadsheet may write 3 as 3.0.
    const name = text !== "" && Number.isSafeInteger(Number(text)) ? String(Number(text)) : text;
    if (name === "") throw new NimberError("BAD_FILE", `row ${rowNumber} of the sweep has no ${quoted(this.label)}`);
    this.isNumeric ??= Number.isFinite(Number(name));
    if (this.isNumeric && !Number.isFinite(Number(name))) throw notANumber(name, this.label, rowNumber);
    if (!this.numbers.has(name)) this.numbers.set(name, this.numbers.size);
    if (this.numbers.size > MOST_STEPS) {
      throw new NimberError("LIMIT", `${quoted(this.label)} takes over ${MOST_STEPS} values, too many for an axis`);
    }
    return this.numbers.get(name) as number;
  }

  /** The axis, and the values' numbers in its order. */
  sorted(): { axis: Axis; order: number[] } {
    const names = [...this.numbers.keys()].sort((a, b) => Number(a) - Number(b) || a.localeCompare(b, "en"));
    const order = names.map((name) => this.numbers.get(name) as number);
    const first = Number(names[0]);
    const isRun = Number.isInteger(first) && first >= 0 && names.every((name, at) => name === String(first + at));
    const axis = isRun
      ? { label: this.label, domain: edgesOf([first, first + names.length - 1]) }
      : { label: this.label, domain: edgesOf([0, names.length - 1]), names };
    return { axis, order };
  }
}

/** Undefined where the game has no result, as when no period was proved. */
function amountOf(row: SweepRow, column: string, rowNumber: number): number | undefined {
  const text = textOf(row[column]);
  if (/^(|null)$/i.test(text)) return undefined;
  const amount = /^(true|false)$/i.test(text) ? Number(/true/i.test(text)) : Number(text);
  if (Number.isFinite(amount)) return amount;
  throw notANumber(text, column, rowNumber);
}

/** A sweep's result over two of its parameters. A cell with several games shows their largest result. */
export class SweepPicture implements Picture {
  readonly colour: string;
  private readonly x: Steps;
  private readonly y: Steps;
  /** By the numbers of y and x. Infinity where a game has no result, since that one may be the largest. */
  private readonly largest: Float64Array[] = [];
  private games: number = 0;

  constructor(
    private readonly name: string,
    private readonly size: Size,
    columns: SweepColumns,
  ) {
    this.colour = columns.colour;
    this.x = new Steps(columns.x);
    this.y = new Steps(columns.y);
  }

  add(row: SweepRow): void {
    const rowNumber = ++this.games;
    const [x, y] = [this.x.numberOf(row, rowNumber), this.y.numberOf(row, rowNumber)];
    this.largest[y] ??= new Float64Array(MOST_STEPS).fill(Number.NEGATIVE_INFINITY);
    const amount = amountOf(row, this.colour, rowNumber) ?? Number.POSITIVE_INFINITY;
    this.largest[y][x] = Math.max(this.largest[y][x], amount);
  }

  figure(theme: Theme): Figure {
    const [x, y] = [this.x.sorted(), this.y.sorted()];
    const frame = frameOf(this.size);
    const columns = new Bins([0, x.order.length - 1], frame.width);
    const rows = new Bins([0, y.order.length - 1], frame.height);
    const amounts = new Float64Array(columns.count * rows.count).fill(Number.NEGATIVE_INFINITY);
    y.order.forEach((line, row) => {
      x.order.forEach((step, column) => {
        const cell = rows.of(row) * columns.count + columns.of(column);
        amounts[cell] = Math.max(amounts[cell], this.largest[line][step]);
      });
    });
    const results = amounts.filter(Number.isFinite).sort();
    const [least, most] = [results[0] ?? 0, results.at(-1) ?? 0];
    const log = least > 0 && most > least * LOG_RATIO;
    const scale = log ? "log" : results.every(Number.isInteger) ? "whole" : "linear";
    const shading = amountShading(`${this.colour}${log ? " (log scale)" : ""}`, [least, most], scale);
    const paint = new Uint8Array(amounts.length).map((_, cell) => {
      if (Number.isFinite(amounts[cell])) return NO_RESULT + shading.paint(amounts[cell]);
      return amounts[cell] > 0 ? NO_RESULT : NO_GAME;
    });
    const isShared = this.games > paint.filter((code) => code !== NO_GAME).length;
    const place = { x: x.axis.domain, y: y.axis.domain, columns: columns.count };
    const missing = { shape: "box", colour: theme.blank, label: "a game has no result" } as const;
    return {
      title: `${this.name}: ${this.colour} over ${this.x.label} and ${this.y.label}`,
      subtitle: `${counted(this.games, "game")}${isShared ? "; a cell with several shows the largest" : ""}`,
      x: x.axis,
      y: y.axis,
      layers: [{ kind: "cells", ...place, paint, palette: [theme.blank, ...shading.palette], numbers: amounts }],
      legend: [...(results.length > 0 ? [shading.ramp] : []), ...(paint.includes(NO_RESULT) ? [missing] : [])],
    };
  }
}
