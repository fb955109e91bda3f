import { badOption, NimberError, quoted } from "../errors.js";
import { Arguments } from "../games/arguments.js";
import type { BachetLottery } from "../games/no-grundy-value/bachet-lottery.js";
import type { CumulativeSubtraction } from "../games/no-grundy-value/cumulative-subtraction.js";
import type { MyopicCol } from "../games/no-grundy-value/myopic-col.js";
import type { OptionReader } from "../games/no-grundy-value/options.js";
import { buildSolver, type OtherGame } from "../games/no-grundy-value/solvers.js";
import { splitSpec } from "../games/spec.js";
import { MAX_HEAP } from "../solve/run.js";
import { ENGINES, readBigCount, readChoice, readCount, startJob } from "./options.js";

export type { OtherGame };

const optionReader: OptionReader = {
  heap: (given) => readBigCount(given, "the heap", "BAD_POSITION"),
  lastHeap: (to) => readCount(to ?? MAX_HEAP, "--to"),
  range(options) {
    const [to, from] = [readCount(options?.to, "--to"), readCount(options.from ?? 0, "--from")];
    if (from > to) throw badOption(`--from ${from} is above --to ${to}`);
    return [from, to];
  },
  allowsShortcuts: ({ engine = "auto" }) => readChoice(engine, "--engine", ENGINES) === "auto",
  startJob,
};

/** The solver of a game that has no Grundy value. */
export function otherGame(name: `cumulative-subtraction${string}`): CumulativeSubtraction;
export function otherGame(name: `bachet-lottery${string}`): BachetLottery;
export function otherGame(name: `myopic-col${string}`): MyopicCol;
export function otherGame(name: string): OtherGame;
export function otherGame(name: string): OtherGame {
  if (/:\s*@/.test(name))
    throw new NimberError("BAD_GAME", `${quoted(name)} names a file, which only the command opens`);
  const spec = splitSpec(name);
  return buildSolver(new Arguments(spec.name, spec.argumentText), optionReader);
}
