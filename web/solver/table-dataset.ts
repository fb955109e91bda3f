import { blocks } from "../../src/api/table.js";
import { boxSize, RowCursor } from "../../src/engines/rows.js";
import type { Values } from "../../src/engines/stream.js";
import { NimberError } from "../../src/errors.js";
import { tableHeaps } from "../../src/games/game.js";
import { type Format, tableEncoder } from "../../src/io/formats/index.js";
import { counted, grouped } from "../../src/plot/drawing/text.js";
import { tablePicture } from "../../src/plot/kinds.js";
import { Bins, within } from "../../src/plot/pictures/picture.js";
import { rarityFinder } from "../../src/plot/pictures/rarity.js";
import { ValueCounts } from "../../src/plot/pictures/value-counts.js";
import type { Provenance } from "../../src/solve/provenance.js";
import type { RangeRun } from "../../src/solve/run.js";
import { type Dataset, type Extent, type Look, type Probe, type Reading, settingOf, summarise } from "./dataset.js";
import { Kept } from "./kept.js";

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
  /** Where the table leaves positions out: the row at which each first heap starts, as far as was needed. */
  private readonly firstRows: number[] = [0];

  constructor(private readonly run: RangeRun) {
    if (boxSize(run.game, run.to) <= MOST_VALUES) return;
    const fits = Math.floor(MOST_VALUES ** (1 / tableHeaps(run.game)) + 1e-9) - 1;
    throw new NimberError("LIMIT", `the page holds heaps up to ${grouped(fits)}; the nimber command goes further`);
  }

  get summary(): string {
    return summarise(counted(this.values.length, this.run.misere ? "outcome" : "value"), this.provenance);
  }

  async fill(signal: AbortSignal, onProgress: (share: number) => void): Promise<void> {
    const { game, to, misere } = this.run;
    const report = ({ done, total }: { done: number; total: number }): void => onProgress(done / total);
    for await (const block of blocks(game.name, { to, misere, signal, onProgress: report })) {
      this.values.push(block.values);
      this.provenance = block;
    }
  }

  open(look: Look): ReturnType<Dataset["open"]> {
    const { game, misere } = this.run;
    const findRarity = rarityFinder(game, misere);
    // A value is rare in the whole table, whichever part of it is shown.
    const picture = tablePicture(game, look.kind as never, settingOf(this.run, look), look.fold, () =>
      findRarity(this.tally()),
    );
    return { picture, catchUp: this.values.follow((start, values) => picture.add(start, values)) };
  }

  extent({ kind, fold }: Look): Extent {
    const heaps = [0, this.run.to] as const;
    if (kind === "heatmap") return { whole: { x: heaps, y: heaps }, mainAxes: ["x", "y"] };
    if (kind === "fold") {
      const whole = { x: [0, fold - 1], y: [0, Math.floor(this.run.to / fold)] } as const;
      return { whole, mainAxes: fold > NARROW_FOLD ? ["x", "y"] : ["y"] };
    }
    const values = [0, Math.max(0, this.tally().largest)] as const;
    return { whole: kind === "values" ? { x: heaps, y: values } : { x: values }, mainAxes: ["x"] };
  }

  read(look: Look, probe: Probe): Reading | undefined {
    const { whole } = this.extent(look);
    const [x, y] = (["x", "y"] as const).map((axis) => {
      const at = Math.round(probe.at[axis]);
      return within(within(whole[axis] ?? [0, 0], look.zoom[axis]), [at, at])[0];
    });
    if (look.kind === "histogram") return this.readCount(x);
    if (look.kind === "heatmap") return this.readPosition([x, y], this.rowOf(x, y), { x, y });
    if (look.kind === "fold") return this.readPosition([y * look.fold + x], y * look.fold + x, { x, y });
    const heap = this.nearestHeap(x, probe, look);
    return this.readPosition([heap], heap, { x: heap, y: this.values.at(heap) });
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

  /** Of the heaps within reach, the one whose point is nearest, so that a lone point can be found among millions. */
  private nearestHeap(middle: number, { at, reach }: Probe, { zoom }: Look): number {
    const span = Math.floor(reach.x);
    const [first, last] = within(within([0, this.values.length - 1], zoom.x), [middle - span, middle + span]);
    let [nearest, least] = [middle, Number.POSITIVE_INFINITY];
    for (let heap = first; span > 0 && heap <= last; heap++) {
      const distance = ((heap - at.x) / reach.x) ** 2 + (((this.values.at(heap) ?? 0) - at.y) / reach.y) ** 2;
      if (distance < least) [nearest, least] = [heap, distance];
    }
    return nearest;
  }

  private rowOf(x: number, y: number): number | undefined {
    const { game, to } = this.run;
    if (!game.valid) return x * (to + 1) + y;
    if (!game.valid([x, y])) return undefined;
    const rowsBefore = (first: number, second: number): number => {
      let row = this.firstRows[first];
      const cursor = new RowCursor(game, to, first);
      for (; cursor.position[0] === first && cursor.position[1] < second; cursor.advance()) row++;
      return row;
    };
    while (this.firstRows.length <= x) this.firstRows.push(rowsBefore(this.firstRows.length - 1, to + 1));
    return rowsBefore(x, y);
  }

  private readPosition(position: number[], row: number | undefined, place: Omit<Reading, "text">): Reading | undefined {
    const value = row === undefined ? undefined : this.values.at(row);
    if (value === undefined) return undefined;
    const name = position.length === 1 ? `heap ${grouped(position[0])}` : `(${position.join(", ")})`;
    const outcome = value === 0 ? "cold" : "the next player wins";
    const verdict = this.run.misere ? outcome : `value ${grouped(value)}${value === 0 ? ", cold" : ""}`;
    return { ...place, text: `${name}: ${verdict}`, position };
  }

  private readCount(value: number): Reading {
    const counts = this.tally();
    const step = 2 ** counts.shift;
    const row = Math.floor(value / step);
    const count = row < counts.rows ? counts.count(0, row, 0) + counts.count(0, row, 1) : 0;
    const name = step > 1 ? `values ${grouped(row * step)} to ${grouped((row + 1) * step - 1)}` : `value ${value}`;
    return { x: value, text: `${name}: ${counted(count, tableHeaps(this.run.game) === 1 ? "heap" : "position")}` };
  }
}
