// The games with no Grundy value. Each has its own solver and its own kind of result, apart from the impartial core.
import { NimberError, quoted } from "../../errors.js";
import type { Arguments } from "../arguments.js";
import { BachetLottery } from "./bachet-lottery.js";
import { CumulativeSubtraction } from "./cumulative-subtraction.js";
import { MyopicCol } from "./myopic-col.js";
import type { OptionReader } from "./options.js";

export type OtherGame = CumulativeSubtraction | BachetLottery | MyopicCol;

const SOLVERS = new Map<string, new (args: Arguments, read: OptionReader) => OtherGame>([
  ["cumulative-subtraction", CumulativeSubtraction],
  ["bachet-lottery", BachetLottery],
  ["myopic-col", MyopicCol],
]);

export function buildSolver(args: Arguments, read: OptionReader): OtherGame {
  const Solver = SOLVERS.get(args.family);
  if (!Solver) {
    const known = [...SOLVERS.keys()].join(", ");
    throw new NimberError(
      "BAD_GAME",
      `${quoted(args.family)} is not a game without a Grundy value; those are ${known}`,
    );
  }
  const game = new Solver(args, read);
  args.refuseLeftovers();
  return game;
}
