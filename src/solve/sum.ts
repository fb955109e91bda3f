// Positions played side by side. Normal play adds their values; misere play, a pass or a block has to judge them as one.
import { addsUp, isPlain } from "../engines/play.js";
import { errorWithFacts, isLimit, type NimberError } from "../errors.js";
import { type BigPosition, type Option, outcomeOfValue, partsOf } from "../games/game.js";
import { Evaluator, MOST_FITTED_HEAPS } from "./evaluator.js";
import { plan } from "./planner.js";
import { changesOf, hasOption, partsAfter, spellPosition } from "./positions.js";
import { doubtsAbout, type Method, withNotes } from "./provenance.js";
import type { Run } from "./run.js";
import {
  type Claim,
  firstAnswer,
  type Part,
  type PositionsQuestion,
  type SumMove,
  type SumSolver,
} from "./strategy.js";

type Options = AsyncGenerator<Option<BigPosition>, void>;
interface Wanted extends Pick<PositionsQuestion, "moves" | "to"> {
  /** The moves that `evaluateAfter` will be asked about. */
  readonly options?: readonly SumMove[];
}

export abstract class Sum {
  /** Why some winning moves may be missing, if they may. */
  gap: NimberError | undefined;

  private afterPass: Sum | undefined;

  constructor(
    readonly parts: readonly Part[],
    protected readonly wanted: Wanted,
  ) {}

  /** With `outcomeOnly`, no work is spent on a value that the outcome does not need. */
  abstract evaluate(outcomeOnly: boolean): Promise<Claim>;
  /** After `evaluate`, for a move other than the pass. */
  abstract evaluateAfter(move: SumMove): Promise<Claim>;
  abstract close(): Promise<void>;
  abstract winningMovesIn(component: number): Options;
  abstract methodsUsed(): [run: Run, method: Method][];

  /** The methods used, joined by "+", and the doubts that come with them. */
  provenance(): { method: string; notes?: readonly string[] } {
    const used = [...this.methodsUsed(), ...(this.afterPass?.methodsUsed() ?? [])];
    const caveats = this.parts.flatMap(({ run }) => run.game.caveat || []);
    const gaps = this.gap ? [`Other winning moves may exist: ${this.gap.message}.`] : [];
    return {
      method: [...new Set(used.map(([, method]) => method))].join("+"),
      ...withNotes([...caveats, ...used.flatMap(([run, method]) => doubtsAbout(run.game, method)), ...gaps]),
    };
  }

  get pass(): SumMove {
    return { component: 0, option: this.parts[0].position, pass: true };
  }

  /** What a pass leaves: the same sum, in the game without one. Undefined if there is no pass, or no other move. */
  async evaluatePass(outcomeOnly: boolean): Promise<Claim | undefined> {
    const { parts } = this;
    if (!parts[0].run.pass || !parts.some(hasOption)) return undefined;
    const runs = new Map(parts.map(({ run }) => [run, { ...run, pass: false }]));
    const left = parts.map(({ run, position }) => ({ run: runs.get(run) as Run, position }));
    const sum = openSum(left, { moves: false, to: this.wanted.to });
    this.afterPass = sum;
    return sum.evaluate(outcomeOnly).finally(() => sum.close());
  }

  /**
   * After `evaluate` has found the outcome N. It takes a move from each component in turn, so that one with endless moves
   * hides no other. `take` returns false when it has had enough.
   */
  async findMoves(take: (move: SumMove) => boolean): Promise<void> {
    const { job } = this.parts[0].run;
    const open = new Map(this.parts.map((_, component) => [component, this.winningMovesIn(component)]));
    let hasFound = (await this.evaluatePass(true))?.outcome === "P";
    if (hasFound && !take(this.pass)) return;
    while (open.size > 0) {
      for (const [component, options] of open) {
        if (job.shouldYield) await job.yield();
        const next = await options.next();
        hasFound ||= !next.done;
        if (next.done) open.delete(component);
        else if (!take({ component, option: next.value })) return;
      }
    }
    if (this.gap && !hasFound) throw this.gap;
  }
}

/** Where values add up, or with only one part. */
class SumOfValues extends Sum {
  private readonly evaluators = new Map<Run, Evaluator>();
  private claims: Claim[] = [];

  constructor(parts: readonly Part[], wanted: Wanted) {
    super(parts, wanted);
    const { options = [], ...question } = wanted;
    const left = options.flatMap(({ component, option }) => partsAfter([parts[component]], { component: 0, option }));
    for (const run of new Set(parts.map((part) => part.run))) {
      const positions = [...parts, ...left].filter((part) => part.run === run).map(({ position }) => position);
      this.evaluators.set(run, new Evaluator(run, { positions, ...question }));
    }
  }

  async evaluate(outcomeOnly: boolean): Promise<Claim> {
    this.claims = [];
    for (const { run, position } of this.parts) {
      this.claims.push(await this.evaluatorOf(run).evaluate(position, outcomeOnly && this.parts.length === 1));
    }
    return addClaims(this.parts, this.claims);
  }

