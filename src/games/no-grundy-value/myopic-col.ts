import { NimberError, quoted } from "../../errors.js";
import type { Arguments } from "../arguments.js";
import { labelsOf } from "../posets/order.js";
import {
  type Arc,
  ColSearch,
  colourOf,
  lineArcs,
  lineValue,
  type OutcomeClass,
  outcomeClass,
  PLAYERS,
  type Player,
  paintable,
} from "./col-rules.js";
import type { OptionReader, OtherOptions } from "./options.js";

export interface ColValue {
  /** An integer, perhaps plus *, as in `-1*`; null where only the outcome is known. */
  readonly value: string | null;
  readonly outcome: OutcomeClass;
  readonly method: "formula" | "search";
}

export interface ColMove {
  readonly player: Player;
  /** Its label; on a path or a cycle, its place from 1. */
  readonly vertex: string;
  /** The position that it leaves. */
  readonly to: string;
}

const MAX_VERTICES = 1000;

interface Digraph {
  /** In the order of a position's letters. */
  readonly labels: readonly string[];
  readonly arcs: readonly Arc[];
}

function readDigraph(args: Arguments): Digraph {
  const items = args.list().map((item) => {
    const ends = item.split(/->|[->→]/);
    if (ends.every((end) => /^[\p{L}\p{N}_.]+$/u.test(end))) return ends;
    throw args.fault(`${quoted(item)} is no arc; write A-B for an arc from A to B`);
  });
  const labels = labelsOf(items);
  if (labels.length > MAX_VERTICES) throw args.fault(`a graph has at most ${MAX_VERTICES} vertices`);
  const vertices = items.map((ends) => ends.map((end) => labels.indexOf(end)));
  const arcs = vertices.flatMap((walk) => walk.slice(1).map((to, step): Arc => [walk[step], to]));
  return {
    labels,
    arcs: [...new Map(arcs.map((arc) => [`${arc}`, arc])).values()].sort((a, b) => a[0] - b[0] || a[1] - b[1]),
  };
}

function spellDigraph({ labels, arcs }: Digraph): string {
  const joined = new Set(arcs.flat());
  const alone = labels.filter((_, vertex) => !joined.has(vertex));
  return [...arcs.map(([from, to]) => `${labels[from]}-${labels[to]}`), ...alone].join(",");
}

export class MyopicCol {
  readonly family = "myopic-col" as const;
  readonly name: string;
  /** Undefined for a path or a cycle, which is as long as its position. */
  private readonly digraph: Digraph | undefined;
  private readonly isCycle: boolean;

  constructor(
    args: Arguments,
    private readonly read: OptionReader,
  ) {
    const text = args.list().join(",") || "path";
    this.isCycle = text === "cycle";
    this.digraph = this.isCycle || text === "path" ? undefined : readDigraph(args);
    this.name = `${this.family}:${this.digraph ? spellDigraph(this.digraph) : text}`;
  }

  /** A position has a letter U, B or R for each vertex. With none, the whole graph is unpainted. */
  async value(position: string = "", options: OtherOptions = {}): Promise<ColValue> {
    const { colours, search } = this.start(position, options);
    if (!search) return { ...lineValue(colours, this.isCycle), method: "formula" };
    const outcome = outcomeClass(await search.winsFirst("Left"), await search.winsFirst("Right"));
    return { value: outcome === "P" ? "0" : null, outcome, method: "search" };
  }

  /** Every move with which a player who starts wins. */
  async winningMoves(position: string = "", options: OtherOptions = {}): Promise<ColMove[]> {
    const { colours, arcs, search } = this.start(position, options);
    const moves: ColMove[] = [];
    for (const player of PLAYERS) {
      for (const vertex of paintable(arcs, colours, player)) {
        const to = colours.slice(0, vertex) + colourOf(player) + colours.slice(vertex + 1);
        const wins = search
          ? await search.winsByPainting(player, vertex)
          : ["P", player[0]].includes(lineValue(to, this.isCycle).outcome);
        if (wins) moves.push({ player, vertex: this.digraph?.labels[vertex] ?? `${vertex + 1}`, to });
      }
    }
    return moves;
  }

  private start(
    position: string,
    options: OtherOptions,
  ): { colours: string; arcs: readonly Arc[]; search?: ColSearch } {
    const size = this.digraph?.labels.length;
    const colours = String(position).toUpperCase().replace(/[\s,]/g, "") || "U".repeat(size ?? 0);
    if (!/^[UBR]+$/.test(colours) || colours.length !== (size ?? colours.length)) {
      const letters = `${size ?? "one or more"} of the letters U, B and R, one for each vertex`;
      throw new NimberError("BAD_POSITION", `a position of this ${this.family} is ${letters}, not ${quoted(colours)}`);
    }
    if (colours.length > MAX_VERTICES) throw new NimberError("LIMIT", `a graph has at most ${MAX_VERTICES} vertices`);
    const arcs = this.digraph?.arcs ?? lineArcs(colours.length, this.isCycle);
    const job = this.read.startJob(options);
    return {
      colours,
      arcs,
      search: this.read.allowsShortcuts(options) && !this.digraph ? undefined : new ColSearch(arcs, colours, job),
    };
  }
}
