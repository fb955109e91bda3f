// WASM instructions, under the names that the specification gives them. Code is nested lists of bytes, so that an
// expression reads as a call of its operator. Only the instructions that some generator uses are here.

export type Code = number | readonly Code[];

/** LEB128, for integers of up to 32 bits. */
export function unsigned(value: number): Code {
  return value < 128 ? value : [128 | (value & 127), unsigned(value >>> 7)];
}

/** For any safe integer. */
function signed(value: number): Code {
  return value >= -64 && value < 64 ? value & 127 : [128 | (value & 127), signed(Math.floor(value / 128))];
}

const simd = (opcode: number, ...operands: Code[]): Code => [operands, 0xfd, unsigned(opcode)];
const forEachLane = (byte: (lane: number) => number): Code => Array.from({ length: 16 }, (_, lane) => byte(lane));
/** Promises no alignment. The offset cannot be negative. */
const memoryOperand = (offset: number): Code => [0, unsigned(offset)];

type Unary = (a: Code) => Code;
type Binary = (a: Code, b: Code) => Code;
type Load = (address: Code, offset?: number) => Code;
type Store = (address: Code, offset: number, value: Code) => Code;

const unary =
  (opcode: Code): Unary =>
  (a) => [a, opcode];
const binary =
  (opcode: Code): Binary =>
  (a, b) => [a, b, opcode];
const load =
  (opcode: Code): Load =>
  (address, offset = 0) => [address, opcode, memoryOperand(offset)];
const store =
  (opcode: Code): Store =>
  (address, offset, value) => [address, value, opcode, memoryOperand(offset)];

/** What i32 and i64 have in common. Each has its comparisons, and its arithmetic, in this order from some opcode on. */
function integerInstructions(eqz: number, clz: number) {
  return {
    eqz: unary(eqz),
    eq: binary(eqz + 1),
    ne: binary(eqz + 2),
    ltS: binary(eqz + 3),
    ltU: binary(eqz + 4),
    gtS: binary(eqz + 5),
    gtU: binary(eqz + 6),
    leS: binary(eqz + 7),
    leU: binary(eqz + 8),
    geS: binary(eqz + 9),
    geU: binary(eqz + 10),
    clz: unary(clz),
    ctz: unary(clz + 1),
    popcnt: unary(clz + 2),
    add: binary(clz + 3),
    sub: binary(clz + 4),
    mul: binary(clz + 5),
    divS: binary(clz + 6),
    divU: binary(clz + 7),
    remS: binary(clz + 8),
    remU: binary(clz + 9),
    and: binary(clz + 10),
    or: binary(clz + 11),
    xor: binary(clz + 12),
    shl: binary(clz + 13),
    shrS: binary(clz + 14),
    shrU: binary(clz + 15),
  };
}

/** Both alternatives are computed. */
export const select = (ifTrue: Code, ifFalse: Code, condition: Code): Code => [ifTrue, ifFalse, condition, 0x1b];

export const i32 = {
  ...integerInstructions(0x45, 0x67),
  /** Taken modulo 2^32. */
  const: (value: number): Code => [0x41, signed(value | 0)],
  load: load(0x28),
  load8U: load(0x2d),
  load16U: load(0x2f),
  store: store(0x36),
  store8: store(0x3a),
  store16: store(0x3b),
  wrapI64: unary(0xa7),
  truncF64S: unary(0xaa),
};

export const i64 = {
  ...integerInstructions(0x50, 0x79),
  const: (value: number): Code => [0x42, signed(value)],
  load: load(0x29),
  load8U: load(0x31),
  load16U: load(0x33),
  load32U: load(0x35),
  store: store(0x37),
  store8: store(0x3c),
  store16: store(0x3d),
  store32: store(0x3e),
  extendI32S: unary(0xac),
  extendI32U: unary(0xad),
  truncF64S: unary(0xb0),
};

