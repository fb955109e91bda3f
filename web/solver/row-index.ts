import { positionsInBox } from "../../src/engines/rows.js";
import { type Game, type Position, tableHeaps } from "../../src/games/game.js";
import { firstWhere } from "./kept.js";

/** Turns the rows of a table into positions, and back. A cell is a position's place in the box, valid or not. */
export class RowIndex {
  private readonly side: number;
  private readonly heaps: number;
  /** Where the table leaves positions out: the cell of each row, as far as was needed, and the rows after those. */
  private readonly cells: number[] = [];
  private readonly later: Iterator<Position> | undefined;

  constructor(game: Game, to: number) {
    this.side = to + 1;
    this.heaps = tableHeaps(game);
    this.later = game.valid && positionsInBox(game, to);
  }

  positionOf(row: number): Position {
    const { side, heaps } = this;
    const cell = this.cellOfRow(row);
    return Array.from({ length: heaps }, (_, heap) => Math.floor(cell / side ** (heaps - 1 - heap)) % side);
  }

  /** Its row among the first `rowCount`, or -1. */
  rowOf(position: Position, rowCount: number): number {
    const cell = this.cellOf(position);
    const row = this.later ? firstWhere(rowCount, (at) => this.cellOfRow(at) >= cell) : cell;
    return row < rowCount && this.cellOfRow(row) === cell ? row : -1;
  }

  private cellOf(position: Position): number {
    let cell = 0;
    for (const heap of position) cell = cell * this.side + heap;
    return cell;
  }

  private cellOfRow(row: number): number {
    const { cells, later } = this;
    if (!later) return row;
    while (cells.length <= row) cells.push(this.cellOf(later.next().value));
    return cells[row];
  }
}
