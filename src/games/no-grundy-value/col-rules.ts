import { describeBytes, NimberError } from "../../errors.js";
import type { Job } from "../../runtime/job.js";

/** Who wins: Left or Right whoever starts, the next player, or the previous one. */
export type OutcomeClass = "L" | "R" | "N" | "P";
export type Player = "Left" | "Right";
export type Arc = readonly [from: number, to: number];

export const PLAYERS: readonly Player[] = ["Left", "Right"];
export const MAX_UNPAINTED: number = 24;
const ENTRY_BYTES = 64;
const MAX_ENTRIES = 2 ** 23;

export const colourOf = (player: Player): string => (player === "Left" ? "B" : "R");

export function outcomeClass(leftWinsFirst: boolean, rightWinsFirst: boolean): OutcomeClass {
  if (leftWinsFirst === rightWinsFirst) return leftWinsFirst ? "N" : "P";
  return leftWinsFirst ? "L" : "R";
}

/** The vertices that a player may paint. */
export function paintable(arcs: readonly Arc[], colours: string, player: Player): number[] {
  const barred = new Set(arcs.filter(([, to]) => colours[to] === colourOf(player)).map(([from]) => from));
  return [...colours].flatMap((colour, vertex) => (colour === "U" && !barred.has(vertex) ? [vertex] : []));
}

export function lineArcs(length: number, isCycle: boolean): Arc[] {
  return Array.from({ length: isCycle ? length : length - 1 }, (_, vertex) => [vertex, (vertex + 1) % length]);
}

/** The value of a path or a cycle, which is an integer, perhaps plus *, as in `-1*`. */
export function lineValue(colours: string, isCycle: boolean): { value: string; outcome: OutcomeClass } {
  const successors = colours.slice(1) + (isCycle ? colours[0] : "U");
  const countBefore = (colour: string): number =>
    [...successors].filter((next, vertex) => next === colour && colours[vertex] === "U").length;
  const whole = countBefore("R") - countBefore("B");
  const hasStar = countBefore("U") % 2 === 1 && !(isCycle && /^UU+$/.test(colours));
  if (whole === 0) return hasStar ? { value: "*", outcome: "N" } : { value: "0", outcome: "P" };
  return { value: `${whole}${hasStar ? "*" : ""}`, outcome: whole > 0 ? "L" : "R" };
}

/**
 * Searches any digraph. All that matters of a position is which vertices each player may still paint, so a state is
 * those two sets, the mover's first, as masks over the vertices that were unpainted at the start.
 */
export class ColSearch {
  private readonly unpainted: readonly number[];
  /** Painting a vertex bars its painter from it and from those with an arc to it. */
  private readonly barredBy: readonly number[];
  private readonly open: Readonly<Record<Player, number>>;
  private readonly known = new Map<number, boolean>();

  constructor(
    arcs: readonly Arc[],
    colours: string,
    private readonly job: Job,
  ) {
    this.unpainted = [...colours].flatMap((colour, vertex) => (colour === "U" ? [vertex] : []));
    if (this.unpainted.length > MAX_UNPAINTED) {
      const counts = `at most ${MAX_UNPAINTED} unpainted vertices, not ${this.unpainted.length}`;
      throw new NimberError("LIMIT", `the search of myopic-col takes ${counts}`);
    }
    const maskOf = (vertices: readonly number[]): number =>
      this.unpainted.reduce((mask, vertex, bit) => (vertices.includes(vertex) ? mask | (1 << bit) : mask), 0);
    this.barredBy = this.unpainted.map((vertex) =>
      maskOf([vertex, ...arcs.filter(([, to]) => to === vertex).map(([from]) => from)]),
    );
    this.open = { Left: maskOf(paintable(arcs, colours, "Left")), Right: maskOf(paintable(arcs, colours, "Right")) };
  }

  winsFirst(player: Player): Promise<boolean> {
    return this.wins(this.open[player], this.open[player === "Left" ? "Right" : "Left"]);
  }

  /** For a vertex that the player may paint. */
  async winsByPainting(player: Player, vertex: number): Promise<boolean> {
    const bit = this.unpainted.indexOf(vertex);
    const theirs = this.open[player === "Left" ? "Right" : "Left"];
    return !(await this.wins(theirs & ~(1 << bit), this.open[player] & ~this.barredBy[bit]));
  }

  private async wins(mine: number, theirs: number): Promise<boolean> {
    const key = mine * 2 ** MAX_UNPAINTED + theirs;
    let wins = this.known.get(key);
    if (wins !== undefined) return wins;
    if (this.job.shouldYield) await this.job.yield();
    wins = false;
    for (const bit of this.mostPromisingFirst(mine, theirs)) {
      wins = !(await this.wins(theirs & ~(1 << bit), mine & ~this.barredBy[bit]));
      if (wins) break;
    }
    const limit = Math.min(this.job.memory, MAX_ENTRIES * ENTRY_BYTES);
    if (this.known.set(key, wins).size * ENTRY_BYTES <= limit) return wins;
    throw new NimberError("LIMIT", `the search of myopic-col needs more than its limit of ${describeBytes(limit)}`);
  }

  /** A move is promising if it costs the mover few vertices and the opponent one. */
  private mostPromisingFirst(mine: number, theirs: number): number[] {
    const cost = (bit: number): number => {
      let lost = -((theirs >> bit) & 1);
      for (let rest = mine & this.barredBy[bit]; rest !== 0; rest &= rest - 1) lost++;
      return lost;
    };
    return [...this.unpainted.keys()].filter((bit) => (mine >> bit) & 1).sort((a, b) => cost(a) - cost(b));
  }
}
