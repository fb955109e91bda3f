// Writes the loop for one small set: 16 heaps a step, a heap to a byte lane. It is written for the set because only a
// constant shuffle is a single instruction.
//
// A move of REGISTER_REACH or more is one load. A shorter one would load across stores still in flight, and stall; so
// the last few steps stay in registers, and the move is a shuffle of two. A move under 16 lands in the step itself,
// which is then worked out in rounds: each settles as many more lanes as the shortest move is long.
import * as op from "./wasm-writer.js";

const LANES = 16;
const REGISTER_REACH = 160;
/** Up to this many moves a step is so short that the loop holds four. */
const FEW_MOVES = 16;
const [AT, END] = op.PARAMETERS;

/** One step's heaps, or their options: a vector for each plane. */
type Planes = readonly op.Code[];

interface Decision {
  readonly heaps: Planes;
  readonly values: op.Code;
}

/** How heaps are held in registers. Each function may emit code. */
interface Coding {
  encode(values: op.Code): Planes;
  join(a: op.Code, b: op.Code): op.Code;
  /** The heaps that have these joined options, and their values. */
  decide(options: Planes): Decision;
}

const constant = (writer: op.FunctionWriter, byte: (lane: number) => number): op.Local => writer.keep(op.lanes(byte));

/** Value v is bit v of the planes, lowest plane first. Adding 1 to the options carries into the first clear bit. */
function oneHot(writer: op.FunctionWriter, planeCount: number): Coding {
  const keep = (vector: op.Code): op.Code => writer.keep(vector);
  const allOnes = constant(writer, () => 0xff);
  const sixteen = constant(writer, () => 16);
  const bitOf = [0, 1].map((half) => constant(writer, (value) => (value >> 3 === half ? 1 << (value & 7) : 0)));
  return {
    encode(values) {
      const index = [keep(values), planeCount > 2 ? keep(op.subtract(values, sixteen)) : []];
      return Array.from({ length: planeCount }, (_, plane) => op.lookUp(bitOf[plane & 1], index[plane >> 1]));
    },
    join: op.or,
    decide(options) {
      let carry: op.Code = allOnes;
      const sums = options.map((plane) => {
        const sum = keep(op.subtract(plane, carry));
        carry = carry === allOnes ? op.equal(plane, allOnes) : op.and(carry, op.equal(plane, allOnes));
        return sum;
      });
      return {
        // Not `andNot`: V8 gives it to the floating-point unit, which would delay every later heap by two cycles.
        heaps: options.map((plane, at) => keep(op.and(sums[at], op.xor(plane, allOnes)))),
        values: options.map((plane, at) => op.popcount(op.andNot(plane, sums[at]))).reduce(op.add),
      };
    },
  };
}

/**
 * One-hot in five bits, for at most five moves. The value 5 needs no bit, since no mex of five options depends on it;
 * so one lookup gives the values, where a popcount takes two. In five bits, taking 31 adds 1.
 */
function fiveBits(writer: op.FunctionWriter): Coding {
  const allBits = constant(writer, () => 31);
  const fifteen = constant(writer, () => 15);
  const bitOf = constant(writer, (value) => (1 << value) & 31);
  const valueOfBit = constant(writer, (bit) => (bit === 0 ? 5 : bit === 15 ? 4 : 31 - Math.clz32(bit)));
  return {
    encode: (values) => [op.lookUp(bitOf, values)],
    join: op.or,
    decide([options]) {
      const heaps = writer.keep(op.and(op.subtract(options, allBits), op.xor(options, allBits)));
      return { heaps: [heaps], values: op.lookUp(valueOfBit, op.least(heaps, fifteen)) };
    },
  };
}

/** A heap is hot, 1, unless all its options are. */
function hotFlags(writer: op.FunctionWriter): Coding {
  const one = constant(writer, () => 1);
  return {
    encode: (values) => [values],
    join: op.and,
    decide([options]) {
      const hot = writer.keep(op.xor(one, options));
      return { heaps: [hot], values: hot };
    },
  };
}

/** Emits one step. `earlier` has the steps before it, latest first; `loadAt` reads the options by one long move. */
function writeStep(
  writer: op.FunctionWriter,
  coding: Coding,
  moves: readonly number[],
  earlier: readonly Planes[],
  loadAt: (move: number) => Planes,
): Decision {
  const optionsBy = (move: number, heaps: Planes): Planes => {
    if (move >= REGISTER_REACH) return loadAt(move);
    const steps = [heaps, ...earlier];
    const [age, rest] = [Math.floor(move / LANES), move % LANES];
    return rest === 0 ? steps[age] : steps[age].map((plane, at) => op.slice(steps[age + 1][at], plane, LANES - rest));
  };
  // joined[k] has the options by moves[k] and all longer ones, and is right in its first `rightLanes[k]` lanes.
  const joined: Planes[] = [];
  const rightLanes = moves.map(() => 0);
  let decision: Decision = { heaps: earlier[0], values: [] };
  for (let settled = 0; settled < LANES; settled += moves[0]) {
    const wanted = Math.min(LANES, settled + moves[0]);
    for (let at = rightLanes.findLastIndex((count) => count < wanted); at >= 0; at--) {
      const longer = joined[at + 1];
      joined[at] = optionsBy(moves[at], decision.heaps).map((plane, k) =>
        writer.keep(longer ? coding.join(longer[k], plane) : plane),
      );
      rightLanes[at] = settled + moves[at];
    }
    decision = coding.decide(joined[0]);
  }
  return decision;
}

/**
 * The function run(at, end) fills the bytes from address `at` up to `end`, and up to 63 more. Every move must be
 * legal at `at`. It returns 1 if a value reached `ceiling`, a multiple of 8 up to 32; the values after it are wrong.
 */
export function writeLanesProgram(moves: readonly number[], ceiling: number, isOutcome: boolean): op.FunctionWriter {
  const writer = new op.FunctionWriter();
  const coding = isOutcome ? hotFlags(writer) : moves.length <= 5 ? fiveBits(writer) : oneHot(writer, ceiling / 8);
  const depth = Math.ceil(Math.max(0, ...moves.filter((move) => move < REGISTER_REACH)) / LANES);

  // Offsets cannot be negative, so both addresses run `back` bytes behind.
  const back = Math.max(REGISTER_REACH, ...moves);
  for (const address of [AT, END]) writer.assign(address, op.plus(address, -back));
  const loadAt = (move: number): Planes => coding.encode(op.load(AT, back - move));
  const history = Array.from({ length: depth }, (_, age) =>
    loadAt(LANES * (age + 1)).map((plane) => writer.keep(plane)),
  );
  const ceilings = constant(writer, () => ceiling);
  const overflow = constant(writer, () => 0);
  const stepCount = moves.length <= FEW_MOVES ? 4 : 1;

  writer.repeatWhileBelow(AT, END, () => {
    const earlier: Planes[] = [...history];
    for (let offset = 0; offset < stepCount * LANES; offset += LANES) {
      const decision = writeStep(writer, coding, moves, earlier, (move) => loadAt(move - offset));
      const values = writer.keep(decision.values);
      writer.emit(op.store(AT, back + offset, values));
      if (!isOutcome && moves.length >= ceiling) writer.assign(overflow, op.or(overflow, op.equal(values, ceilings)));
      earlier.unshift(decision.heaps);
    }
    for (let age = depth - 1; age >= 0; age--) {
      for (const [k, local] of history[age].entries()) writer.assign(local, earlier[age][k]);
    }
    writer.assign(AT, op.plus(AT, stepCount * LANES));
  });
  writer.emit(op.anyTrue(overflow));
  return writer;
}
