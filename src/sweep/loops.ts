import { NimberError, quoted } from "../errors.js";
import { splitList } from "../games/arguments.js";
import { floor, negate } from "../numbers/rational.js";
import { Term } from "./term.js";

/** One `--for`: a name, and ranges whose ends may use the names before it. */
export interface Loop {
  readonly name: string;
  readonly ranges: readonly (readonly [first: Term, last: Term])[];
}

const MOST_LOOPS = 64;
/** Leaves room to count the members of a range exactly. */
const LARGEST_END = 10 ** 14;

const badLoop = (text: string, cause: string): NimberError =>
  new NimberError("BAD_OPTION", `--for ${quoted(text)} ${cause}`);

/** Reads texts such as `a=1..50` and `b=a+1..99,200`. A parameter cannot have the name of another column. */
export function parseLoops(texts: readonly string[], columns: readonly string[]): Loop[] {
  if (texts.length > MOST_LOOPS) throw new NimberError("LIMIT", `a sweep has at most ${MOST_LOOPS} parameters`);
  const loops: Loop[] = [];
  for (const text of texts) {
    const [, name, list] = /^\s*([a-z][a-z0-9_]*)\s*=(.*\S.*)$/.exec(text.toLowerCase()) ?? [];
    const names = loops.map((loop) => loop.name);
    if (!name) throw badLoop(text, "must look like a=1..50");
    if (names.includes(name)) throw badLoop(text, `repeats the name ${name}`);
    if (columns.some((column) => column.toLowerCase() === name)) throw badLoop(text, "has the name of a result column");
    const ranges = splitList(list).map((range) => {
      const [first, last = first, ...more] = range.split("..");
      if (more.length > 0 || last.startsWith(".")) throw badLoop(text, "must have ranges such as 1..50");
      return [new Term(first, names, "the start of --for"), new Term(last, names, "the end of --for")] as const;
    });
    loops.push({ name, ranges });
  }
  return loops;
}

/** A range has the whole numbers between its ends, so 1..a/2 needs no floor. */
function endOf(term: Term, values: readonly number[], isFirst: boolean): number {
  let end = term.quick(values);
  if (Number.isNaN(end)) end = Number(isFirst ? -floor(negate(term.exact(values))) : floor(term.exact(values)));
  if (Math.abs(end) > LARGEST_END) throw new NimberError("LIMIT", "the ends of a --for range must be within 10^14");
  return end;
}

/**
 * Steps through nested loops, the last one fastest. A loop with no members takes one empty step, so that every step
 * costs about the same, and a number of steps can be skipped without visiting the innermost loop.
 */
export class Odometer {
  readonly values: number[] = [];
  /** Which member each loop is at, from 0. */
  readonly place: number[];
  isFinished: boolean = false;
  /** For each loop, the first member and the size of each range. */
  private readonly spans: (readonly [first: number, size: number])[][] = [];
  private readonly sizes: number[] = [];

  constructor(
    private readonly loops: readonly Loop[],
    place: readonly number[] = loops.map(() => 0),
  ) {
    this.place = [...place];
    this.enter(0);
  }

  /** False at an empty step. */
  get hasValues(): boolean {
    return this.sizes[this.sizes.length - 1] !== 0;
  }

  /** Works out the ranges and values of the loops from `outermost` inwards. */
  private enter(outermost: number): void {
    for (let depth = outermost; depth < this.loops.length; depth++) {
      const ranges = this.sizes[depth - 1] === 0 ? [] : this.loops[depth].ranges;
      this.spans[depth] = ranges.map(([firstTerm, lastTerm]) => {
        const first = endOf(firstTerm, this.values, true);
        return [first, Math.max(0, endOf(lastTerm, this.values, false) - first + 1)];
      });
      this.sizes[depth] = this.spans[depth].reduce((sum, [, size]) => sum + size, 0);
      this.move(depth, 0);
    }
  }

  private move(depth: number, steps: number): void {
    this.place[depth] += steps;
    let member = this.place[depth];
    for (const span of this.spans[depth]) {
      this.values[depth] = span[0] + member;
      if (member < span[1]) return;
      member -= span[1];
    }
  }

  /** Takes up to `steps` steps, and no more than finish the innermost loop. Returns how many it took. */
  advance(steps: number): number {
    const { place, sizes } = this;
    let depth = place.length - 1;
    const left = depth < 0 ? 1 : Math.max(1, sizes[depth] - place[depth]);
    if (steps < left) {
      this.move(depth, steps);
      return steps;
    }
    do depth--;
    while (depth >= 0 && place[depth] + 1 >= sizes[depth]);
    this.isFinished = depth < 0;
    if (depth >= 0) {
      this.move(depth, 1);
      place.fill(0, depth + 1);
      this.enter(depth + 1);
    }
    return left;
  }

  /** Returns how many steps there were, if fewer. */
  skip(steps: number): number {
    let taken = 0;
    while (taken < steps && !this.isFinished) taken += this.advance(steps - taken);
    return taken;
  }
}
