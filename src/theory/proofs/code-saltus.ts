// Proves a period with a saltus for a hexadecimal code.
//
// The values are cut into pieces: a single heap before the period, or the heaps h + k * period with the values
// g + k * saltus. The saltus is an odd step times 2^t, so a piece's low t bits never change, and its high part is
// high + k * step. Residues and low bits are then enumerated here, and the automata see only k and the high parts. They
// stay tiny, where those of the heaps themselves would have a state for each triple of residues.
import { NimberError } from "../../errors.js";
import type { BigPosition, Option } from "../../games/game.js";
import type { SplittingShape } from "../../games/shapes/splitting.js";
import { exists } from "../automata/exists.js";
import type { Prover } from "../automata/prover.js";
import {
  and,
  apply,
  atMost,
  constant,
  define,
  equal,
  newVariables,
  not,
  or,
  plus,
  type Relation,
  TRUE,
  total,
  variable,
} from "../automata/sentence.js";
import { completions } from "../automata/words.js";
import type { PeriodicValues } from "../periodic-values.js";
import { split, together, when } from "./forms.js";
import { optionLeaving, type SequenceVerdict } from "./sequence.js";
import { holdsOf, inSomeCase, XOR } from "./translate.js";

/** Every triple of pieces is listed. */
export const MOST_PIECES: number = 256;
/** The automata for three heaps have hundreds of states at step 3, and thousands, slow to build, at step 5. */
const MOST_STEP = 3;

interface Piece {
  readonly heap: number;
  readonly low: number;
  readonly high: number;
  readonly repeats: boolean;
}

/** The pieces that some moves leave, and what those add up to at k = 0. */
interface Sum {
  readonly pieces: readonly Piece[];
  /** With the tokens taken. */
  readonly heap: number;
  readonly low: number;
}

function* choicesOf(pieces: readonly Piece[], count: number, from: number = 0): Generator<Piece[]> {
  if (count === 0) yield [];
  for (let at = from; count > 0 && at < pieces.length; at++) {
    for (const rest of choicesOf(pieces, count - 1, at)) yield [pieces[at], ...rest];
  }
}

const repeating = (pieces: readonly Piece[]): Piece[] =>
  pieces.filter(({ repeats }) => repeats).sort((a, b) => a.high - b.high);

/** The XOR of those that never change, and those that do. */
const highPartsOf = (pieces: readonly Piece[]): [fixed: number, highs: number[]] => [
  pieces.reduce((bits, { high, repeats }) => (repeats ? bits : bits ^ high), 0),
  repeating(pieces).map(({ high }) => high),
];

class CodeProof {
  private readonly lows: number;
  private readonly step: number;
  private readonly pieces: Piece[];
  private readonly relations = new Map<string, Relation>();

  constructor(
    private readonly prover: Prover,
    private readonly digits: readonly number[],
    private readonly values: PeriodicValues,
  ) {
    const { preperiod, period, saltus } = values;
    this.lows = saltus & -saltus;
    this.step = saltus / this.lows;
    // A move leaves no empty heap, so heap 0 is in no piece.
    const start = Math.max(1, preperiod);
    if (start + period - 1 > MOST_PIECES)
      throw new NimberError("LIMIT", `a saltus of a code is proved only where preperiod + period <= ${MOST_PIECES}`);
    if (this.step > MOST_STEP)
      throw new NimberError("LIMIT", "a saltus of a code is proved only where it is a power of 2, or 3 times one");
    this.pieces = Array.from({ length: start + period - 1 }, (_, at) => {
      const value = values.at(at + 1);
      return { heap: at + 1, low: value % this.lows, high: Math.floor(value / this.lows), repeats: at + 1 >= start };
    });
  }

  /** Whether every heap from the preperiod on obeys the mex rule. */
  async holds(): Promise<boolean> {
    const { prover, lows, step } = this;
    const { period } = this.values;
    const heads = repeating(this.pieces);
    // For each residue of a heap and each low part: the relations between its k and the high parts of its options.
    const options = Array.from({ length: period * lows }, () => new Set<Relation>());
    const headOf = new Map(heads.map((head) => [head.heap % period, head]));
    for (const { pieces, heap, low } of this.sums()) {
      const shift = (heap - (headOf.get(heap % period) as Piece).heap) / period;
      options[(heap % period) * lows + low].add(this.highsOf(pieces, shift));
      if (prover.job.shouldYield) await prover.job.yield();
    }
    const [k, high] = newVariables(2);
    for (const head of heads) {
      const own = plus(constant(head.high), variable(k), step);
      for (let low = 0; low < lows; low++) {
        const isOption = [...options[(head.heap % period) * lows + low]].map((relation) => apply(relation, [k, high]));
        const isLess = atMost(plus(variable(high), constant(Number(low >= head.low))), own);
        if (await prover.canHold(and(isLess, ...isOption.map(not)))) return false;
        if (low === head.low && (await prover.canHold(and(equal(variable(high), own), or(...isOption))))) return false;
      }
    }
    return true;
  }

