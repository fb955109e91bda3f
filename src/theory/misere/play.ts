// Outcomes and winning moves from a proved quotient. With a periodicity, the work does not grow with the heaps.
import { type BigPosition, type Game, type Option, partsOf } from "../../games/game.js";
import { optionsOf } from "../../games/guard.js";
import type { ProvedQuotient } from "./build.js";

/** Up to this heap the options come in the order of the rules, as they do from a search. */
const LISTED_IN_FULL = 128;

const ascending = (a: bigint, b: bigint): number => Number(a > b) - Number(a < b);

/** Each way to share `total` among `count` parts. */
function* sharesOf(total: bigint, count: number): Generator<bigint[]> {
  if (count === 0 && total === 0n) yield [];
  for (let first = count === 1 ? total : 0n; count > 0 && first <= total; first++) {
    for (const others of sharesOf(total - first, count - 1)) yield [first, ...others];
  }
}

/** Its heaps must be ones that the quotient covers. */
export class QuotientPlay {
  constructor(
    private readonly game: Game,
    private readonly quotient: ProvedQuotient,
  ) {}

  covers(heap: bigint): boolean {
    return this.quotient.periodicity !== undefined || heap < this.quotient.candidate.actions.length;
  }

  /** The element of these heaps, times `context`. */
  elementOf(heaps: readonly bigint[], context: number = 0): number {
    const { actions } = this.quotient.candidate;
    return heaps.reduce((element, heap) => actions[this.standIn(heap)][element], context);
  }

  isCold(heaps: readonly bigint[], context: number = 0): boolean {
    return this.quotient.candidate.isP[this.elementOf(heaps, context)] !== 0;
  }

  /**
   * The options of a heap that make a sum cold, where the rest has the element `context`. One may come twice, and a null
   * is no option: the caller can yield to the event loop there.
   */
  *winningOptions(heap: bigint, context: number): Generator<Option<BigPosition> | null> {
    const standIn = heap <= LISTED_IN_FULL ? Number(heap) : this.standIn(heap);
    const winning: bigint[][] = [];
    for (const option of optionsOf(this.game, [standIn])) {
      const parts = partsOf(option).map((part) => part.map(BigInt));
      if (!this.isCold(parts.flat(), context)) continue;
      if (heap > standIn) winning.push(parts.flat().sort(ascending));
      else yield "sum" in option ? { sum: parts } : parts[0];
    }
    if (heap > standIn) yield* this.enlarged(winning, heap - BigInt(standIn));
  }

  /** The heap itself, or the one of the quotient's last period that plays as it does. */
  private standIn(heap: bigint): number {
    const { candidate, periodicity } = this.quotient;
    const last = candidate.actions.length - 1;
    if (!periodicity || heap <= last) return Number(heap);
    const { period } = periodicity;
    return last - period + 1 + Number((heap - BigInt(last + 1)) % BigInt(period));
  }

  /**
   * The options of a heap are those of its stand-in, with the `extra` tokens shared in whole periods among the parts that
   * are past the preperiod. The largest part always is. Those that give the other parts least come first.
   */
  private *enlarged(options: readonly bigint[][], extra: bigint): Generator<Option<BigPosition> | null> {
    const { period = 1, preperiod = 1 } = this.quotient.periodicity ?? {};
    const step = BigInt(period);
    let open = options.map((parts) => ({ parts, fixed: parts.findIndex((part) => part >= preperiod) }));
    for (let periods = 0n; periods * step <= extra && open.length > 0; periods++) {
      for (const { parts, fixed } of open) {
        for (const shares of sharesOf(periods, parts.length - 1 - fixed)) {
          shares.push(extra / step - periods);
          const left = parts.map((part, at) => (at < fixed ? part : part + step * shares[at - fixed])).sort(ascending);
          yield left.length === 1 ? left : { sum: left.map((part) => [part]) };
        }
      }
      open = open.filter(({ parts, fixed }) => fixed < parts.length - 1);
      yield null;
    }
  }
}
