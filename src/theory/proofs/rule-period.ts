// Proves the periods of some rows of a rule's table together. In a row, one heap varies and the others are fixed. A game on
// one heap has one row.
import type { BigPosition, Option, Position } from "../../games/game.js";
import { gcd } from "../../numbers/integers.js";
import type { Reader } from "../automata/atoms.js";
import type { Variable } from "../automata/automaton.js";
import { exists } from "../automata/exists.js";
import type { Prover } from "../automata/prover.js";
import {
  and,
  apply,
  atMost,
  constant,
  define,
  equal,
  FALSE,
  less,
  newVariables,
  not,
  or,
  plus,
  type Relation,
  type Sentence,
  type Sum,
  scaled,
  TRUE,
  variable,
} from "../automata/sentence.js";
import { completions } from "../automata/words.js";
import type { PeriodicValues } from "../periodic-values.js";
import { always, type Case, split, when } from "./forms.js";
import { optionLeaving, type SequenceVerdict } from "./sequence.js";
import { holdsOf, inSomeCase, type Parts, type RuleSentences, XOR } from "./translate.js";

export interface Row {
  /** The position with the varying heap at 0. */
  readonly start: Position;
  readonly values: PeriodicValues;
}

const byReader = (name: string, arity: number, reader: Reader): Relation => ({
  name,
  parameters: newVariables(arity),
  reader: () => reader,
});

/** In base 2: the heaps before the preperiod, with their values. A state is the two numbers read so far. */
function headOf({ head, preperiod }: PeriodicValues): Relation {
  const starts = new Set(["0,0"]);
  for (let heap = 0; heap < preperiod; heap++) {
    for (let [n, value] = [heap, head[heap]]; n + value > 0; n >>= 1, value >>= 1) starts.add(`${n},${value}`);
  }
  return byReader("head", 2, {
    size: 2,
    step([n, value], letter, next) {
      next.set([2 * n + (letter & 1), 2 * value + (letter >> 1)]);
      return starts.has(`${next[0]},${next[1]}`);
    },
    accepts: ([n, value]) => n < preperiod && head[n] === value,
  });
}

const residuesIn = (period: number, residues: ReadonlySet<number>): Relation =>
  byReader("residues", 1, {
    size: 1,
    step([rest], digit, next) {
      next[0] = (2 * rest + digit) % period;
      return true;
    },
    accepts: ([rest]) => residues.has(rest),
  });

/** A heap and its value. From the preperiod on, period * value - saltus * heap depends only on the heap's residue. */
function graphOf(values: PeriodicValues): Relation {
  const { preperiod, period, saltus } = values;
  const shared = Number(gcd(BigInt(period), BigInt(saltus)));
  const residuesByGap = new Map<number, Set<number>>();
  for (let heap = preperiod; heap < preperiod + period; heap++) {
    const gap = (period * values.at(heap) - saltus * heap) / shared;
    residuesByGap.set(gap, (residuesByGap.get(gap) ?? new Set<number>()).add(heap % period));
  }
  return define("row", 2, ([heap, value]) => {
    const gapOf = plus(scaled(variable(value), period / shared), variable(heap), -saltus / shared);
    const cycle = [...residuesByGap].map(([gap, residues]) =>
      and(equal(gapOf, constant(gap)), apply(residuesIn(period, residues), [heap])),
    );
    return or(apply(headOf(values), [heap, value]), and(or(...cycle), atMost(constant(preperiod), variable(heap))));
  });
}

/** The value of a sum, where `table` gives those of its parts. */
function valueOfParts(table: Relation, parts: Parts): Case<Sum>[] {
  function solving(relation: Relation, given: readonly Sum[]): Case<Sum>[] {
    const [last] = newVariables(1);
    return split(when(TRUE, null, [last]), () =>
      split(holdsOf(relation, [...given, variable(last)]), () => always(variable(last))),
    );
  }
  const [first = always(constant(0)), ...others] = parts.map((part) => solving(table, part));
  return others.reduce((sofar, next) => split(sofar, (a) => split(next, (b) => solving(XOR, [a, b]))), first);
}

/** Some move from the position meets the condition, and leaves the value. */
const reaches = (
  sentences: RuleSentences,
  table: Relation,
  names: readonly Variable[],
  condition: (parts: Parts) => Sentence = () => TRUE,
): Sentence =>
  inSomeCase(
    split(sentences.moves(names.slice(0, -1).map(variable)), (parts) =>
      split(when(condition(parts), null), () => valueOfParts(table, parts)),
    ),
    (value) => equal(value, variable(names[names.length - 1])),
  );

/** The rows are all those of a box. The prover's base is 2, every position is valid, and play is known to end. */
export async function proveRows(
  prover: Prover,
  sentences: RuleSentences,
  axis: number,
  rows: readonly Row[],
): Promise<SequenceVerdict> {
  const { heaps, moves } = sentences.rule;
  const fixed = [...rows[0].start.keys()].filter((heap) => heap !== axis);
  const isInBox = (position: readonly Sum[]): Sentence =>
    and(...fixed.map((heap) => atMost(position[heap], constant(Math.max(...rows.map(({ start }) => start[heap]))))));
  const table = define("table", heaps + 1, (names) =>
    or(
      ...rows.map(({ start, values }) =>
        and(
          ...fixed.map((heap) => equal(variable(names[heap]), constant(start[heap]))),
          apply(graphOf(values), [names[axis], names[heaps]]),
        ),
      ),
    ),
  );
  const option = define("option", heaps + 1, (names) =>
    and(isInBox(names.map(variable)), reaches(sentences, table, names)),
  );

  const [value, smaller, ...position] = newVariables(heaps + 2);
  const sums = position.map(variable);
  const hasValue = apply(table, [...position, value]);
  const faults = [
    and(
      isInBox(sums),
      inSomeCase(sentences.moves(sums), (parts) => not(and(...parts.map(isInBox)))),
    ),
    and(hasValue, apply(option, [...position, value])),
    and(
      exists([value], and(hasValue, less(variable(smaller), variable(value)))),
      not(apply(option, [...position, smaller])),
    ),
  ];
  for (const fault of faults) if (await prover.canHold(fault)) return { holds: false };

  let leaving: Relation[] | undefined;
  const leaves = (count: number): Relation =>
    define("leaves", 2 + count, ([heap, target, ...left]) =>
      reaches(sentences, table, [heap, target], (parts) =>
        parts.length === count ? and(...parts.map(([size], at) => equal(size, variable(left[at])))) : FALSE,
      ),
    );
  async function* movesTo(heap: bigint, target: bigint): AsyncGenerator<Option<BigPosition>> {
    leaving ??= [...new Set(moves.map(({ parts }) => parts.length))].sort().map(leaves);
    for (const relation of leaving) {
      const automaton = await prover.automatonOf(relation);
      for (const left of completions(prover.numeration, automaton, [heap, target])) yield optionLeaving(left);
    }
  }
  return { holds: true, movesTo };
}
