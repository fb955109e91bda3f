import { lengthOf, type Zoom } from "../../src/plot/pictures/picture.js";
import type { Drawing, Reading } from "../solver/dataset.js";
import { button, byId } from "./dom.js";
import { coalesced } from "./solver.js";
import { AXES, type AxisName, boxed, type Point, panned, scaled } from "./zoom.js";

/** A drag shorter than this along an axis leaves that axis alone. */
const LEAST_DRAG = 14;
/** How far the pointer reaches for a point to snap to. */
const REACH = 8;
const KEY_STEPS = 50;
const ZOOM_STEP = 2.5;
const ARROWS: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
};

export interface SurfaceHost {
  zoom(): Zoom;
  setZoom(zoom: Zoom): void;
  read(at: Point, reach: Point): Promise<Reading | undefined>;
  play(position: readonly number[]): void;
}

const perAxis = (at: (axis: AxisName) => number): Point => ({ x: at("x"), y: at("y") });

function place(id: string, box: Readonly<Record<string, number>>): void {
  byId(id).hidden = false;
  for (const [side, pixels] of Object.entries(box)) byId(id).style.setProperty(side, `${pixels}px`);
}

/** Shows a drawing, and turns the pointer and the keys into readings and zooms. */
export class PlotSurface {
  private readonly element: HTMLElement = byId("plot");
  private drawing: Drawing | undefined;
  /** In the data's coordinates. */
  private cursor: { at: Point; reach: Point } | undefined;
  private dragStart: Point | undefined;
  private readonly refreshReading = coalesced(() => this.showReading());

  constructor(private readonly host: SurfaceHost) {
    const { element } = this;
    element.onpointerdown = (event) => this.press(event);
    element.onpointermove = (event) => this.move(event);
    element.onpointerup = (event) => this.release(event);
    element.onpointercancel = () => this.endDrag();
    element.onpointerleave = (event) => event.pointerType === "mouse" && this.moveCursor(undefined);
    element.ondblclick = () => this.playHere();
    element.onkeydown = (event) => this.key(event);
    element.onblur = () => this.moveCursor(undefined);
    button("zoom-in").onclick = () => this.scale(1 / ZOOM_STEP);
    button("zoom-out").onclick = () => this.scale(ZOOM_STEP);
    button("zoom-reset").onclick = () => host.setZoom({});
  }

  show(drawing: Drawing | undefined): void {
    this.drawing = drawing;
    const svg = drawing && new DOMParser().parseFromString(drawing.svg, "image/svg+xml").documentElement;
    // A title would show as the browser's own tooltip, over the reading.
    const title = svg?.querySelector("title");
    title?.remove();
    if (svg) svg.ariaLabel = title?.textContent ?? null;
    byId("canvas").replaceChildren(...(svg ? [svg] : []));
    this.refreshReading();
  }

  /** An axis's first and last pixel within the element. */
  private pixelsOf(axis: AxisName, { frame, size }: Drawing): [number, number] {
    const left = frame.left + (this.element.clientWidth - size.width) / 2;
    return axis === "x" ? [left, left + frame.width] : [frame.top + frame.height, frame.top];
  }

  private toData(pixels: Point, drawing: Drawing): Point {
    return perAxis((axis) => {
      const [[start, end], [first, last]] = [this.pixelsOf(axis, drawing), drawing.domains[axis]];
      return first + ((pixels[axis] - start) / (end - start)) * (last - first);
    });
  }

  private toPixel(axis: AxisName, at: number, drawing: Drawing): number {
    const [[start, end], [first, last]] = [this.pixelsOf(axis, drawing), drawing.domains[axis]];
    return start + Math.max(0, Math.min(1, (at - first) / (last - first))) * (end - start);
  }

  /** The pointer's place, moved into the frame if it is outside. */
  private pointer({ clientX, clientY }: PointerEvent, drawing: Drawing): { pixels: Point; isInside: boolean } {
    const { left, top } = this.element.getBoundingClientRect();
    const raw = { x: clientX - left, y: clientY - top };
    const pixels = perAxis((axis) => [...this.pixelsOf(axis, drawing), raw[axis]].sort((a, b) => a - b)[1]);
    return { pixels, isInside: pixels.x === raw.x && pixels.y === raw.y };
  }

  private draggedAxes(from: Point, to: Point, drawing: Drawing): AxisName[] {
    return AXES.filter((axis) => drawing.whole[axis] && Math.abs(to[axis] - from[axis]) >= LEAST_DRAG);
  }