  async evaluateAfter(move: SumMove): Promise<Claim> {
    const evaluator = this.evaluatorOf(this.parts[move.component].run);
    const left: Claim[] = [];
    for (const position of partsOf(move.option)) left.push(await evaluator.evaluate(position, false));
    return addClaims(partsAfter(this.parts, move), this.claims.toSpliced(move.component, 1, ...left));
  }

  async close(): Promise<void> {
    for (const evaluator of this.evaluators.values()) await evaluator.close();
  }

  async *winningMovesIn(component: number): Options {
    const { run, position } = this.parts[component];
    try {
      yield* this.evaluatorOf(run).movesTo(position, this.valueOfOthers(component));
    } catch (error) {
      if (!isLimit(error)) throw error;
      this.gap ??= error;
    }
  }

  methodsUsed(): [Run, Method][] {
    return [...this.evaluators].flatMap(([run, { methods }]) =>
      [...methods].map((method): [Run, Method] => [run, method]),
    );
  }

  private evaluatorOf(run: Run): Evaluator {
    return this.evaluators.get(run) as Evaluator;
  }

  private valueOfOthers(component: number): bigint {
    return this.claims.reduce((total, { value }, index) => {
      if (index === component) return total;
      if (value === null) throw onlyOutcomeKnown(this.parts[index]);
      return total ^ value;
    }, 0n);
  }
}

function addClaims(parts: readonly Part[], claims: readonly Claim[]): Claim {
  const unknown = parts.filter((_, index) => claims[index].value === null);
  const total = claims.reduce((sum, { value }) => sum ^ (value ?? 0n), 0n);
  if (unknown.length === 0) return { value: total, outcome: outcomeOfValue(total) };
  if (parts.length === 1) return claims[0];
  if (unknown.length === 1 && total === 0n) return { value: null, outcome: "N" };
  throw onlyOutcomeKnown(unknown[0]);
}

function onlyOutcomeKnown({ run, position }: Part): NimberError {
  const cause = `only the outcome of ${run.game.name} at ${spellPosition(position)} is known`;
  const message = `${cause}, and this sum needs its value; --engine wasm tries harder`;
  return errorWithFacts("LIMIT", message, { kind: "outcome-only" });
}

class WholeSum extends Sum {
  private chosen: { readonly method: Method; readonly solver: SumSolver } | undefined;

  evaluate(outcomeOnly: boolean): Promise<Claim> {
    return firstAnswer(plan("wholeSum", this.parts, this.wanted.to), async ({ method, open }) => {
      await this.close();
      const solver = await open();
      this.chosen = solver && { method, solver };
      return solver?.evaluate(outcomeOnly);
    });
  }

  async evaluateAfter(move: SumMove): Promise<Claim> {
    return (await this.chosen?.solver.evaluate(false, move)) as Claim;
  }

  async close(): Promise<void> {
    this.chosen?.solver.close?.();
    this.chosen = undefined;
  }

  async *winningMovesIn(component: number): Options {
    yield* this.chosen?.solver.winningMovesIn(component) ?? [];
  }

  methodsUsed(): [Run, Method][] {
    const { chosen } = this;
    return chosen ? this.parts.map(({ run }) => [run, chosen.method]) : [];
  }
}

/** The heaps of all the parts, as they stand or after a move that keeps their number. */
const joined = (parts: readonly Part[], move?: SumMove): BigPosition =>
  partsAfter(parts, move).flatMap(({ position }) => position);

/** Positions of Nim side by side are one position of Nim, which a kernel can compute. */
class JoinedSum extends Sum {
  private readonly whole: SumOfValues;
  private winning: BigPosition[] | undefined;

  constructor(parts: readonly Part[], wanted: Wanted) {
    super(parts, wanted);
    const options = wanted.options?.map((move) => ({ component: 0, option: joined(parts, move) }));
    this.whole = new SumOfValues([{ run: parts[0].run, position: joined(parts) }], { ...wanted, options });
  }

  evaluate(outcomeOnly: boolean): Promise<Claim> {
    return this.whole.evaluate(outcomeOnly);
  }

  evaluateAfter(move: SumMove): Promise<Claim> {
    return this.whole.evaluateAfter({ component: 0, option: joined(this.parts, move) });
  }

  close(): Promise<void> {
    return this.whole.close();
  }

  async *winningMovesIn(component: number): Options {
    if (!this.winning) {
      this.winning = [];
      for await (const option of this.whole.winningMovesIn(0)) this.winning.push(partsOf(option)[0]);
      this.gap = this.whole.gap;
    }
    yield* changesOf(this.parts, component, this.winning);
  }

  methodsUsed(): [Run, Method][] {
    return this.whole.methodsUsed();
  }
}

/** The caller closes it. */
export function openSum(parts: readonly Part[], wanted: Wanted): Sum {
  const [{ run }] = parts;
  const joins = parts.length > 1 && !isPlain(run) && run.game.sumsJoin && parts.every((part) => part.run === run);
  if (joins && joined(parts).length <= MOST_FITTED_HEAPS) return new JoinedSum(parts, wanted);
  const staysOne = parts.length === 1 && (wanted.options ?? []).every(({ option }) => partsOf(option).length === 1);
  return addsUp(run) || staysOne ? new SumOfValues(parts, wanted) : new WholeSum(parts, wanted);
}
