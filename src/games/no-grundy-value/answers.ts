// The three games behind one interface: what each answers to `value`, `move`, `table` and `period`, and in which words.
// It stands apart from the solvers because only the command loads it.
import { parseCount } from "../../numbers/evaluate.js";
import type { BachetLottery, WinningChance } from "./bachet-lottery.js";
import type { CumulativeSubtraction, Score, ScorePeriod } from "./cumulative-subtraction.js";
import type { ColMove, ColValue, MyopicCol } from "./myopic-col.js";
import type { OtherRange } from "./options.js";
import type { OtherGame } from "./solvers.js";

/** A game has `table` and `period` just where its page lists those commands. */
export interface Answers<Value = object, Move = object, Row = object> {
  /** Whether a position is one heap, which must then be given. */
  readonly needsHeap: boolean;
  readonly value: {
    find(position: string, options: OtherRange): Promise<Value>;
    describe(value: Value): string;
  };
  readonly move: {
    find(position: string, options: OtherRange): Promise<Move[]>;
    describe(move: Move): string;
    /** What to say when there is no such move. */
    readonly none: string;
  };
  readonly table?: {
    rows(options: OtherRange): AsyncIterable<Row>;
    /** The heap and its value come first. */
    readonly columns: readonly string[];
    cells(row: Row): (string | number)[];
    readonly hasWholeValues: boolean;
  };
  readonly period?: {
    find(options: OtherRange): Promise<ScorePeriod>;
    describe(result: ScorePeriod): string;
  };
}

type AtHeap<Value> = Value & { readonly heap: number };
type Take = { from: bigint[]; to: bigint[][]; take: number; value: number };

const cumulativeSubtraction = (
  game: CumulativeSubtraction,
): Answers<Score & { method: string }, Take, AtHeap<Score>> => ({
  needsHeap: true,
  value: {
    find: (heap, options) => game.value(heap, options),
    describe: ({ value, takes, method }) =>
      `${value} (the mover's lead; ${takes.length > 0 ? `take ${takes.at(-1)}` : "no move"}; by ${method})`,
  },
  move: {
    async find(position, options) {
      const heap = parseCount(position, "the heap", "BAD_POSITION");
      const { value, takes } = await game.value(heap, options);
      return takes.reverse().map((take) => ({ component: 0, from: [heap], to: [[heap - BigInt(take)]], take, value }));
    },
    describe: ({ from, to, take, value }) => `${from} -> ${to} (take ${take}, for a lead of ${value})`,
    none: "no move: the heap is below every amount",
  },
  table: {
    rows: (options) => game.table(options),
    columns: ["n", "value", "take"],
    cells: ({ heap, value, takes }) => [heap, value, takes.at(-1) ?? 0],
    hasWholeValues: true,
  },
  period: {
    find: (options) => game.period(options),
    describe(result) {
      if (!result.proved) return `none proved up to ${result.checkedTo}`;
      const { period, preperiod, convergence } = result;
      return `the score has period ${period} from heap ${preperiod}; the largest move is best from heap ${convergence}`;
    },
  },
});

type LotteryMove = { lottery: string; value: string };

const bachetLottery = (game: BachetLottery): Answers<WinningChance, LotteryMove, AtHeap<WinningChance>> => ({
  needsHeap: true,
  value: {
    find: (heap, options) => game.value(heap, options),
    describe: ({ value, decimal }) => `${value} (the mover's chance of winning, about ${decimal.toFixed(6)})`,
  },
  move: {
    async find(heap, options) {
      const { lotteries, value } = await game.value(heap, options);
      return lotteries.map((lottery) => ({ lottery, value }));
    },
    describe: ({ lottery, value }) => `pick ${lottery}, which wins with chance ${value}`,
    none: "no move: the heap is empty",
  },
  table: {
    rows: (options) => game.table(options),
    columns: ["n", "value", "decimal", "lottery"],
    cells: ({ heap, value, decimal, lotteries }) => [heap, value, decimal.toFixed(6), lotteries[0] ?? ""],
    hasWholeValues: false,
  },
});

const WINNERS = {
  L: "Left wins, whoever starts",
  R: "Right wins, whoever starts",
  N: "the player to move wins",
  P: "the player to move loses",
};

const myopicCol = (game: MyopicCol): Answers<ColValue, ColMove> => ({
  needsHeap: false,
  value: {
    find: (colours, options) => game.value(colours, options),
    describe: ({ value, outcome, method }) =>
      `${outcome}: ${WINNERS[outcome]} (${value === null ? "" : `value ${value}; `}by ${method})`,
  },
  move: {
    find: (colours, options) => game.winningMoves(colours, options),
    describe: ({ player, vertex, to }) => `${player} paints ${vertex}: ${to}`,
    none: "no winning move: whoever starts loses",
  },
});

export function answersOf(game: OtherGame): Answers {
  switch (game.family) {
    case "cumulative-subtraction":
      return cumulativeSubtraction(game);
    case "bachet-lottery":
      return bachetLottery(game);
    case "myopic-col":
      return myopicCol(game);
  }
}
