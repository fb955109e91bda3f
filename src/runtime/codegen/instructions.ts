// WASM instructions, under the names that the specification gives them. Code is nested lists of bytes, so that an
// expression reads as a call of its operator. Only the instructions that some generator uses are here.

export type Code = number | readonly Code[];

/** LEB128, for integers of up to 32 bits. */
export function unsigned(value: number): Code {
  return value < 128 ? value : [128 | (value & 127), unsigned(value >>> 7)];
}

function signed(value: number): Code {
  return value >= -64 && value < 64 ? value & 127 : [128 | (value & 127), signed(value >> 7)];
}

const simd = (opcode: number, ...operands: Code[]): Code => [operands, 0xfd, unsigned(opcode)];
const forEachLane = (byte: (lane: number) => number): Code => Array.from({ length: 16 }, (_, lane) => byte(lane));
/** Promises no alignment. The offset cannot be negative. */
const memoryOperand = (offset: number): Code => [0, unsigned(offset)];

export const i32 = {
  const: (value: number): Code => [0x41, signed(value)],
  ltU: (a: Code, b: Code): Code => [a, b, 0x49],
  add: (a: Code, b: Code): Code => [a, b, 0x6a],
};

export const v128 = {
  load: (address: Code, offset: number): Code => [simd(0x00, address), memoryOperand(offset)],
  store: (address: Code, offset: number, value: Code): Code => [simd(0x0b, address, value), memoryOperand(offset)],
  const: (byte: (lane: number) => number): Code => [simd(0x0c), forEachLane(byte)],
  and: (a: Code, b: Code): Code => simd(0x4e, a, b),
  andNot: (a: Code, b: Code): Code => simd(0x4f, a, b),
  or: (a: Code, b: Code): Code => simd(0x50, a, b),
  xor: (a: Code, b: Code): Code => simd(0x51, a, b),
  anyTrue: (a: Code): Code => simd(0x53, a),
};

export const i8x16 = {
  /** `source` picks each lane from the 32 that `a` and `b` make. */
  shuffle: (a: Code, b: Code, source: (lane: number) => number): Code => [simd(0x0d, a, b), forEachLane(source)],
  /** A table lookup in each lane, which gives 0 for an index past 15. */
  swizzle: (table: Code, index: Code): Code => simd(0x0e, table, index),
  eq: (a: Code, b: Code): Code => simd(0x23, a, b),
  popcnt: (a: Code): Code => simd(0x62, a),
  add: (a: Code, b: Code): Code => simd(0x6e, a, b),
  sub: (a: Code, b: Code): Code => simd(0x71, a, b),
  minU: (a: Code, b: Code): Code => simd(0x77, a, b),
};
