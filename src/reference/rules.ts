// Any game straight from its `moves`: the oracle for shapes, formulas, canonical forms and the graph engine.

import { boxSize, positionsInBox } from "../engines/rows.js";
import { type Stream, type StreamRequest, valuesTypeFor } from "../engines/stream.js";
import { describeBytes, NimberError } from "../errors.js";
import { type Game, type Option, type Position, partsOf } from "../games/game.js";
import { cycleFault, describePosition, isValid, misereSplitFault, optionsOf } from "../games/guard.js";
import type { Job } from "../runtime/job.js";

// Estimates of what the JavaScript heap spends, which cannot be measured from inside.
const ENTRY_BYTES = 64;
const FRAME_BYTES = 900;
const OPTION_BYTES = 16;
const HEAP_BYTES = 2 ** 30;
const STEPS_PER_CHECK = 64;
const BLOCK = 1024;

interface Frame {
  readonly position: Position;
  readonly key: string;
  readonly options: Iterator<Option>;
  readonly seen: number[];
  /** The parts of the current option that are still to be added to `total`. */
  parts?: Position[];
  total: number;
}

function mex(values: readonly number[]): number {
  const seen = new Uint8Array(values.length + 1);
  for (const value of values) if (value < seen.length) seen[value] = 1;
  return seen.indexOf(0);
}

/** In misere play a position with no move has value 1, and the cold positions are again those of value 0. */
export class RulesSolver {
  private readonly values = new Map<string, number>();
  private keptBytes: number = 0;

  constructor(
    private readonly game: Game,
    private readonly job: Job,
    private readonly misere: boolean = false,
  ) {}

  async value(position: Position): Promise<number> {
    const known = this.values.get(position.join());
    if (known !== undefined) return known;
    const stack: Frame[] = [];
    const depthOf = new Map<string, number>();
    let waitingOptions = 0;
    const enter = (position: Position, key: string): void => {
      const depth = depthOf.get(key);
      if (depth !== undefined) {
        throw cycleFault(this.game.name, stack.length - depth, (step) =>
          describePosition(stack[depth + step].position),
        );
      }
      depthOf.set(key, stack.length);
      stack.push({ position, key, options: optionsOf(this.game, position), seen: [], total: 0 });
    };

    enter(position, position.join());
    for (let step = 0; ; step++) {
      const frame = stack[stack.length - 1];
      if (step % STEPS_PER_CHECK === 0) {
        const frameBytes = FRAME_BYTES + 2 * OPTION_BYTES * frame.position.length;
        this.requireRoom(position, stack.length * frameBytes + waitingOptions * OPTION_BYTES);
        if (this.job.shouldYield) await this.job.yield();
      }
      if (!frame.parts) {
        const next = frame.options.next();
        if (next.done) {
          const value = this.settle(frame);
          waitingOptions -= frame.seen.length;
          depthOf.delete(frame.key);
          stack.pop();
          if (stack.length === 0) return value;
          continue;
        }
        frame.parts = [...partsOf(next.value)];
        if (this.misere && frame.parts.length > 1) throw misereSplitFault(this.game);
        frame.total = this.misere && frame.parts.length === 0 ? 1 : 0;
      }
      const unknown = this.addKnownParts(frame, frame.parts);
      if (unknown) enter(unknown, unknown.join());
      else {
        frame.seen.push(frame.total);
        frame.parts = undefined;
        waitingOptions++;
      }
    }
  }

  /** Returns the first part that has no value yet. */
  private addKnownParts(frame: Frame, parts: Position[]): Position | undefined {
    for (; parts.length > 0; parts.pop()) {
      const value = this.values.get(parts[parts.length - 1].join());
      if (value === undefined) return parts[parts.length - 1];
      frame.total ^= value;
    }
    return undefined;
  }

  private settle({ key, seen }: Frame): number {
    const value = this.misere && seen.length === 0 ? 1 : mex(seen);
    this.values.set(key, value);
    this.keptBytes += ENTRY_BYTES + key.length;
    return value;
  }

  private requireRoom(root: Position, stackBytes: number): void {
    const limit = Math.min(this.job.memory, HEAP_BYTES);
    if (this.keptBytes + stackBytes <= limit) return;
    const search = `the reference search of ${this.game.name} from ${describePosition(root)}`;
    throw new NimberError("LIMIT", `${search} needs more than its memory limit of ${describeBytes(limit)}`);
  }
}

export async function openRulesReference(game: Game, { to, job, outcomes }: StreamRequest): Promise<Stream> {
  if (Number.isFinite(to)) {
    const bytesFor = (last: number): number => (game.valid ? 1 : ENTRY_BYTES) * boxSize(game, last);
    const heapJob = job.with({ memory: Math.min(job.memory, HEAP_BYTES) });
    heapJob.requireRoom(`the reference table of ${game.name}`, to, bytesFor);
  }
  const solver = new RulesSolver(game, job, outcomes === "misere");
  const box = positionsInBox({ ...game, valid: undefined }, to);
  let position = 0;
  return {
    get position() {
      return position;
    },
    async next() {
      const values: number[] = [];
      while (values.length < Math.min(BLOCK, position + 16)) {
        const cell = box.next();
        if (cell.done) break;
        if (job.shouldYield) await job.yield();
        if (!isValid(game, cell.value)) continue;
        const value = await solver.value(cell.value);
        values.push(outcomes ? Math.min(1, value) : value);
      }
      position += values.length;
      return values.length > 0 ? new (valuesTypeFor(Math.max(...values)))(values) : undefined;
    },
    close() {},
  };
}
