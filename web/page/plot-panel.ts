import { NimberError } from "../../src/errors.js";
import type { Format } from "../../src/io/formats/index.js";
import { frameOf, isNarrow, type Size } from "../../src/plot/drawing/figure.js";
import { rasterise } from "../../src/plot/drawing/png-browser.js";
import type { PlotKind } from "../../src/plot/kinds.js";
import type { Zoom } from "../../src/plot/pictures/picture.js";
import type { Look } from "../solver/dataset.js";
import type { Description } from "../solver/guide.js";
import type { View } from "../view.js";
import { Computation } from "./computation.js";
import { button, byId, clearErrors, saveFile, say, showError } from "./dom.js";
import { PlotSurface } from "./plot-surface.js";
import { coalesced } from "./solver.js";
import { currentTheme } from "./theme.js";

/** While the plot fills in, drawing rests this long at least, and this many times as long as it took. */
const REST_MS = 120;
const REST_RATIO = 4;
const LEAST_WIDTH = 280;
const SAVED_WIDTH = 1200;

export interface PlotHost {
  setZoom(zoom: Zoom): void;
  play(position: readonly number[]): void;
  /** A computation has been refused, or has failed. */
  blame(error: unknown): void;
  /** A computation has begun or ended. */
  onActivity(): void;
}

function sizeFor(room: number, tallest: number, isSquare: boolean): Size {
  const loose = { width: room, height: Math.round(Math.max(400, Math.min(tallest, room * 0.62))) };
  if (!isSquare) return loose;
  const frame = frameOf(loose);
  const [sides, ends] = [room - frame.width, loose.height - frame.height];
  const side = isNarrow(loose) ? frame.width : Math.min(frame.width, Math.max(480, tallest - ends));
  return { width: side + sides, height: side + ends };
}

/** The plot, its progress and its downloads. Cold positions have a computation of their own, which reaches further. */
export class PlotPanel {
  readonly redraw = coalesced(() => this.draw());
  private readonly surface: PlotSurface;
  private readonly computations = new Map<"table" | "cold", Computation>();
  private subject: { view: View; description: Description } | undefined;
  private shown: Computation | undefined;
  private restUntil: number = 0;

  constructor(private readonly host: PlotHost) {
    this.surface = new PlotSurface({
      zoom: () => this.subject?.view.zoom ?? {},
      setZoom: host.setZoom,
      play: host.play,
      read: async (at, reach) => this.shown?.solver.call("probe", { at, reach }).catch(() => undefined),
    });
    new ResizeObserver(this.redraw).observe(byId("plot"));
    const downloads: Record<string, () => Promise<void>> = {
      "save-csv": () => this.saveData("csv", ".csv"),
      "save-bfile": () => this.saveData("bfile", ".bfile.txt"),
      "save-svg": () => this.savePicture("svg"),
      "save-png": () => this.savePicture("png"),
    };
    for (const [id, save] of Object.entries(downloads)) {
      button(id).onclick = () => {
        clearErrors("plot");
        save().catch((error) => showError("plot", error));
      };
    }
  }

  get isRunning(): boolean {
    return [...this.computations.values()].some((computation) => computation.isRunning);
  }

  /** Forgets what was computed, before another game or range. */
  reset(): void {
    for (const { solver } of this.computations.values()) solver.end();
    this.computations.clear();
    this.subject = this.shown = undefined;
    byId<HTMLFieldSetElement>("downloads").disabled = true;
  }

  stop(): void {
    for (const computation of this.computations.values()) computation.stop();
  }

  show(view: View, description: Description): void {
    this.subject = { view, description };
    const source = view.kind === "cold" ? "cold" : "table";
    const computation =
      this.computations.get(source) ?? new Computation(view, source === "cold", () => this.update(computation));
    this.computations.set(source, computation);
    byId("plot").ariaBusy = "true";
    button("save-bfile").hidden = description.info.tableHeaps > 1;
    this.restUntil = 0;
    this.update(computation);
  }

  private get current(): Computation | undefined {
    return this.subject && this.computations.get(this.subject.view.kind === "cold" ? "cold" : "table");
  }

  private update(computation: Computation): void {
    this.host.onActivity();
    if (computation !== this.current) return;
    byId<HTMLProgressElement>("progress").value = computation.share;
    byId("status").ariaBusy = String(computation.isRunning);
    say("status", computation.status);
    if (computation.failure) this.host.blame(computation.failure);
    if (!computation.isRunning || performance.now() >= this.restUntil) this.redraw();
  }

  private lookAt(room: number, tallest: number): Look {
    if (!this.subject) throw new NimberError("UNSUPPORTED", "there is no plot yet");
    const { view, description } = this.subject;
    const kind = view.kind as PlotKind;
    const size = sizeFor(room, tallest, description.squareKinds.includes(kind));
    return { kind, fold: view.fold, zoom: view.zoom, size };
  }

  private async draw(): Promise<void> {
    const [computation, subject, began] = [this.current, this.subject, performance.now()];
    if (!computation) return;
    const look = this.lookAt(Math.max(LEAST_WIDTH, byId("plot").clientWidth), innerHeight - 250);
    this.restUntil = Number.POSITIVE_INFINITY;
    try {
      const drawing = await computation.solver.call("draw", { look, theme: currentTheme() });
      if (subject !== this.subject) return;
      this.shown = computation;
      this.surface.show(drawing);
      byId<HTMLFieldSetElement>("downloads").disabled = !drawing;
      byId("plot").ariaBusy = "false";
    } catch (error) {
      showError("plot", error);
    } finally {
      this.restUntil = performance.now() + Math.max(REST_MS, REST_RATIO * (performance.now() - began));
    }
  }

  private async saveData(format: Format, ending: string): Promise<void> {
    const saved = await this.current?.solver.call("saveData", format);
    if (saved) saveFile(`${saved.name}${ending}`, saved.contents);
  }

  private async savePicture(format: "svg" | "png"): Promise<void> {
    const request = { look: this.lookAt(SAVED_WIDTH, 900), theme: currentTheme() };
    const saved = await this.current?.solver.call("savePicture", request);
    if (!saved) return;
    const bytes = format === "svg" ? saved.contents : ((await rasterise(saved.contents)) as Uint8Array<ArrayBuffer>);
    saveFile(`${saved.name}.${format}`, new Blob([bytes], { type: format === "svg" ? "image/svg+xml" : "image/png" }));
  }
}
