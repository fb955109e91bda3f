import { ascending, filterLazily } from "../../numbers/enumerate.js";
import { xorOf } from "../../numbers/integers.js";
import { readTableHeaps, ruleForTables } from "../declare.js";
import type { Family } from "../family.js";
import { type BigPosition, coldIf, type Formula, type Outcome } from "../game.js";
import { nimMoves, ruleOf } from "../rule-text.js";

function* movesTo(heaps: BigPosition, target: bigint): Generator<BigPosition> {
  const change = xorOf(heaps) ^ target;
  for (const [index, heap] of heaps.entries()) if ((heap ^ change) < heap) yield heaps.with(index, heap ^ change);
}

const misereOutcome = (heaps: BigPosition): Outcome =>
  coldIf(xorOf(heaps) === (heaps.every((heap) => heap <= 1n) ? 1n : 0n));

export const bouton: Formula = {
  status: "proved",
  value: xorOf,
  movesTo,
  misere: {
    outcome: misereOutcome,
    winningMoves: (heaps) =>
      filterLazily([...movesTo(heaps, 0n), ...movesTo(heaps, 1n)], (option) => misereOutcome(option) === "P"),
  },
};

export const nim: Family = {
  name: "nim",
  usage: "heaps=H",
  rules: "Take any positive amount from one heap.",
  theorem:
    "G is the XOR of the heaps. In misere play a position is cold when that XOR is 0, " +
    "unless no heap exceeds 1: then it is cold when the XOR is 1.",
  citation: "Bouton, Nim, a game with a complete mathematical theory, Annals of Mathematics 3 (1901)",
  examples: ["nim", "nim:heaps=3"],
  build: (args) => ({
    name: "nim",
    heaps: "any",
    tableHeaps: 1,
    rule: ruleForTables(readTableHeaps(args, 1), (heaps) => ruleOf(heaps, nimMoves(heaps))),
    *moves(heaps) {
      for (const [index, heap] of heaps.entries())
        for (let left = 0; left < heap; left++) yield heaps.with(index, left);
    },
    canonical: ascending,
    sumsJoin: true,
    formula: bouton,
  }),
};