  async *movesTo(from: bigint, target: bigint): AsyncGenerator<Option<BigPosition>> {
    const { prover } = this;
    const [period, lows] = [this.values.period, this.lows].map(BigInt);
    for (const { pieces, heap, low } of this.sums()) {
      const spare = from - BigInt(heap);
      if (prover.job.shouldYield) await prover.job.yield();
      if (spare < 0n || spare % period !== 0n || target % lows !== BigInt(low)) continue;
      const automaton = await prover.automatonOf(this.sharesOf(pieces));
      const movable = repeating(pieces);
      for (const shares of completions(prover.numeration, automaton, [spare / period, target / lows])) {
        const fixed = pieces.filter(({ repeats }) => !repeats).map((piece) => BigInt(piece.heap));
        const heaps = [...fixed, ...movable.map((piece, at) => BigInt(piece.heap) + period * shares[at])];
        yield optionLeaving(heaps.length > 0 ? heaps : [0n]);
      }
    }
  }

  /** Bit j of a digit allows a move that leaves j heaps. */
  private *sums(): Generator<Sum> {
    for (const count of [0, 1, 2, 3]) {
      const takes = [...this.digits.keys()].filter((take) => this.digits[take] & (1 << count));
      for (const pieces of takes.length > 0 ? choicesOf(this.pieces, count) : []) {
        const low = pieces.reduce((bits, piece) => bits ^ piece.low, 0);
        for (const take of takes) yield { pieces, low, heap: pieces.reduce((sum, piece) => sum + piece.heap, take) };
      }
    }
  }

  private once(name: string, arity: number, body: Parameters<typeof define>[2]): Relation {
    if (!this.relations.has(name)) this.relations.set(name, define(name, arity, body));
    return this.relations.get(name) as Relation;
  }

  /** The total of the repeating pieces' k, the XOR of all high parts, and then each k. */
  private sharesOf(pieces: readonly Piece[]): Relation {
    const [fixed, highs] = highPartsOf(pieces);
    return this.once(`${fixed}:${highs}`, 2 + highs.length, ([all, bits, ...shares]) => {
      const sofar = [constant(fixed), ...newVariables(highs.length).map(variable)];
      const steps = highs.map((high, at) => {
        const own = plus(constant(high), variable(shares[at]), this.step);
        return inSomeCase(holdsOf(XOR, [sofar[at], own, sofar[at + 1]]), () => TRUE);
      });
      const ends = [equal(variable(bits), sofar[highs.length]), equal(variable(all), total(shares.map(variable)))];
      return exists(
        sofar.flatMap(({ factors }) => [...factors.keys()]),
        and(...steps, ...ends),
      );
    });
  }

  /** `sharesOf` for some shares. It adds one piece at a time, so that each step has few tracks. */
  private anyShares(fixed: number, highs: readonly number[]): Relation {
    return this.once(`any ${fixed}:${highs}`, 2, (both) => {
      const [all, bits] = both.map(variable);
      if (highs.length === 0) return and(equal(all, constant(0)), equal(bits, constant(fixed)));
      const names = newVariables(2);
      const [share, before] = names.map(variable);
      const earlier = holdsOf(this.anyShares(fixed, highs.slice(1)), [plus(all, share, -1), before]);
      const step = holdsOf(XOR, [before, plus(constant(highs[0]), share, this.step), bits]);
      return inSomeCase(
        split(when(TRUE, null, names), () => together([earlier, step])),
        () => TRUE,
      );
    });
  }

  /** k, and a high part that the pieces can have if their own k total k - shift. */
  private highsOf(pieces: readonly Piece[], shift: number): Relation {
    const any = this.anyShares(...highPartsOf(pieces));
    return this.once(`${any.name}/${shift}`, 2, ([k, high]) =>
      inSomeCase(holdsOf(any, [plus(variable(k), constant(-shift)), variable(high)]), () => TRUE),
    );
  }
}

/** The saltus is positive, the prover's base is 2, and the values before the preperiod are taken as given. */
export async function proveCodeSaltus(
  prover: Prover,
  code: SplittingShape,
  values: PeriodicValues,
): Promise<SequenceVerdict> {
  const proof = new CodeProof(prover, code.digits, values);
  return (await proof.holds())
    ? { holds: true, movesTo: (heap, target) => proof.movesTo(heap, target) }
    : { holds: false };
}
