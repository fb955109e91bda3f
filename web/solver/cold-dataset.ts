import { NimberError } from "../../src/errors.js";
import { type Position, tableHeaps } from "../../src/games/game.js";
import { coldEncoder, type Format } from "../../src/io/formats/index.js";
import { readCold } from "../../src/plot/beatty-slope.js";
import { counted } from "../../src/plot/drawing/text.js";
import { coldPicture } from "../../src/plot/kinds.js";
import { within, type Zoom } from "../../src/plot/pictures/picture.js";
import type { Progress } from "../../src/runtime/job.js";
import { openCold } from "../../src/solve/cold.js";
import { type Provenance, provenance } from "../../src/solve/provenance.js";
import type { RangeRun } from "../../src/solve/run.js";
import {
  type Box,
  type Dataset,
  type Look,
  type Probe,
  type Reading,
  settingOf,
  spellPlace,
  summarise,
  type Viewer,
} from "./dataset.js";
import { firstWhere, Kept } from "./kept.js";

/** The page keeps every heap of every position, at eight bytes each. */
const MOST_NUMBERS = 2 ** 25;

export class ColdDataset implements Dataset {
  largestHeap: number = 0;
  private readonly heaps: number;
  private readonly numbers = new Kept<Float64Array>();
  /** With one heap: the last that is known to be cold or not, which may lie far past the last cold one. */
  private decided: number = -1;
  private isWhole: boolean = false;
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

  get reached(): Position | undefined {
    const last = this.count > 0 ? this.positionAt(this.count - 1) : undefined;
    return this.heaps === 1 && this.decided > (last?.[0] ?? -1) ? [this.decided] : last;
  }

  async fill(signal: AbortSignal, onProgress: (share: number) => void): Promise<void> {
    const { game, job, to } = this.run;
    const report = ({ done, total }: Progress): void => {
      // Progress is counted in heaps unless the game rules some out.
      if (total === to + 1) this.decided = done - 1;
      onProgress(done / total);
    };
    const source = openCold({ ...this.run, job: job.with({ signal, onProgress: report }) });
    this.beattySlope = await readCold(this.run, source.batches, (batch) => {
      if (batch.length > 0) this.numbers.push(batch.slice());
      for (let at = 0; at < batch.length; at++) if (batch[at] > this.largestHeap) this.largestHeap = batch[at];
      if (this.numbers.length > MOST_NUMBERS) {
        const held = counted(this.count, "cold position");
        throw new NimberError("LIMIT", `the page holds only the first ${held}; the nimber command goes further`);
      }
      this.provenance = provenance(game, source.method);
    });
    this.provenance = provenance(game, source.method);
    this.isWhole = true;
  }

  open(look: Look, box: Box): Viewer {
    const x = [0, box.lastFirst] as const;
    const whole = this.heaps === 1 ? { x } : ({ x, y: [0, box.to] } as const);
    const setting = settingOf(this.run, look, box, whole);
    const picture = coldPicture(this.run.game, setting);
    const addNew = this.numbers.follow((_, positions) => picture.add(positions));
    return {
      picture,
      extent: () => ({ whole, mainAxes: this.heaps === 1 ? ["x"] : ["x", "y"] }),
      catchUp: () => {
        addNew();
        picture.beattySlope = this.beattySlope;
        picture.isUnfinished = !this.isWhole && box.lastFirst > (this.reached?.[0] ?? -1);
      },
      read: (probe) => this.read(setting.zoom, probe),
    };
  }

  private positionAt(index: number): Position {
    return Array.from({ length: this.heaps }, (_, heap) => this.numbers.at(index * this.heaps + heap) as number);
  }

  /** The shown cold position that is nearest to the place. */
  private read(zoom: Zoom, { at, reach }: Probe): Reading | undefined {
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
    const position = this.positionAt(nearest);
    const text = `${spellPlace(position)}: ${this.run.misere ? "" : "value 0, "}cold`;
    return { x: position[0], y: position[1] ?? nearest + 1, text, position };
  }

  *encode(format: Format): Generator<Uint8Array> {
    const encoder = coldEncoder(format, this.run, this.run.job.memory);
    if (encoder.header) yield encoder.header;
    for (const { numbers } of this.numbers.blocks) yield encoder.encode(numbers);
  }
}