  private press(event: PointerEvent): void {
    if (!this.drawing || event.button !== 0) return;
    const { pixels, isInside } = this.pointer(event, this.drawing);
    if (isInside) {
      this.dragStart = pixels;
      this.element.setPointerCapture(event.pointerId);
    }
    this.move(event);
  }

  private move(event: PointerEvent): void {
    const { drawing, dragStart } = this;
    if (!drawing) return;
    const { pixels, isInside } = this.pointer(event, drawing);
    const at = this.toData(pixels, drawing);
    const beside = this.toData({ x: pixels.x + REACH, y: pixels.y + REACH }, drawing);
    this.moveCursor(isInside ? { at, reach: perAxis((axis) => Math.abs(beside[axis] - at[axis])) } : undefined);
    const axes = dragStart ? this.draggedAxes(dragStart, pixels, drawing) : [];
    byId("selection").hidden = true;
    if (!dragStart || axes.length === 0) return;
    const [[left, right], [top, bottom]] = AXES.map((axis) =>
      (axes.includes(axis) ? [dragStart[axis], pixels[axis]] : this.pixelsOf(axis, drawing)).sort((a, b) => a - b),
    );
    place("selection", { left, top, width: right - left, height: bottom - top });
  }

  private release(event: PointerEvent): void {
    const { drawing, dragStart, host } = this;
    this.endDrag();
    if (!drawing || !dragStart) return;
    const { pixels } = this.pointer(event, drawing);
    const axes = this.draggedAxes(dragStart, pixels, drawing);
    if (axes.length === 0) return;
    this.moveCursor(undefined);
    host.setZoom(boxed(host.zoom(), drawing, axes, this.toData(dragStart, drawing), this.toData(pixels, drawing)));
  }

  private endDrag(): void {
    this.dragStart = undefined;
    byId("selection").hidden = true;
  }

  private scale(factor: number): void {
    if (this.drawing) this.host.setZoom(scaled(this.host.zoom(), this.drawing, factor, this.cursor?.at));
  }

  private key(event: KeyboardEvent): void {
    const { key, shiftKey } = event;
    if (!this.drawing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in ARROWS) this.arrow(ARROWS[key], shiftKey, this.drawing);
    else if (key === "+" || key === "=") this.scale(1 / ZOOM_STEP);
    else if (key === "-") this.scale(ZOOM_STEP);
    else if (key === "0") this.host.setZoom({});
    else if (key === "Enter") void this.playHere();
    else return;
    event.preventDefault();
  }

  private arrow(onScreen: Point, pans: boolean, drawing: Drawing): void {
    const { domains, whole } = drawing;
    const zoom = this.host.zoom();
    const way = perAxis((axis) => onScreen[axis] * Math.sign(domains[axis][1] - domains[axis][0]));
    if (pans) {
      this.moveCursor(undefined);
      this.host.setZoom(panned(zoom, drawing, { x: way.x / 4, y: way.y / 4 }));
      return;
    }
    const at = perAxis((axis) => {
      const shown = zoom[axis] ?? whole[axis] ?? [0, 0];
      const step = way[axis] * Math.max(1, Math.floor(lengthOf(shown) / KEY_STEPS));
      const wanted = this.cursor ? this.cursor.at[axis] + step : (shown[0] + shown[1]) / 2;
      return Math.max(shown[0], Math.min(shown[1], Math.round(wanted)));
    });
    this.moveCursor({ at, reach: { x: 0, y: 0 } });
  }

  private async playHere(): Promise<void> {
    const reading = this.cursor && (await this.host.read(this.cursor.at, this.cursor.reach));
    if (reading?.position) this.host.play(reading.position);
  }

  private moveCursor(cursor: PlotSurface["cursor"]): void {
    this.cursor = cursor;
    this.refreshReading();
  }

  private async showReading(): Promise<void> {
    const reading = this.cursor && this.drawing && (await this.host.read(this.cursor.at, this.cursor.reach));
    const [readout, drawing] = [byId("readout"), this.drawing];
    byId("cursor").hidden = readout.hidden = true;
    if (!reading || !drawing || !this.cursor) return;
    const left = this.toPixel("x", reading.x, drawing);
    const top = reading.y === undefined ? this.pixelsOf("y", drawing)[0] : this.toPixel("y", reading.y, drawing);
    place("cursor", { left, top });
    readout.hidden = false;
    readout.textContent = reading.text;
    const rightmost = this.element.clientWidth - readout.offsetWidth;
    place("readout", { left: Math.max(0, Math.min(rightmost, left - readout.offsetWidth / 2)), top: top - 42 });
  }
}
