// Just enough of the WASM binary format to write one function on vectors. Code is nested lists of bytes, so that an
// expression reads as a call of its operator.

export type Code = number | readonly Code[];

function unsigned(value: number): Code {
  return value < 128 ? value : [128 | (value & 127), unsigned(value >>> 7)];
}

function signed(value: number): Code {
  return value >= -64 && value < 64 ? value & 127 : [128 | (value & 127), signed(value >> 7)];
}

const simd = (opcode: number, ...operands: Code[]): Code => [operands, 0xfd, unsigned(opcode)];

/** The code that reads a variable. */
export type Local = readonly [typeof LOCAL_GET, Code];
const LOCAL_GET = 0x20;
export const PARAMETERS: readonly Local[] = [
  [LOCAL_GET, 0],
  [LOCAL_GET, 1],
];

export const plus = (address: Code, amount: number): Code => [address, 0x41, signed(amount), 0x6a];

// Vectors of 16 bytes.
export const load = (address: Code, offset: number): Code => [simd(0x00, address), 0, unsigned(offset)];
export const store = (address: Code, offset: number, value: Code): Code => [
  simd(0x0b, address, value),
  0,
  unsigned(offset),
];
export const lanes = (byte: (lane: number) => number): Code => [
  simd(0x0c),
  Array.from({ length: 16 }, (_, lane) => byte(lane)),
];
/** Lanes `first`.. of the 32 that `a` and `b` make. */
export const slice = (a: Code, b: Code, first: number): Code => [
  simd(0x0d, a, b),
  Array.from({ length: 16 }, (_, lane) => first + lane),
];
/** Gives 0 for an index past 15. */
export const lookUp = (table: Code, index: Code): Code => simd(0x0e, table, index);
export const equal = (a: Code, b: Code): Code => simd(0x23, a, b);
export const and = (a: Code, b: Code): Code => simd(0x4e, a, b);
export const andNot = (a: Code, b: Code): Code => simd(0x4f, a, b);
export const or = (a: Code, b: Code): Code => simd(0x50, a, b);
export const xor = (a: Code, b: Code): Code => simd(0x51, a, b);
export const anyTrue = (a: Code): Code => simd(0x53, a);
export const popcount = (a: Code): Code => simd(0x62, a);
export const add = (a: Code, b: Code): Code => simd(0x6e, a, b);
export const subtract = (a: Code, b: Code): Code => simd(0x71, a, b);
export const least = (a: Code, b: Code): Code => simd(0x77, a, b);

const flatten = (code: Code): number[] => ([code] as unknown[]).flat(Number.POSITIVE_INFINITY) as number[];
const sized = (...code: Code[]): Code => [unsigned(flatten(code).length), code];
const name = (text: string): Code => sized([...text].map((letter) => letter.charCodeAt(0)));

/** Writes a module that imports env.memory and exports run(i32, i32): i32. */
export class FunctionWriter {
  private vectorCount: number = 0;
  private readonly code: Code[] = [];

  /** Computes a vector here, into a new variable. */
  keep(vector: Code): Local {
    const local: Local = [LOCAL_GET, unsigned(PARAMETERS.length + this.vectorCount++)];
    this.assign(local, vector);
    return local;
  }

  assign([, index]: Local, value: Code): void {
    this.emit([value, 0x21, index]);
  }

  emit(statement: Code): void {
    this.code.push(statement);
  }

  /** What `writeBody` emits runs once, and again while the address `a` is below `b`. */
  repeatWhileBelow(a: Local, b: Local, writeBody: () => void): void {
    this.emit([0x03, 0x40]);
    writeBody();
    this.emit([a, b, 0x49, 0x0d, 0, 0x0b]);
  }

  finish(isShared: boolean): Uint8Array<ArrayBuffer> {
    const [I32, V128] = [0x7f, 0x7b];
    const header = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
    const types = [1, sized(1, 0x60, 2, I32, I32, 1, I32)];
    const imports = [2, sized(1, name("env"), name("memory"), 2, isShared ? 3 : 1, 1, unsigned(65_536))];
    const functions = [3, sized(1, 0)];
    const exports = [7, sized(1, name("run"), 0, 0)];
    const bodies = [10, sized(1, sized(1, unsigned(this.vectorCount), V128, this.code, 0x0b))];
    return Uint8Array.from(flatten([header, types, imports, functions, exports, bodies]));
  }
}
