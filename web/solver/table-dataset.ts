import { blocks } from "../../src/api/table.js";
import { boxSize } from "../../src/engines/rows.js";
import type { Values } from "../../src/engines/stream.js";
import { NimberError } from "../../src/errors.js";
import { type Position, tableHeaps } from "../../src/games/game.js";
import { type Format, tableEncoder } from "../../src/io/formats/index.js";
import type { Bars, Figure } from "../../src/plot/drawing/figure.js";
import { counted, grouped } from "../../src/plot/drawing/text.js";
import { tablePicture } from "../../src/plot/kinds.js";
import { Bins, describeRange, within, type Zoom } from "../../src/plot/pictures/picture.js";
import { rarityFinder } from "../../src/plot/pictures/rarity.js";
import { ValueCounts } from "../../src/plot/pictures/value-counts.js";
import type { Provenance } from "../../src/solve/provenance.js";
import type { RangeRun } from "../../src/solve/run.js";
import {
  type Box,
  type Dataset,
  type Extent,
  type Look,
  type Probe,
  type Reading,
  settingOf,
  spellPlace,
  summarise,
  type Viewer,
} from "./dataset.js";
import { Kept } from "./kept.js";
import { RowIndex } from "./row-index.js";

/** The page keeps every value, at one to four bytes each. */
const MOST_VALUES = 2 ** 27;
const VALUES_PER_PART = 2 ** 16;
/** A fold no wider than this is zoomed by rows alone. */
const NARROW_FOLD = 200;

export class TableDataset implements Dataset {
  private readonly values = new Kept<Values>();
  private provenance: Provenance | undefined;
  private readonly counts = new ValueCounts(new Bins([0, MOST_VALUES], 1));
  private readonly countNewValues = this.values.follow((start, values) => this.counts.add(start, values));
  private readonly rows: RowIndex;

  constructor(private readonly run: RangeRun) {
    this.rows = new RowIndex(run.game, run.to);
    if (boxSize(run.game, run.to) <= MOST_VALUES) return;
    const fits = Math.floor(MOST_VALUES ** (1 / tableHeaps(run.game)) + 1e-9) - 1;
    throw new NimberError("LIMIT", `the page holds heaps up to ${grouped(fits)}; the nimber command goes further`);
  }

  get summary(): string {
    return summarise(counted(this.values.length, this.run.misere ? "outcome" : "value"), this.provenance);
  }

  get reached(): Position | undefined {
    return this.values.length > 0 ? this.rows.positionOf(this.values.length - 1) : undefined;
  }

  get largestHeap(): number {
    return this.run.to;
  }

  async fill(signal: AbortSignal, onProgress: (share: number) => void): Promise<void> {
    const { game, to, misere } = this.run;
    const report = ({ done, total }: { done: number; total: number }): void => onProgress(done / total);
    for await (const block of blocks(game.name, { to, misere, signal, onProgress: report })) {
      this.values.push(block.values);
      this.provenance = block;
    }
  }

  open(look: Look, box: Box): Viewer {
    const { game, misere } = this.run;
    const findRarity = rarityFinder(game, misere);
    const extent = this.extent(look, box);
    const setting = settingOf(this.run, look, box, extent.whole);
    // A value is rare in the whole table, whichever part of it is shown.
    const picture = tablePicture(game, look.kind as never, setting, look.fold, () => findRarity(this.tally()));
    return {
      picture,
      extent: () => this.withValues(look, extent),
      catchUp: this.values.follow((start, values) => picture.add(start, values)),
      read: (probe, figure) => this.read({ ...look, zoom: setting.zoom }, probe, figure),
    };
  }

  *encode(format: Format): Generator<Uint8Array> {
    const encoder = tableEncoder(format, { ...this.run, rowCount: this.values.length, written: 0 });
    if (encoder.header) yield encoder.header;
    for (const { numbers } of this.values.blocks) {
      for (let at = 0; at < numbers.length; at += VALUES_PER_PART) {
        yield encoder.encode(numbers.subarray(at, at + VALUES_PER_PART));
      }
    }
  }

