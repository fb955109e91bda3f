// The tasks of a worker that holds one dataset.
import { startRangeRun } from "../../src/api/options.js";
import { NimberError } from "../../src/errors.js";
import type { Position } from "../../src/games/game.js";
import type { Format } from "../../src/io/formats/index.js";
import { type ThemeName, themes } from "../../src/plot/drawing/colours.js";
import { type Figure, frameOf } from "../../src/plot/drawing/figure.js";
import { drawSvg } from "../../src/plot/drawing/svg.js";
import { within } from "../../src/plot/pictures/picture.js";
import type { RangeRun } from "../../src/solve/run.js";
import type { Choice } from "../view.js";
import { ColdDataset } from "./cold-dataset.js";
import {
  type Box,
  type Dataset,
  type Drawing,
  type Look,
  type Probe,
  type Reading,
  spellPlace,
  type Viewer,
} from "./dataset.js";
import { readLargestHeap } from "./guide.js";
import { TableDataset } from "./table-dataset.js";

export interface DrawRequest {
  readonly look: Look;
  readonly theme: ThemeName;
}

/** A file to download. Its name has no ending yet. */
export interface Saved<Contents> {
  readonly contents: Contents;
  readonly name: string;
}

interface Held {
  readonly run: RangeRun;
  readonly dataset: Dataset;
  state: "running" | "cut short" | "whole";
}

const MOST_NAME_LETTERS = 80;

const stopping = new AbortController();
let held: Held | undefined;
let shown: { readonly key: string; readonly viewer: Viewer; readonly figure: Figure } | undefined;

/** Resolves when it is done or stopped, with a line that says what there is. */
export async function compute(
  { choice, isCold }: { choice: Choice; isCold: boolean },
  onProgress: (share: number) => void,
): Promise<{ isWhole: boolean; summary: string }> {
  const run = startRangeRun(choice.game, { ...choice, to: readLargestHeap(choice.to) });
  const dataset = isCold ? new ColdDataset(run) : new TableDataset(run);
  held = { run, dataset, state: "running" };
  try {
    await dataset.fill(stopping.signal, onProgress);
    held.state = "whole";
  } catch (error) {
    held.state = "cut short";
    if (!stopping.signal.aborted) throw error;
  }
  return { isWhole: held.state === "whole", summary: dataset.summary };
}

/** What has been computed stays. */
export function stop(): void {
  stopping.abort();
}

/** What a picture or a file covers. */
interface Coverage {
  readonly box: Box;
  /** Where the data ends, if that is before the end of the box. */
  readonly end?: Position;
}

/** The range that has been computed. None, if nothing has been. */
function computed({ run, dataset, state }: Held): Coverage | undefined {
  if (state === "whole") return { box: wholeBox(run) };
  const end = dataset.reached;
  if (!end) return undefined;
  return end.length === 1
    ? { box: wholeBox({ to: end[0] }) }
    : { box: { to: dataset.largestHeap, lastFirst: end[0] }, end };
}

const wholeBox = ({ to }: { to: number }): Box => ({ to, lastFirst: to });

function figureOf(viewer: Viewer, theme: ThemeName, note: string | undefined): Figure {
  viewer.catchUp();
  const figure = viewer.picture.figure(themes[theme]);
  // In front, since a narrow picture cuts off the end of its subtitle.
  return note ? { ...figure, subtitle: `${note}. ${figure.subtitle}` } : figure;
}

const noteOn = ({ end }: Coverage): string | undefined => end && `Computed up to ${spellPlace(end)}`;

/** While it runs, the axes hold the whole range, so that the picture fills in and need not count anything twice. */
export function draw({ look, theme }: DrawRequest): Drawing | undefined {
  if (!held) return undefined;
  const { run, dataset, state } = held;
  const coverage = state === "running" ? { box: wholeBox(run), end: dataset.reached } : computed(held);
  if (!coverage) return undefined;
  const key = JSON.stringify([look, coverage.box]);
  const viewer = shown?.key === key ? shown.viewer : dataset.open(look, coverage.box);
  const figure = figureOf(
    viewer,
    theme,
    noteOn(coverage) ?? (state === "running" ? "Nothing computed yet" : undefined),
  );
  shown = { key, viewer, figure };
  return {
    svg: drawSvg(figure, look.size, themes[theme]),
    size: look.size,
    frame: frameOf(look.size),
    domains: { x: figure.x.domain, y: figure.y.domain },
    ...viewer.extent(),
  };
}

/** Reads the picture that was drawn last. */
export function probe(place: Probe): Reading | undefined {
  return shown?.viewer.read(place, shown.figure);
}

/** A file has what has been computed, and its name says how far that is. */
function toSave(): Held & Coverage & { readonly name: string } {
  const coverage = held && computed(held);
  if (!held || !coverage) throw new NimberError("UNSUPPORTED", "nothing has been computed yet");
  const { game, misere } = held.run;
  const name = `${game.name.replace(/[^\w.,=+-]+/g, "_").slice(0, MOST_NAME_LETTERS)}${misere ? "-misere" : ""}-to-${coverage.end ?? coverage.box.to}`;
  return { ...held, ...coverage, name };
}

export function savePicture({ look, theme }: DrawRequest): Saved<string> {
  const saved = toSave();
  const viewer = saved.dataset.open(look, saved.box);
  const contents = drawSvg(figureOf(viewer, theme, noteOn(saved)), look.size, themes[theme]);
  const { whole } = viewer.extent();
  const zooms = (["x", "y"] as const).flatMap((axis) =>
    whole[axis] && look.zoom[axis] ? `${axis}-${within(whole[axis], look.zoom[axis]).join("..")}` : [],
  );
  return { contents, name: [saved.name, look.kind === "fold" ? `fold-${look.fold}` : look.kind, ...zooms].join("-") };
}

export function saveData(format: Format): Saved<Blob> {
  const { dataset, name } = toSave();
  // Each part is copied out at once, since an encoder only lends its bytes.
  const parts = Array.from(dataset.encode(format), (bytes) => new Blob([bytes as Uint8Array<ArrayBuffer>]));
  return { contents: new Blob(parts), name: dataset instanceof ColdDataset ? `${name}-cold` : name };
}
