// What the server keeps between requests, in two caches that drop what was least recently used: parsed games with their
// periods, proofs and tables, and whole answers. Apart, a flood of distinct questions cannot push out a table.
import { LRUCache } from "lru-cache";
import { cornerAbove } from "../../engines/rows.js";
import type { Game, Position } from "../../games/game.js";
import { parseGame } from "../../games/spec.js";
import type { HeapTable, SolverCache } from "../../solve/cache.js";
import type { RangeRun, Run } from "../../solve/run.js";
import { GrowingBox, GrowingHeaps, type GrowingTable } from "./growing-tables.js";

const MOST_ENTRIES = 4096;
const ANSWER_SHARE = 1 / 8;
/** The most of the cache that one table takes. */
const TABLE_SHARE = 1 / 4;
/** Estimates, for what is no typed array: the objects of any entry, and the tree and closures of a game. */
const ENTRY_BYTES = 256;
const GAME_BYTES = 16_384;
const BYTES_PER_GAME_CHARACTER = 128;

interface Entry {
  readonly held: object;
  readonly bytes: number;
}

/** A long interval lists its moves only for a kernel, so they count only once a kernel `isUsed`. */
function bytesOfGame(name: string, { shape }: Game, isUsed: boolean): number {
  const isListed = isUsed || !Object.getOwnPropertyDescriptor(shape ?? {}, "moves")?.get;
  const listed =
    shape?.kind === "subtraction" && isListed ? shape.moves : shape?.kind === "all-but" ? shape.excluded : [];
  return GAME_BYTES + BYTES_PER_GAME_CHARACTER * name.length + Float64Array.BYTES_PER_ELEMENT * listed.length;
}

export class ServerCache implements SolverCache {
  private readonly solvers: LRUCache<string, Entry>;
  private readonly answers: LRUCache<string, string>;
  /** The number is a short key for a name of any length. A game that a call derives is not here, and is not cached. */
  private readonly parsed = new WeakMap<Game, { readonly name: string; readonly number: number; isUsed: boolean }>();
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
    const known = this.solvers.get(`game ${name}`)?.held as Game | undefined;
    if (known) return known;
    const game = parseGame(name);
    this.parsed.set(game, { name, number: ++this.gamesParsed, isUsed: false });
    this.keepGame(name, game, false);
    return game;
  }

  recall<Finding extends object>(run: Run, name: string): Finding | undefined {
    const key = this.keyOf(name, run);
    return key === undefined ? undefined : (this.solvers.get(key)?.held as Finding | undefined);
  }

  keep(run: Run, name: string, held: object, bytes: number): void {
    const key = this.keyOf(name, run);
    if (key !== undefined) this.solvers.set(key, { held, bytes });
  }

  async heaps(range: RangeRun): Promise<HeapTable | undefined> {
    const { to } = range;
    return this.fromTable("heaps", range, GrowingHeaps, (table) => table.find(to), [to], false);
  }

  async valuesAt(run: Run, positions: readonly Position[], outcomesOnly: boolean): Promise<number[] | undefined> {
    return this.fromTable("box", run, GrowingBox, (box) => box.find(positions), cornerAbove(positions), outcomesOnly);
  }

  private keepGame(name: string, game: Game, isUsed: boolean): void {
    this.solvers.set(`game ${name}`, { held: game, bytes: bytesOfGame(name, game, isUsed) });
  }

  private keyOf(kind: string, { game, misere, pass, block }: Run): string | undefined {
    const parsed = this.parsed.get(game);
    if (!parsed) return undefined;
    if (!parsed.isUsed) this.keepGame(parsed.name, game, true);
    parsed.isUsed = true;
    return `${kind} ${parsed.number} ${misere} ${pass} ${block}`;
  }

  private async fromTable<Table extends GrowingTable, Found>(
    kind: string,
    run: Run,
    type: new (mostBytes: number) => Table,
    find: (table: Table) => Found | undefined,
    corner: Position,
    isCheap: boolean,
  ): Promise<Found | undefined> {
    if (!this.parsed.has(run.game)) return undefined;
    let table = this.recall<Table>(run, kind);
    if (!table) {
      table = new type(this.limit * TABLE_SHARE);
      this.keep(run, kind, table, 0);
    }
    const found = find(table);
    if (found || !(await table.grow(run, corner, isCheap))) return found;
    this.keep(run, kind, table, table.bytes);
    return find(table);
  }
}
