import { NimberError } from "../../errors.js";
import { MAX_DIGITS } from "../../numbers/expression.js";
import { bitLength } from "../../numbers/integers.js";
import { spell } from "../../numbers/rational.js";
import type { Arguments } from "../arguments.js";
import { Chances, type Lottery, readLotteries, spellLottery } from "./chances.js";
import type { Count, OptionReader, OtherOptions, OtherRange } from "./options.js";

export interface WinningChance {
  /** The mover's chance of winning, exactly and in lowest terms: `3/8`. */
  readonly value: string;
  /** The same, rounded to a double. */
  readonly decimal: number;
  /** Every best lottery, as the game's name spells it. */
  readonly lotteries: string[];
}

export class BachetLottery {
  readonly family = "bachet-lottery" as const;
  readonly name: string;
  private readonly lotteries: readonly Lottery[];

  constructor(
    args: Arguments,
    private readonly read: OptionReader,
  ) {
    this.lotteries = readLotteries(args);
    this.name = `${this.family}:${this.lotteries.map(spellLottery).join(",")}`;
  }

  async value(heap: Count, options: OtherOptions = {}): Promise<WinningChance> {
    const wanted = this.read.heap(heap);
    const chances = this.start(wanted);
    const job = this.read.startJob(options);
    for (; chances.heap < wanted; chances.step()) if (job.shouldYield) await job.yield();
    return this.resultOf(chances);
  }

  async *table(options: OtherRange): AsyncGenerator<WinningChance & { readonly heap: number }> {
    const [from, to] = this.read.range(options);
    const job = this.read.startJob(options);
    for (const chances = this.start(BigInt(to)); chances.heap <= to; chances.step()) {
      if (job.shouldYield) await job.yield();
      if (chances.heap >= from) yield { heap: chances.heap, ...this.resultOf(chances) };
    }
  }

  private start(lastHeap: bigint): Chances {
    const chances = new Chances(this.lotteries);
    if (lastHeap <= chances.largestHeap) return chances;
    const why = `its chances are exact, and are kept to ${MAX_DIGITS} digits and a million steps`;
    throw new NimberError("LIMIT", `this ${this.family} is solved up to heap ${chances.largestHeap}: ${why}`);
  }

  private resultOf({ chance, best }: Chances): WinningChance {
    const { numerator, denominator } = chance;
    const shift = 64 + bitLength(denominator) - bitLength(numerator);
    return {
      value: spell(chance),
      decimal: Number((numerator << BigInt(shift)) / denominator) / 2 ** shift,
      lotteries: best.map((index) => spellLottery(this.lotteries[index])),
    };
  }
}
