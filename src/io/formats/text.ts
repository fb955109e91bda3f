// For people to read.
import { describeVariant, hasValues } from "../../engines/play.js";
import { columnsOf, type FileFormat, shownHeaps, utf8 } from "../format.js";
import { ascii, positionLines, tableRows } from "./ascii-rows.js";

const VALUES_PER_LINE = 20;
const HEAP_WIDTH = 6;
const VALUE_WIDTH = 3;

export const text = {
  /**
   * Twenty heaps a line, or a line for each row of a box; where the box has holes, a line for each position. An
   * antidiagonal has a line too, but no label, since that would pass for a first heap.
   */
  table(layout) {
    const { game, misere } = layout;
    const ofOutcomes = !hasValues(layout);
    const contents = `${misere ? "misere " : ""}${ofOutcomes ? "outcomes" : "values"}${describeVariant(layout)}`;
    const heaps = shownHeaps(layout);
    const isGrid = heaps > 1 && !game.valid;
    const hasLabels = !isGrid || layout.line?.order !== "antidiagonals";
    return {
      encode: tableRows(layout, (buffer, position, value, row) => {
        if (!hasLabels) {
          if (position[0] === 0 && row > 0) buffer.byte(ascii.newline);
        } else if (game.valid || (isGrid ? position[heaps - 1] === 0 : row % VALUES_PER_LINE === 0)) {
          if (row > 0) buffer.byte(ascii.newline);
          buffer.paddedNumber(position[0], HEAP_WIDTH);
          for (let heap = 1; heap < (isGrid ? heaps - 1 : heaps); heap++) {
            buffer.byte(ascii.comma);
            buffer.number(position[heap]);
          }
          buffer.byte(ascii.colon);
        }
        buffer.byte(ascii.space);
        if (ofOutcomes) buffer.byte(value ? ascii.N : ascii.P);
        else buffer.paddedNumber(value, VALUE_WIDTH);
      }),
      footer: ({ method }) => utf8(`\n# ${game.name}: ${contents} by ${method}\n`),
    };
  },

  cold(range) {
    const { game, misere, noun = "cold positions" } = range;
    const played = `${misere ? " in misere play" : ""}${describeVariant(range)}`;
    const heaps = columnsOf(range).length;
    const lines = positionLines(heaps);
    let count = 0;
    return {
      encode(batch) {
        count += batch.length / heaps;
        return lines(batch);
      },
      footer: ({ method }) => utf8(`# ${game.name}: ${count} ${noun}${played}, by ${method}\n`),
    };
  },

  records({ title, columns, widths, cells }) {
    const aligned = (row: readonly unknown[]): string => {
      const padded = row.map((cell, at) => `${cell}`.padStart(widths[at]));
      return `${padded.join("  ").trimEnd()}\n`;
    };
    return { header: (title ? `${title}\n` : "") + aligned(columns), row: (item) => aligned(cells(item)) };
  },
} satisfies FileFormat;