export const f64 = {
  load: load(0x2b),
  store: store(0x39),
  sqrt: unary(0x9f),
  convertI32S: unary(0xb7),
  convertI64S: unary(0xb9),
};

/** On an i32, which must be aligned. */
export const atomic = {
  load: (address: Code, offset: number): Code => [address, 0xfe, 0x10, 2, unsigned(offset)],
  store: (address: Code, offset: number, value: Code): Code => [address, value, 0xfe, 0x17, 2, unsigned(offset)],
  /** Gives what was there before. */
  compareExchange: (address: Code, offset: number, expected: Code, value: Code): Code => [
    [address, expected, value],
    [0xfe, 0x48, 2, unsigned(offset)],
  ],
};

export const memory = {
  copy: (target: Code, source: Code, bytes: Code): Code => [target, source, bytes, 0xfc, 10, 0, 0],
  fill: (target: Code, byte: Code, bytes: Code): Code => [target, byte, bytes, 0xfc, 11, 0],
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
  splat: (a: Code): Code => simd(0x0f, a),
  extractLaneU: (a: Code, lane: number): Code => [simd(0x16, a), lane],
  leU: (a: Code, b: Code): Code => simd(0x2a, a, b),
  bitmask: (a: Code): Code => simd(0x64, a),
  narrowI16x8S: (a: Code, b: Code): Code => simd(0x65, a, b),
  addSatU: (a: Code, b: Code): Code => simd(0x70, a, b),
};

export const i32x4 = {
  splat: (a: Code): Code => simd(0x11, a),
  eq: (a: Code, b: Code): Code => simd(0x37, a, b),
  ne: (a: Code, b: Code): Code => simd(0x38, a, b),
  gtS: (a: Code, b: Code): Code => simd(0x3b, a, b),
  neg: (a: Code): Code => simd(0xa1, a),
  bitmask: (a: Code): Code => simd(0xa4, a),
  shrS: (a: Code, bits: Code): Code => simd(0xac, a, bits),
  add: (a: Code, b: Code): Code => simd(0xae, a, b),
  sub: (a: Code, b: Code): Code => simd(0xb1, a, b),
  mul: (a: Code, b: Code): Code => simd(0xb5, a, b),
  minS: (a: Code, b: Code): Code => simd(0xb6, a, b),
  maxS: (a: Code, b: Code): Code => simd(0xb8, a, b),
};

export const f32x4 = {
  floor: (a: Code): Code => simd(0x68, a),
  sqrt: (a: Code): Code => simd(0xe3, a),
  add: (a: Code, b: Code): Code => simd(0xe4, a, b),
  div: (a: Code, b: Code): Code => simd(0xe7, a, b),
  convertI32x4S: (a: Code): Code => simd(0xfa, a),
};

export const f64x2 = {
  floor: (a: Code): Code => simd(0x75, a),
  add: (a: Code, b: Code): Code => simd(0xf0, a, b),
  div: (a: Code, b: Code): Code => simd(0xf3, a, b),
  convertLowI32x4S: (a: Code): Code => simd(0xfe, a),
};

export const i64x2 = {
  extractLane: (a: Code, lane: number): Code => [simd(0x1d, a), lane],
};

export const i16x8 = {
  minU: (a: Code, b: Code): Code => simd(0x97, a, b),
  splat: (a: Code): Code => simd(0x10, a),
  leU: (a: Code, b: Code): Code => simd(0x34, a, b),
  bitmask: (a: Code): Code => simd(0x84, a),
  narrowI32x4S: (a: Code, b: Code): Code => simd(0x85, a, b),
  extendLowI8x16U: (a: Code): Code => simd(0x89, a),
  extendHighI8x16U: (a: Code): Code => simd(0x8a, a),
  shl: (a: Code, bits: Code): Code => simd(0x8b, a, bits),
  shrU: (a: Code, bits: Code): Code => simd(0x8d, a, bits),
  addSatU: (a: Code, b: Code): Code => simd(0x90, a, b),
};
