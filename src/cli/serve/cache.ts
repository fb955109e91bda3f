// What the server keeps between requests, in two caches that drop what was least recently used: parsed games with their
// periods and tables, and whole answers. Apart, a flood of distinct questions cannot push out a table.
import { LRUCache } from "lru-cache";
import { cornerAbove } from "../../engines/rows.js";
import type { Game, Position } from "../../games/game.js";
import { parseGame } from "../../games/spec.js";
import type { HeapTable, SolverCache } from "../../solve/cache.js";
import type { RangeRun, Run } from "../../solve/run.js";
import type { PeriodicValues } from "../../theory/periodic-values.js";
import { GrowingBox, GrowingHeaps, type GrowingTable } from "./growing-tables.js";

const MOST_ENTRIES = 4096;
const ANSWER_SHARE = 1 / 8;
/** The most of the cache that one table takes. */
const TABLE_SHARE = 1 / 4;
/** Estimates, for what is no typed array: the objects of any entry, and the tree and closures of a game. */
const ENTRY_BYTES = 256;
const GAME_BYTES = 16_384;
const BYTES_PER_GAME_CHARACTER = 128;

type Entry = { readonly bytes: number } & Partial<{ game: Game; periodic: PeriodicValues; table: GrowingTable }>;

function bytesOfGame(name: string, { shape }: Game): number {
  const listed = shape?.kind === "subtraction" ? shape.moves : shape?.kind === "all-but" ? shape.excluded : [];
  return GAME_BYTES + BYTES_PER_GAME_CHARACTER * name.length + Float64Array.BYTES_PER_ELEMENT * listed.length;
}

export class ServerCache implements SolverCache {
  private readonly solvers: LRUCache<string, Entry>;
  private readonly answers: LRUCache<string, string>;
  /** A game's own name need not tell it from another, as with graphs. A game that a call derives has no number. */
  private readonly numbers = new WeakMap<Game, number>();
  private gamesParsed = 0;

  constructor(readonly limit: number) {
    const answerBytes = Math.ceil(limit * ANSWER_SHARE);
    this.solvers = new LRUCache({
      max: MOST_ENTRIES,
      maxSize: Math.max(1, limit - answerBytes),
      sizeCalculation: ({ bytes }) => ENTRY_BYTES + bytes,
    });
    this.answers = new LRUCache({
      max: MOST_ENTRIES,
      maxSize: answerBytes,
      sizeCalculation: (answer, question) => ENTRY_BYTES + 2 * (question.length + answer.length),
    });
  }

  get use(): { solvers: number; answers: number; bytes: number; limit: number } {
    const { solvers, answers, limit } = this;
    return {
      solvers: solvers.size,
      answers: answers.size,
      bytes: solvers.calculatedSize + answers.calculatedSize,
      limit,
    };
  }

  async answer(question: string, compute: () => Promise<string>): Promise<string> {
    const known = this.answers.get(question);
    if (known !== undefined) return known;
    const answer = await compute();
    this.answers.set(question, answer);
    return answer;
  }

  game(name: string): Game {
    const key = `game ${name}`;
    const known = this.solvers.get(key)?.game;
    if (known) return known;
    const game = parseGame(name);
    this.numbers.set(game, ++this.gamesParsed);
    this.solvers.set(key, { game, bytes: bytesOfGame(name, game) });
    return game;
  }

  async period(
    run: Run,
    to: number,
    prove: () => Promise<PeriodicValues | undefined>,
  ): Promise<PeriodicValues | undefined> {
    const key = this.keyOf(`period ${to}`, run);
    if (!key) return prove();
    const known = this.solvers.get(key);
    if (known) return known.periodic;
    const periodic = await prove();
    this.solvers.set(key, { periodic, bytes: periodic?.head.buffer.byteLength ?? 0 });
    return periodic;
  }

  async heaps(range: RangeRun): Promise<HeapTable | undefined> {
    const { to } = range;
    return this.fromTable("heaps", range, GrowingHeaps, (table) => table.find(to), [to], false);
  }

  async valuesAt(run: Run, positions: readonly Position[], outcomesOnly: boolean): Promise<number[] | undefined> {
    return this.fromTable("box", run, GrowingBox, (box) => box.find(positions), cornerAbove(positions), outcomesOnly);
  }

  private keyOf(kind: string, { game, misere, pass, block }: Run): string | undefined {
    const number = this.numbers.get(game);
    return number === undefined ? undefined : `${kind} ${number} ${misere} ${pass} ${block}`;
  }

  private async fromTable<Table extends GrowingTable, Found>(
    kind: string,
    run: Run,
    type: new (mostBytes: number) => Table,
    find: (table: Table) => Found | undefined,
    corner: Position,
    isCheap: boolean,
  ): Promise<Found | undefined> {
    const key = this.keyOf(kind, run);
    if (!key) return undefined;
    let table = this.solvers.get(key)?.table as Table | undefined;
    if (!table) {
      table = new type(this.limit * TABLE_SHARE);
      this.solvers.set(key, { table, bytes: 0 });
    }
    const found = find(table);
    if (found || !(await table.grow(run, corner, isCheap))) return found;
    this.solvers.set(key, { table, bytes: table.bytes });
    return find(table);
  }
}
