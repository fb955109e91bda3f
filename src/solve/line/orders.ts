// The two orders in which the OEIS reads a square array as one sequence. Both walk the rows of a triangle.
import type { Game, Position } from "../../games/game.js";
import type { Line } from "./line.js";

export type Order = "rows" | "antidiagonals" | "triangle";
export const ORDERS: readonly Order[] = ["rows", "antidiagonals", "triangle"];

/** How many places come before a row of the triangle. */
export const placesBefore = (row: number): number => (row * (row + 1)) / 2;

/** The row of place n, and its place in that row. */
function inTriangle(n: number): [row: number, column: number] {
  let row = Math.floor(Math.sqrt(2 * n));
  while (placesBefore(row) > n) row--;
  return [row, n - placesBefore(row)];
}

/** (0,0), (0,1), (1,0), (0,2) and so on; or (0,0), (1,0), (1,1), (2,0) and so on. */
export function orderLine(base: Game, order: Exclude<Order, "rows">): Line {
  const isTriangle = order === "triangle";
  function positionAt(n: number): Position {
    const [row, column] = inTriangle(n);
    return isTriangle ? [row, column] : [column, row - column];
  }
  return {
    base,
    text: order,
    order,
    positionAt,
    extent(_, to) {
      const [row, column] = inTriangle(to);
      const widest = Math.max(row - 1, column);
      return { corner: isTriangle ? [row, widest] : [widest, row], ascends: isTriangle };
    },
  };
}
