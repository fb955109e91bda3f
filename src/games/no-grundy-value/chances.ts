import { evaluate } from "../../numbers/evaluate.js";
import { explained, MAX_DIGITS, parseExpression } from "../../numbers/expression.js";
import { gcd, max } from "../../numbers/integers.js";
import { add, type Rational, rational, spell } from "../../numbers/rational.js";
import { type Arguments, splitList } from "../arguments.js";

/** The chances of taking 1, 2, ..., m. */
export type Lottery = readonly Rational[];

const MAX_AMOUNT = 1000;
const MAX_HEAP = 1_000_000;

export const spellLottery = (lottery: Lottery): string => `(${lottery.map(spell).join(",")})`;

function readLottery(args: Arguments, items: readonly string[]): Lottery {
  const lottery = items.map((item) => explained("BAD_GAME", "the chance", item, () => evaluate(parseExpression(item))));
  if (lottery.length > MAX_AMOUNT) throw args.fault(`a lottery draws from at most ${MAX_AMOUNT} amounts`);
  if (lottery.some(({ numerator }) => numerator < 0n))
    throw args.fault(`${spellLottery(lottery)} has a negative chance`);
  const total = spell(lottery.reduce(add, rational(0n)));
  if (total !== "1") throw args.fault(`the chances ${spellLottery(lottery)} add up to ${total}, not 1`);
  return lottery;
}

/** Reads `(3/4,1/4),(1/4,3/4)`, perhaps after `k=`, or one lottery without parentheses. */
export function readLotteries(args: Arguments): Lottery[] {
  const items = [...args.list(), ...args.list("k")];
  if (items.length === 0) throw args.fault(`list its lotteries, as in '${args.family}:(3/4,1/4),(1/4,3/4)'`);
  const isList = items.every((item) => /^\(.*\)$/.test(item));
  const lotteries = (isList ? items.map((item) => splitList(item.slice(1, -1))) : [items]).map((chances) =>
    readLottery(args, chances),
  );
  const m = args.integer("m", { least: 1, fallback: lotteries[0].length });
  const odd = lotteries.find(({ length }) => length !== m);
  if (odd) throw args.fault(`every lottery needs ${m} chances, and ${spellLottery(odd)} has ${odd.length}`);
  return [...new Map(lotteries.map((lottery) => [spellLottery(lottery), lottery])).values()];
}

/** The mover's exact chance of winning, heap by heap: p(n) = 1 for n <= 0, else the most of 1 - sum of L(i) p(n-i). */
export class Chances {
  heap: number = 0;
  /** The lotteries that are best at this heap, by their place in the list. */
  best: number[] = [];
  /** Past this heap a chance could have more digits than any number that nimber handles. */
  readonly largestHeap: number;
  /** The lotteries, as whole numbers over `unit`. */
  private readonly weights: readonly (readonly bigint[])[];
  private readonly unit: bigint;
  /** p(heap), p(heap - 1), ..., as whole numbers over `scale`. All primes of `scale` divide `unit`. */
  private recent: bigint[];
  private scale: bigint = 1n;

  constructor(lotteries: readonly Lottery[]) {
    this.unit = lotteries.flat().reduce((unit, { denominator }) => (unit / gcd(unit, denominator)) * denominator, 1n);
    this.weights = lotteries.map((lottery) => lottery.map((p) => (p.numerator * this.unit) / p.denominator));
    this.recent = lotteries[0].map(() => 1n);
    const digits = Math.min(Math.log10(Number(this.unit)), `${this.unit}`.length);
    this.largestHeap = Math.min(MAX_HEAP, Math.floor(MAX_DIGITS / digits));
  }

  get chance(): Rational {
    const [numerator, denominator] = this.reduced([this.recent[0], this.scale]);
    return { numerator, denominator };
  }

  step(): void {
    const { recent, unit } = this;
    const whole = this.scale * unit;
    const wins = this.weights.map((lottery) => lottery.reduce((rest, weight, at) => rest - weight * recent[at], whole));
    const most = wins.reduce(max);
    this.best = [...wins.keys()].filter((index) => wins[index] === most);
    [this.scale, ...this.recent] = this.reduced([whole, most, ...recent.slice(0, -1).map((p) => p * unit)]);
    this.heap++;
  }

  /** Cancels the primes of `unit`, which is far cheaper than the gcd of long numbers. */
  private reduced(numbers: bigint[]): bigint[] {
    for (let rest = numbers; ; ) {
      const common = rest.reduce((divisor, n) => (divisor === 1n ? 1n : gcd(divisor, n % divisor)), this.unit);
      if (common === 1n) return rest;
      rest = rest.map((n) => n / common);
    }
  }
}
