// Depth-first search with its stack in WASM memory. The host only calls the rules and packs what they give; hashing,
// lookups and the mex run in the kernel, a batch of options at a time.
//
// A frame is a header of four words and then the option list so far. Below the first frame lies the list of the roots.

import { NimberError } from "../../errors.js";
import type { Game, Position } from "../../games/game.js";
import * as guard from "../../games/guard.js";
import binary, {
  CELL_BYTES,
  COLD,
  CONTINUED,
  FLAGS,
  FOUND_COLD,
  HOT,
  IN_SUM,
  type Kernel,
  ON_PATH,
  UNKNOWN,
} from "../../generated/graph.js";
import type { Job } from "../../runtime/job.js";
import { Workspace } from "../../runtime/wasm/workspace.js";
import { CompiledOptions } from "../compiled/options/index.js";
import { Listing } from "../compiled/options/listing.js";
import { splitFault } from "../play.js";
import { Batch } from "./batch.js";
import { GraphMemory } from "./memory.js";
import { GENERATOR_BYTES, OPTIONS_PER_BATCH, PARTS_PER_BATCH, STEPS_PER_YIELD } from "./tuning.js";

/** Where a table's own positions are kept. Any other position is always in the hash table. */
export const STORAGE_METHODS = ["array", "hash-table"] as const;
/** How an option is checked and made a key. Both give the same key; the first hands what it cannot do to the second. */
export const PACKING_METHODS = ["one-pass-keys", "general-keys"] as const;

// The words of a frame's header.
const PARENT = 0;
/** Every part before this word of the stack is known well enough. */
const CURSOR = 1;
const STATUS = 2;
/** Last, because the kernel needs a word without flags before each list. */
const CELL = 3;
const HEADER = 4;

const NO_FRAME = 0;
const FIRST_ROOT = 1;

// The bits of STATUS.
const NEEDS_VALUE = 1;
const SUSPENDED = 2;

export interface SearchSettings {
  /** The most options to examine, over all calls; past it a call fails with LIMIT. */
  readonly effort?: number;
  /** The job's progress is the count of options examined. Not for a table, which reports its rows. */
  readonly reportsProgress?: boolean;
}

export interface SolverSettings extends SearchSettings {
  readonly misere?: boolean;
  /** A position is cold when fewer than this many of its distinct options are. Above 1, `canonical` must be absent. */
  readonly block?: number;
  /** For a table: its last position. */
  readonly corner?: Position;
  /** Names a position on a cycle. */
  readonly describe?: (position: Position) => string;
}

/** One call at a time. What it has learnt outlives a call that fails. */
export class GraphSolver {
  private readonly memory: GraphMemory;
  private readonly batch: Batch;
  private readonly compiled: CompiledOptions | undefined;
  private readonly packsInOnePass: boolean;
  private readonly emptySumCell: number;
  private readonly block: number;
  /** The generators of the frames that are SUSPENDED, the deepest last. */
  private readonly suspended: Iterator<unknown>[] = [];
  private frame: number = NO_FRAME;
  private top: number = FIRST_ROOT;
  private examined: number = 0;
  private steps: number = 0;

  private constructor(
    private readonly game: Game,
    private readonly job: Job,
    private readonly settings: SolverSettings,
    workspace: Workspace<Kernel>,
  ) {
    const storages = settings.corner ? STORAGE_METHODS : (["hash-table"] as const);
    const packings = game.canonical ? (["general-keys"] as const) : PACKING_METHODS;
    const hasArray = job.chooseMethod(storages[0], storages) === "array";
    this.packsInOnePass = job.chooseMethod(packings[0], packings) === "one-pass-keys";
    this.block = settings.block ?? 1;
    this.compiled = CompiledOptions.of(game, job);
    this.memory = new GraphMemory(workspace, job, game);
    this.batch = new Batch(this.memory, hasArray ? settings.corner : undefined);
    this.emptySumCell = this.memory.allocate(CELL_BYTES).address;
    this.memory.words[this.emptySumCell / 4] = settings.misere ? HOT : COLD;
  }

  static async open(game: Game, job: Job, settings: SolverSettings = {}): Promise<GraphSolver> {
    const workspace = await Workspace.open(binary);
    try {
      return new GraphSolver(game, job, settings, workspace);
    } catch (error) {
      workspace.release();
      throw error;
    }
  }

