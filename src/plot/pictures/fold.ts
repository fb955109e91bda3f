import type { Values } from "../../engines/stream.js";
import type { Theme } from "../drawing/colours.js";
import { edgesOf, type Figure } from "../drawing/figure.js";
import { grouped } from "../drawing/text.js";
import { MeanGrid } from "./mean-grid.js";
import { describeHeaps, heapLabel, type Setting, type TablePicture, valueLabel, within } from "./picture.js";

/** One heap's values written in rows, like text. A period that divides the width shows as upright stripes. */
export class FoldPicture implements TablePicture {
  private readonly grid: MeanGrid;

  constructor(
    private readonly setting: Setting,
    private readonly width: number,
  ) {
    const { heaps, zoom } = setting;
    const rows = within([Math.floor(heaps[0] / width), Math.floor(heaps[1] / width)], zoom.y);
    this.grid = new MeanGrid(setting, within([0, width - 1], zoom.x), rows);
  }

  add(start: number, values: Values): void {
    const { grid, width } = this;
    const { x, y } = grid;
    const lastRow = Math.min(y.range[1], Math.floor((start + values.length - 1) / width));
    for (let row = Math.max(y.range[0], Math.floor(start / width)); row <= lastRow; row++) {
      const offset = row * width - start;
      const last = Math.min(x.range[1], values.length - 1 - offset);
      const gridRow = y.of(row);
      for (let column = Math.max(x.range[0], -offset); column <= last; column++) {
        grid.add(x.of(column), gridRow, values[offset + column]);
      }
    }
  }

  figure(theme: Theme): Figure {
    const { setting, grid } = this;
    const width = grouped(this.width);
    const [top, bottom] = edgesOf(grid.y.range);
    const corner = (end: 0 | 1): number => grid.y.range[end] * this.width + grid.x.range[end];
    return {
      title: `${setting.name}: ${valueLabel(setting).plural} folded at ${width}`,
      subtitle: `${describeHeaps(setting, within(setting.heaps, [corner(0), corner(1)]))}; ${heapLabel(setting)} = ${width} × row + column`,
      x: { label: `column (${heapLabel(setting)} mod ${width})`, domain: edgesOf(grid.x.range) },
      y: { label: "row", domain: [bottom, top] },
      ...grid.draw(theme),
    };
  }
}
