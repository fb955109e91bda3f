import type { Format } from "../../src/io/formats/index.js";
import type { Frame, Range, Size } from "../../src/plot/drawing/figure.js";
import type { PlotKind } from "../../src/plot/kinds.js";
import type { Picture, Setting, Zoom } from "../../src/plot/pictures/picture.js";
import type { Provenance } from "../../src/solve/provenance.js";
import type { RangeRun } from "../../src/solve/run.js";

/** All that decides what a picture must count. */
export interface Look {
  readonly kind: PlotKind;
  readonly fold: number;
  readonly zoom: Zoom;
  readonly size: Size;
}

export interface Extent {
  /** The full range of each axis that can be zoomed. */
  readonly whole: Zoom;
  /** The axes that a step of zoom narrows. */
  readonly mainAxes: readonly ("x" | "y")[];
}

export interface Drawing extends Extent {
  readonly svg: string;
  readonly size: Size;
  readonly frame: Frame;
  readonly domains: { readonly x: Range; readonly y: Range };
}

/** A place on the plot, and how far from it a point may be to count as pointed at. */
export interface Probe {
  readonly at: { readonly x: number; readonly y: number };
  readonly reach: { readonly x: number; readonly y: number };
}

export interface Reading {
  readonly text: string;
  readonly x: number;
  readonly y?: number;
  readonly position?: readonly number[];
}

/** What a computation has given so far, kept so that a zoom or a reading needs no more solving. */
export interface Dataset {
  fill(signal: AbortSignal, onProgress: (share: number) => void): Promise<void>;
  /** What it holds, how that was found, and any doubts about it. */
  readonly summary: string;
  /** A picture of nothing, and the function that gives it whatever it has not yet had. */
  open(look: Look): { readonly picture: Picture; catchUp(): void };
  extent(look: Look): Extent;
  read(look: Look, probe: Probe): Reading | undefined;
  encode(format: Format): Iterable<Uint8Array>;
}

export function settingOf({ game, to, misere }: RangeRun, { size, zoom }: Look): Setting {
  return { name: game.name, heaps: [0, to], size, zoom, misere };
}

export function summarise(amount: string, provenance: Provenance | undefined): string {
  return [`${amount}${provenance ? `, by ${provenance.method}` : ""}.`, ...(provenance?.notes ?? [])].join(" ");
}
