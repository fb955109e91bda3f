// The tasks of a worker that holds one dataset.
import { startRangeRun } from "../../src/api/options.js";
import type { Format } from "../../src/io/formats/index.js";
import { type ThemeName, themes } from "../../src/plot/drawing/colours.js";
import { frameOf } from "../../src/plot/drawing/figure.js";
import { drawSvg } from "../../src/plot/drawing/svg.js";
import type { RangeRun } from "../../src/solve/run.js";
import type { Choice } from "../view.js";
import { ColdDataset } from "./cold-dataset.js";
import type { Dataset, Drawing, Look, Probe, Reading } from "./dataset.js";
import { readLargestHeap } from "./guide.js";
import { TableDataset } from "./table-dataset.js";

const stopping = new AbortController();
let dataset: Dataset | undefined;
let opened: ({ readonly key: string } & ReturnType<Dataset["open"]>) | undefined;

/** Resolves when it is done or stopped, with a line that says what there is. */
export async function compute(
  { choice, isCold }: { choice: Choice; isCold: boolean },
  onProgress: (share: number) => void,
): Promise<{ isWhole: boolean; summary: string }> {
  const run: RangeRun = startRangeRun(choice.game, { ...choice, to: readLargestHeap(choice.to) });
  dataset = isCold ? new ColdDataset(run) : new TableDataset(run);
  try {
    await dataset.fill(stopping.signal, onProgress);
    return { isWhole: true, summary: dataset.summary };
  } catch (error) {
    if (!stopping.signal.aborted) throw error;
    return { isWhole: false, summary: dataset.summary };
  }
}

/** What has been computed stays. */
export function stop(): void {
  stopping.abort();
}

export function draw({ look, theme }: { look: Look; theme: ThemeName }): Drawing | undefined {
  if (!dataset) return undefined;
  const key = JSON.stringify(look);
  if (opened?.key !== key) opened = { key, ...dataset.open(look) };
  opened.catchUp();
  const figure = opened.picture.figure(themes[theme]);
  return {
    svg: drawSvg(figure, look.size, themes[theme]),
    size: look.size,
    frame: frameOf(look.size),
    domains: { x: figure.x.domain, y: figure.y.domain },
    ...dataset.extent(look),
  };
}

export function probe({ look, ...place }: { look: Look } & Probe): Reading | undefined {
  return dataset?.read(look, place);
}

export function download(format: Format): Blob {
  // Each part is copied out at once, since an encoder only lends its bytes.
  return new Blob(Array.from(dataset?.encode(format) ?? [], (bytes) => new Blob([bytes as Uint8Array<ArrayBuffer>])));
}
