// Writes the loop for one small set: 16 heaps a step, a heap to a byte lane. It is written for the set because only a
// constant shuffle is a single instruction.
//
// A move of REGISTER_HEAPS or more is one load. A shorter one would load across stores still in flight, and stall; so
// the last few steps stay in registers, and the move is a shuffle of two. A move under 16 lands in the step itself,
// which is then worked out in rounds: each settles as many more lanes as the shortest move is long.
import { type Code, i8x16, i32, v128 } from "../../runtime/codegen/instructions.js";
import { FunctionWriter, type Local } from "../../runtime/codegen/module-writer.js";
import type { SimdMethod } from "./methods.js";
import { REGISTER_HEAPS, UNROLLED_MAX_MOVES } from "./tuning.js";

const LANES = 16;
export const FIVE_BITS_MAX_MOVES: number = 5;
/** A move takes up to six variables, and a WASM function may have 50,000. */
export const MAX_WRITABLE_MOVES: number = 4096;

export interface LoopExports {
  /**
   * Fills the table of bytes from the address `at` up to `end`, and up to 63 more. Every move must be legal at `at`. It
   * returns 1 if a value reached the ceiling; the values after that one are wrong.
   */
  run(at: number, end: number): number;
}

/** One step's heaps, or their options. A heap that needs more than 8 bits has a byte in each of several vectors. */
type Planes = readonly Code[];

interface Decision {
  readonly heaps: Planes;
  readonly values: Code;
}

/** How heaps are held in registers. Each function may emit code. */
interface Coding {
  encode(values: Code): Planes;
  join(a: Code, b: Code): Code;
  /** The heaps that have these joined options, and their values. */
  decide(options: Planes): Decision;
}

const constant = (writer: FunctionWriter, byte: (lane: number) => number): Local =>
  writer.local("v128", v128.const(byte));

/** Value v is bit v of the planes, lowest plane first. Adding 1 to the options carries into the first clear bit. */
function oneHot(writer: FunctionWriter, planeCount: number): Coding {
  const inLocal = (vector: Code): Code => writer.local("v128", vector);
  const allOnes = constant(writer, () => 0xff);
  const sixteen = constant(writer, () => 16);
  const bitOf = [0, 1].map((half) => constant(writer, (value) => (value >> 3 === half ? 1 << (value & 7) : 0)));
  return {
    encode(values) {
      const index = [inLocal(values), planeCount > 2 ? inLocal(i8x16.sub(values, sixteen)) : []];
      return Array.from({ length: planeCount }, (_, plane) => i8x16.swizzle(bitOf[plane & 1], index[plane >> 1]));
    },
    join: v128.or,
    decide(options) {
      let carry: Code = allOnes;
      const sums = options.map((plane) => {
        const sum = inLocal(i8x16.sub(plane, carry));
        carry = carry === allOnes ? i8x16.eq(plane, allOnes) : v128.and(carry, i8x16.eq(plane, allOnes));
        return sum;
      });
      return {
        // Not `andNot`: V8 gives it to the floating-point unit, which would delay every later heap by two cycles.
        heaps: options.map((plane, at) => inLocal(v128.and(sums[at], v128.xor(plane, allOnes)))),
        values: options.map((plane, at) => i8x16.popcnt(v128.andNot(plane, sums[at]))).reduce(i8x16.add),
      };
    },
  };
}

/**
 * One-hot in five bits, for at most five moves. The value 5 needs no bit, since no mex of five options depends on it;
 * so one lookup gives the values, where a popcount takes two. In five bits, subtracting 31 adds 1.
 */
function fiveBits(writer: FunctionWriter): Coding {
  const allBits = constant(writer, () => 31);
  const fifteen = constant(writer, () => 15);
  const bitOf = constant(writer, (value) => (1 << value) & 31);
  const valueOfBit = constant(writer, (bit) => (bit === 0 ? 5 : bit === 15 ? 4 : 31 - Math.clz32(bit)));
  return {
    encode: (values) => [i8x16.swizzle(bitOf, values)],
    join: v128.or,
    decide([options]) {
      const heaps = writer.local("v128", v128.and(i8x16.sub(options, allBits), v128.xor(options, allBits)));
      return { heaps: [heaps], values: i8x16.swizzle(valueOfBit, i8x16.minU(heaps, fifteen)) };
    },
  };
}

