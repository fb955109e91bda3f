import { NimberError } from "../../src/errors.js";
import { tableHeaps } from "../../src/games/game.js";
import { coldEncoder, type Format } from "../../src/io/formats/index.js";
import { readCold } from "../../src/plot/beatty-slope.js";
import { counted, grouped } from "../../src/plot/drawing/text.js";
import { coldPicture } from "../../src/plot/kinds.js";
import { within } from "../../src/plot/pictures/picture.js";
import { openCold } from "../../src/solve/cold.js";
import { type Provenance, provenance } from "../../src/solve/provenance.js";
import type { RangeRun } from "../../src/solve/run.js";
import { type Dataset, type Extent, type Look, type Probe, type Reading, settingOf, summarise } from "./dataset.js";
import { firstWhere, Kept } from "./kept.js";

/** The page keeps every heap of every position, at eight bytes each. */
const MOST_NUMBERS = 2 ** 25;

export class ColdDataset implements Dataset {
  private readonly heaps: number;
  private readonly numbers = new Kept<Float64Array>();
  private beattySlope: string | undefined;
  private provenance: Provenance | undefined;

  constructor(private readonly run: RangeRun) {
    this.heaps = tableHeaps(run.game);
  }

  private get count(): number {
    return this.numbers.length / this.heaps;
  }

  get summary(): string {
    return summarise(counted(this.count, "cold position"), this.provenance);
  }

  async fill(signal: AbortSignal, onProgress: (share: number) => void): Promise<void> {
    const { game, job } = this.run;
    const report = ({ done, total }: { done: number; total: number }): void => onProgress(done / total);
    const source = openCold({ ...this.run, job: job.with({ signal, onProgress: report }) });
    this.beattySlope = await readCold(this.run, source.batches, (batch) => {
      if (this.numbers.length > MOST_NUMBERS) {
        const held = counted(this.count, "cold position");
        throw new NimberError("LIMIT", `the page holds only the first ${held}; the nimber command goes further`);
      }
      if (batch.length > 0) this.numbers.push(batch.slice());
      this.provenance = provenance(game, source.method);
    });
  }

  open(look: Look): ReturnType<Dataset["open"]> {
    const picture = coldPicture(this.run.game, settingOf(this.run, look));
    const addNew = this.numbers.follow((_, positions) => picture.add(positions));
    const catchUp = (): void => {
      addNew();
      picture.beattySlope = this.beattySlope;
    };
    return { picture, catchUp };
  }

  extent(): Extent {
    const heaps = [0, this.run.to] as const;
    return this.heaps === 1
      ? { whole: { x: heaps }, mainAxes: ["x"] }
      : { whole: { x: heaps, y: heaps }, mainAxes: ["x", "y"] };
  }

  /** The shown cold position that is nearest to the place. */
  read({ zoom }: Look, { at, reach }: Probe): Reading | undefined {
    const { heaps, count } = this;
    const heapOf = (index: number, heap: number): number => this.numbers.at(index * heaps + heap) as number;
    const [across, up] = [within([0, this.run.to], zoom.x), within([0, this.run.to], zoom.y)];
    const stretch = reach.y > 0 ? reach.x / reach.y : 1;
    const middle = firstWhere(count, (index) => heapOf(index, 0) >= at.x);
    let [nearest, least] = [-1, Number.POSITIVE_INFINITY];
    for (const step of [1, -1]) {
      for (let index = step > 0 ? middle : middle - 1; index >= 0 && index < count; index += step) {
        const x = heapOf(index, 0);
        if ((x - at.x) ** 2 >= least || (step > 0 ? x > across[1] : x < across[0])) break;
        const y = heaps > 1 ? heapOf(index, 1) : at.y;
        const distance = (x - at.x) ** 2 + ((y - at.y) * stretch) ** 2;
        if (distance >= least || (heaps > 1 && (y < up[0] || y > up[1]))) continue;
        nearest = index;
        least = distance;
      }
    }
    if (nearest < 0) return undefined;
    const position = Array.from({ length: heaps }, (_, heap) => heapOf(nearest, heap));
    const name = heaps === 1 ? `heap ${grouped(position[0])}` : `(${position.join(", ")})`;
    const text = `${name}: ${this.run.misere ? "" : "value 0, "}cold`;
    return { x: position[0], y: position[1] ?? nearest + 1, text, position };
  }

  *encode(format: Format): Generator<Uint8Array> {
    const encoder = coldEncoder(format, this.run, this.run.job.memory);
    if (encoder.header) yield encoder.header;
    for (const { numbers } of this.numbers.blocks) yield encoder.encode(numbers);
  }
}
