import { scaleLinear, scaleLog } from "d3-scale";
import type { Theme } from "./colours.js";
import type { Axis, Figure, Frame, Range } from "./figure.js";
import { compact, element, grouped, shortened, textWidth } from "./text.js";

const TICK_FONT = 12;
const TICK_LENGTH = 4;

export interface Scales {
  x(at: number): number;
  y(at: number): number;
}

type Tick = readonly [at: number, text: string];

const scaleOf = (axis: Axis, pixels: Range): ((at: number) => number) =>
  (axis.log ? scaleLog() : scaleLinear()).domain(axis.domain).range(pixels);

export function scalesOf({ x, y }: Figure, { left, top, width, height }: Frame): Scales {
  return { x: scaleOf(x, [left, left + width]), y: scaleOf(y, [top + height, top]) };
}

/** 20M for 20,000,000, unless that would round a tick. */
function labelled(places: readonly number[]): Tick[] {
  const isRound = places.every((at) => Number(at.toPrecision(4)) === at) && Math.max(...places) >= 1e5;
  return places.map((at) => [at, isRound ? compact(at) : grouped(at)]);
}

/** About `count` ticks, all at whole numbers from 0 up unless the axis is real. */
function ticksOf({ domain, log, names, isReal }: Axis, count: number): Tick[] {
  if (log) {
    const decades = Math.floor(Math.log10(domain[1])) + 1;
    const step = Math.ceil(decades / count);
    return labelled(Array.from({ length: Math.ceil(decades / step) }, (_, index) => 10 ** (index * step)));
  }
  if (isReal) return labelled(scaleLinear().domain(domain).ticks(count));
  const span = Math.abs(domain[1] - domain[0]);
  const places = scaleLinear().domain(domain).ticks(Math.min(count, span));
  const whole = places.filter((at) => Number.isInteger(at) && at >= 0).map(Math.abs);
  return names ? whole.filter((at) => at < names.length).map((at) => [at, names[at]]) : labelled(whole);
}

const widest = (ticks: readonly Tick[]): number => Math.max(0, ...ticks.map(([, text]) => textWidth(text, TICK_FONT)));

function horizontalTicks(axis: Axis, width: number): Tick[] {
  for (let count = Math.ceil(width / 80); ; count--) {
    const ticks = ticksOf(axis, count);
    if (count <= 1 || ticks.length * (widest(ticks) + 14) <= width) return ticks;
  }
}

/** The grid lines, which lie under the data, and the axes, which lie over it. */
export function drawAxes(figure: Figure, frame: Frame, theme: Theme): { under: string; over: string } {
  const { x, y } = scalesOf(figure, frame);
  const { left, top, width, height } = frame;
  const bottom = top + height;
  const crisp = (pixels: number): number => Math.floor(pixels) + 0.5;
  const across = horizontalTicks(figure.x, width);
  const up = ticksOf(figure.y, Math.max(2, height / 60));
  const tickMarks = [
    ...across.map(([at]) => `M${crisp(x(at))} ${bottom}v${TICK_LENGTH}`),
    ...up.map(([at]) => `M${left} ${crisp(y(at))}h-${TICK_LENGTH}`),
  ];
  const outline = `M${left - 0.5} ${top - 0.5}h${width + 1}v${height + 1}h-${width + 1}z`;
  const upFont = Math.min(TICK_FONT, (TICK_FONT * (left - 24)) / widest(up));
  const inside = (at: number, text: string): number => Math.min(x(at), left + width + 7 - widest([[at, text]]) / 2);
  const name = (axis: Axis, room: number, transform: string): string =>
    element("text", { transform, "font-size": 13, fill: theme.ink }, shortened(axis.label, 13, room));
  const labels = [
    ...across.map(([at, text]) => element("text", { x: inside(at, text), y: bottom + 18 }, text)),
    ...up.map(([at, text]) =>
      element("text", { x: left - 7, y: y(at) + 4, "text-anchor": "end", "font-size": upFont }, text),
    ),
    name(figure.x, width, `translate(${left + width / 2} ${bottom + 37})`),
    name(figure.y, height + 80, `translate(${Math.max(13, left - 26 - widest(up))} ${top + height / 2}) rotate(-90)`),
  ];
  return {
    under: element("path", { d: up.map(([at]) => `M${left} ${crisp(y(at))}h${width}`).join(""), stroke: theme.rule }),
    over:
      element("path", { d: outline + tickMarks.join(""), stroke: theme.faintInk, fill: "none" }) +
      element("g", { "font-size": TICK_FONT, "text-anchor": "middle", fill: theme.faintInk }, labels),
  };
}