  private tally(): ValueCounts {
    this.countNewValues();
    return this.counts;
  }

  /** The axes that count heaps. */
  private extent({ kind, fold }: Look, { to, lastFirst }: Box): Extent {
    if (kind === "heatmap") return { whole: { x: [0, lastFirst], y: [0, to] }, mainAxes: ["x", "y"] };
    if (kind === "fold") {
      const whole = { x: [0, fold - 1], y: [0, Math.floor(to / fold)] } as const;
      return { whole, mainAxes: fold > NARROW_FOLD ? ["x", "y"] : ["y"] };
    }
    return { whole: kind === "values" ? { x: [0, to] } : {}, mainAxes: ["x"] };
  }

  /** Adds the axis of values, if there is one. It grows with the table. */
  private withValues({ kind }: Look, { whole, mainAxes }: Extent): Extent {
    if (whole.y) return { whole, mainAxes };
    return { whole: { ...whole, [kind === "values" ? "y" : "x"]: [0, Math.max(0, this.tally().largest)] }, mainAxes };
  }

  private read({ kind, fold, zoom }: Look, probe: Probe, figure: Figure): Reading | undefined {
    const [x, y] = (["x", "y"] as const).map((axis) => {
      const at = Math.max(0, Math.round(probe.at[axis]));
      return within(zoom[axis] ?? [at, at], [at, at])[0];
    });
    if (kind === "histogram") return this.readBar(x, figure, zoom);
    if (kind === "heatmap") return this.readPosition([x, y], { x, y });
    if (kind === "fold") return this.readPosition([y * fold + x], { x, y });
    const heap = this.nearestHeap(x, probe, zoom);
    return this.readPosition([heap], { x: heap, y: this.valueAt([heap]) });
  }

  private valueAt(position: Position): number | undefined {
    return this.values.at(this.rows.rowOf(position, this.values.length));
  }

  /** Of the heaps within reach, the one whose point is nearest, so that a lone point can be found among millions. */
  private nearestHeap(middle: number, { at, reach }: Probe, zoom: Zoom): number {
    const span = Math.floor(reach.x);
    const [first, last] = within(within([0, this.run.to], zoom.x), [middle - span, middle + span]);
    let [nearest, least] = [middle, Number.POSITIVE_INFINITY];
    for (const position = [first]; span > 0 && position[0] <= last; position[0]++) {
      const [heap, value] = [position[0], this.valueAt(position)];
      if (value === undefined) continue;
      const distance = ((heap - at.x) / reach.x) ** 2 + ((value - at.y) / reach.y) ** 2;
      if (distance < least) [nearest, least] = [heap, distance];
    }
    return nearest;
  }

  private spellValue(value: number): string {
    if (this.run.misere) return value === 0 ? "cold" : "the next player wins";
    return `value ${grouped(value)}${value === 0 ? ", cold" : ""}`;
  }

  private readPosition(position: Position, place: Omit<Reading, "text">): Reading | undefined {
    const value = this.valueAt(position);
    if (value === undefined) return undefined;
    return { ...place, text: `${spellPlace(position)}: ${this.spellValue(value)}`, position };
  }

  /** From the figure, since how many values share a bar depends on its width and its zoom. */
  private readBar(value: number, { layers }: Figure, zoom: Zoom): Reading {
    const { start, step, heights } = layers[0] as Bars;
    const shown = zoom.x ?? [0, Math.max(0, this.tally().largest)];
    const bar = Math.floor((Math.min(value, shown[1]) - start) / step);
    const least = Math.ceil(start + bar * step);
    const [first, last] = within(shown, [least, least + step - 1]);
    const name = first < last ? `values ${describeRange([first, last])}` : this.spellValue(first);
    const count = counted(heights[bar] ?? 0, tableHeaps(this.run.game) === 1 ? "heap" : "position");
    return { x: (first + last) / 2, text: `${name}: ${count}` };
  }
}