/** A heap is hot, 1, unless all its options are. */
function hotFlags(writer: FunctionWriter): Coding {
  const one = constant(writer, () => 1);
  return {
    encode: (values) => [values],
    join: v128.and,
    decide([options]) {
      const hot = writer.local("v128", v128.xor(one, options));
      return { heaps: [hot], values: hot };
    },
  };
}

/** Emits one step. `earlier` has the steps before it, latest first; `loadAt` reads the options by one long move. */
function writeStep(
  writer: FunctionWriter,
  coding: Coding,
  moves: readonly number[],
  earlier: readonly Planes[],
  loadAt: (move: number) => Planes,
): Decision {
  const optionsBy = (move: number, heaps: Planes): Planes => {
    if (move >= REGISTER_HEAPS) return loadAt(move);
    const steps = [heaps, ...earlier];
    const [age, rest] = [Math.floor(move / LANES), move % LANES];
    if (rest === 0) return steps[age];
    return steps[age].map((plane, at) => i8x16.shuffle(steps[age + 1][at], plane, (lane) => LANES - rest + lane));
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
        writer.local("v128", longer ? coding.join(longer[k], plane) : plane),
      );
      rightLanes[at] = settled + moves[at];
    }
    decision = coding.decide(joined[0]);
  }
  return decision;
}

function codingFor(method: SimdMethod, writer: FunctionWriter, ceiling: number): Coding {
  if (method === "simd-outcomes") return hotFlags(writer);
  return method === "simd-five-bits" ? fiveBits(writer) : oneHot(writer, ceiling / 8);
}

/** Writes `LoopExports.run`. `ceiling` is a multiple of 8, up to 32. */
export function writeSimdLoop(method: SimdMethod, moves: readonly number[], ceiling: number): FunctionWriter {
  const writer = new FunctionWriter(["i32", "i32"], ["i32"]);
  const [at, end] = writer.parameters;
  const coding = codingFor(method, writer, ceiling);
  const stepsInRegisters = Math.ceil(Math.max(0, ...moves.filter((move) => move < REGISTER_HEAPS)) / LANES);

  // Offsets cannot be negative, so both addresses run `back` bytes behind.
  const back = Math.max(REGISTER_HEAPS, ...moves);
  for (const address of [at, end]) writer.assign(address, i32.add(address, i32.const(-back)));
  const loadAt = (move: number): Planes => coding.encode(v128.load(at, back - move));
  const history = Array.from({ length: stepsInRegisters }, (_, age) =>
    loadAt(LANES * (age + 1)).map((plane) => writer.local("v128", plane)),
  );
  const ceilings = constant(writer, () => ceiling);
  const overflow = constant(writer, () => 0);
  // No value exceeds the number of moves.
  const canOverflow = method !== "simd-outcomes" && moves.length >= ceiling;
  const stepCount = moves.length <= UNROLLED_MAX_MOVES ? 4 : 1;

  writer.loop((start) => {
    const earlier: Planes[] = [...history];
    for (let offset = 0; offset < stepCount * LANES; offset += LANES) {
      const decision = writeStep(writer, coding, moves, earlier, (move) => loadAt(move - offset));
      const values = writer.local("v128", decision.values);
      writer.emit(v128.store(at, back + offset, values));
      if (canOverflow) writer.assign(overflow, v128.or(overflow, i8x16.eq(values, ceilings)));
      earlier.unshift(decision.heaps);
    }
    for (let age = stepsInRegisters - 1; age >= 0; age--) {
      for (const [k, local] of history[age].entries()) writer.assign(local, earlier[age][k]);
    }
    writer.assign(at, i32.add(at, i32.const(stepCount * LANES)));
    writer.branchIf(start, i32.ltU(at, end));
  });
  writer.emit(v128.anyTrue(overflow));
  return writer;
}
