export const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 0;

export const abs = (n: bigint): bigint => (n < 0n ? -n : n);
export const min = (a: bigint, b: bigint): bigint => (a < b ? a : b);
export const max = (a: bigint, b: bigint): bigint => (a > b ? a : b);

export function gcd(a: bigint, b: bigint): bigint {
  let [x, y] = [abs(a), abs(b)];
  while (y !== 0n) [x, y] = [y, x % y];
  return x;
}

/** Rounds down, where `/` rounds towards zero. */
export function floorDivide(a: bigint, b: bigint): bigint {
  const quotient = a / b;
  return a % b !== 0n && a < 0n !== b < 0n ? quotient - 1n : quotient;
}

/** The remainder with the sign of the divisor. */
export const modulo = (a: bigint, b: bigint): bigint => a - b * floorDivide(a, b);

export const bitLength = (n: bigint): number => (n === 0n ? 0 : abs(n).toString(2).length);

/** The floor of the `degree`-th root of n >= 0, by Newton's method from above. */
export function integerRoot(n: bigint, degree: bigint = 2n): bigint {
  if (n < 2n) return n;
  const bits = BigInt(bitLength(n)) / degree;
  // The root of the upper half leaves only a step or two to take at full length.
  const half = bits / 2n;
  let root = bits > 64n ? (integerRoot(n >> (half * degree), degree) + 1n) << half : 1n << (bits + 1n);
  for (;;) {
    const next = ((degree - 1n) * root + n / root ** (degree - 1n)) / degree;
    if (next >= root) return root;
    root = next;
  }
}

/** The largest power of 2 that divides n > 0. */
export const lowestBit = (n: bigint): bigint => n & -n;

/** The exponent of 2 in n > 0. */
export const twoAdicOrder = (n: bigint): bigint => BigInt(bitLength(lowestBit(n)) - 1);

export const isOdd = (n: bigint): boolean => (n & 1n) === 1n;

export const totalOf = (numbers: readonly bigint[]): bigint => numbers.reduce((sum, n) => sum + n, 0n);

export const xorOf = (numbers: readonly bigint[]): bigint => numbers.reduce((sum, n) => sum ^ n, 0n);

/** The least power of two that is greater than a whole number. */
export const powerOfTwoAbove = (count: number): number => 2 ** (Math.floor(Math.log2(count + 0.5)) + 1);