  /** The values of the roots; or, if values are not needed, 0 for a cold one and 1 for any other. */
  async solve(roots: readonly Position[], needsValues: boolean): Promise<number[]> {
    const { memory, batch, job } = this;
    this.abandonPath();
    for (const root of roots) batch.add(guard.canonicalOf(this.game, root.slice()), 0);
    const answers: number[] = [];
    while (answers.length < roots.length) {
      if (batch.parts > 0) {
        // Past the list there is always room for the next frame's header, or for the marks of a mex.
        const end = this.top + batch.parts;
        const stackWords = end + ((end - this.frame) >>> 2) + 4 * HEADER;
        if (!memory.hasRoom(batch.keys, batch.bytes, stackWords))
          await memory.makeRoom(batch.keys, batch.bytes, stackWords);
        this.takeBatch();
        if (job.shouldYield) await job.yield();
      } else if (this.frame !== NO_FRAME) {
        if (this.block > 1) this.stepCounting();
        else this.step();
      } else {
        const cell = memory.stack[FIRST_ROOT + answers.length];
        const state = memory.words[cell / 4];
        if (state < (needsValues ? COLD : HOT)) this.enter(cell, needsValues);
        else answers.push(needsValues ? state - COLD : Number(state !== COLD));
      }
      if (this.compiled?.isDue) await this.compiled.compile();
      if (++this.steps % STEPS_PER_YIELD !== 0) continue;
      if (this.settings.reportsProgress) job.report(this.examined, Number.POSITIVE_INFINITY);
      if (job.shouldYield) await job.yield();
    }
    return answers;
  }

  close(): void {
    this.memory.release();
    this.compiled?.close();
  }

  /** Clears what a failed call left. Leaving a frame also drops its generator. */
  private abandonPath(): void {
    while (this.frame !== NO_FRAME) this.leave(UNKNOWN);
    this.top = FIRST_ROOT;
    this.batch.clear();
  }

  /** Appends the batch to the current option list. If only an outcome is needed, one cold option settles it. */
  private takeBatch(): void {
    const { memory, batch, frame, top } = this;
    memory.intern(batch.bytes, top);
    this.top += batch.parts;
    batch.clear();
    if (frame === NO_FRAME || memory.stack[frame + STATUS] & NEEDS_VALUE || this.block > 1) return;
    if (memory.kernel.hasColdOption(memory.stackAddress, top, this.top)) this.leave(HOT);
  }

  /** Goes down to an unknown option, or asks the rules for more options, or settles the position. */
  private step(): void {
    const { frame, top } = this;
    const { stack, stackAddress, kernel } = this.memory;
    const status = stack[frame + STATUS];
    const needsValue = (status & NEEDS_VALUE) !== 0;
    const cursor = needsValue
      ? kernel.firstWithoutValue(stackAddress, stack[frame + CURSOR], top)
      : kernel.firstUndecided(stackAddress, stack[frame + CURSOR], top);
    stack[frame + CURSOR] = cursor;
    if (cursor === FOUND_COLD) this.leave(HOT);
    else if (cursor < top) this.enter((stack[cursor] & ~FLAGS) >>> 0, needsValue || (stack[cursor] & IN_SUM) !== 0);
    else if (status & SUSPENDED) this.fetchOptions();
    else if (needsValue) this.leave(COLD + kernel.mex(stackAddress, frame + HEADER, top));
    else this.leave(this.settings.misere && top === frame + HEADER ? HOT : COLD);
  }

  /** The same with a block, where the cold options are counted once all the options are decided. */
  private stepCounting(): void {
    const { frame, top } = this;
    const { stack, words } = this.memory;
    let cursor = stack[frame + CURSOR];
    while (cursor < top && words[stack[cursor] / 4] >= HOT) cursor++;
    stack[frame + CURSOR] = cursor;
    if (cursor < top) this.enter(stack[cursor], false);
    else if (stack[frame + STATUS] & SUSPENDED) this.fetchOptions();
    else if (this.settings.misere && top === frame + HEADER) this.leave(HOT);
    else {
      const cold = new Set<number>();
      for (let at = frame + HEADER; at < top; at++) if (words[stack[at] / 4] === COLD) cold.add(stack[at]);
      this.leave(cold.size < this.block ? COLD : HOT);
    }
  }

  private enter(cell: number, needsValue: boolean): void {
    const { stack, words } = this.memory;
    if (words[cell / 4] === ON_PATH) throw this.cycleThrough(cell);
    const position = this.batch.positionAt(cell);
    if (this.frame !== NO_FRAME && !guard.isValid(this.game, position)) {
      throw guard.invalidOption(this.game, this.current(), position);
    }
    words[cell / 4] = ON_PATH;
    const frame = this.top;
    stack[frame + PARENT] = this.frame;
    stack[frame + CURSOR] = frame + HEADER;
    stack[frame + STATUS] = needsValue ? NEEDS_VALUE : 0;
    stack[frame + CELL] = cell;
    this.frame = frame;
    this.top = frame + HEADER;
    this.fetchOptions(position);
  }

  private leave(state: number): void {
    const { stack, words } = this.memory;
    if (stack[this.frame + STATUS] & SUSPENDED) this.resume();
    words[stack[this.frame + CELL] / 4] = state;
    this.top = this.frame;
    this.frame = stack[this.frame + PARENT];
  }

  /** Fills the batch with options of the current position, which is given if they are its first. */
  private fetchOptions(position?: Position): void {
    const { game } = this;
    let count = 0;
    try {
      const moves = position && (this.compiled ?? game).moves(position);
      if (Array.isArray(moves)) for (; count < moves.length; count++) this.pack(moves[count]);
      else {
        const options = position ? guard.iterableMoves(game, position, moves)[Symbol.iterator]() : this.resume();
        for (let next = options.next(); !next.done; next = options.next()) {
          this.pack(next.value);
          // Compiled options need no checking.
          if (options instanceof Listing && !game.canonical)
            count += options.addTo(this.batch, OPTIONS_PER_BATCH - 1 - count);
          if (++count < OPTIONS_PER_BATCH && this.batch.parts < PARTS_PER_BATCH) continue;
          this.suspend(options);
          break;
        }
      }
    } catch (error) {
      throw guard.thrownBy(game, "moves", this.current(), error);
    }
    this.examined += count;
    const { effort } = this.settings;
    if (effort !== undefined && this.examined > effort) {
      throw new NimberError("LIMIT", `the search of ${game.name} needs more than ${effort} moves examined`);
    }
  }

  private suspend(options: Iterator<unknown>): void {
    this.memory.chargeHost(GENERATOR_BYTES);
    this.memory.stack[this.frame + STATUS] |= SUSPENDED;
    this.suspended.push(options);
  }

  private resume(): Iterator<unknown> {
    this.memory.refundHost(GENERATOR_BYTES);
    this.memory.stack[this.frame + STATUS] &= ~SUSPENDED;
    return this.suspended.pop() as Iterator<unknown>;
  }

  private pack(option: unknown): void {
    const sum = Array.isArray(option) ? undefined : guard.sumIn(option);
    if (!sum) this.packPart(option, 0);
    else if (sum.length === 0) this.batch.addCell(this.emptySumCell, 0);
    else if (sum.length === 1) this.packPart(sum[0], 0);
    else if (this.settings.misere || this.block > 1) throw splitFault(this.game, this.settings);
    else
      for (let at = 0; at < sum.length; at++) this.packPart(sum[at], at + 1 < sum.length ? IN_SUM | CONTINUED : IN_SUM);
  }

  private packPart(part: unknown, flags: number): void {
    const { heaps = 1 } = this.game;
    const mayBeSmall = this.packsInOnePass && Array.isArray(part) && (heaps === "any" || part.length === heaps);
    if (mayBeSmall && this.batch.addIfSmall(part, flags)) return;
    if (!guard.isPosition(this.game, part)) throw guard.noPosition(this.game, "moves", this.current(), part);
    this.batch.add(guard.canonicalOf(this.game, part), flags);
  }

  private current(): Position {
    return this.batch.positionAt(this.memory.stack[this.frame + CELL]);
  }

  private cycleThrough(cell: number): NimberError {
    const { stack } = this.memory;
    const path: number[] = [];
    for (let frame = this.frame; path.at(-1) !== cell; frame = stack[frame + PARENT]) path.push(stack[frame + CELL]);
    const describe = this.settings.describe ?? guard.describePosition;
    return guard.cycleFault(this.game.name, path.length, (step) =>
      describe(this.batch.positionAt(path[path.length - 1 - step])),
    );
  }
}
