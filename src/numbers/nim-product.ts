// Nim-multiplication. With XOR for addition, the numbers below each F = 2^(2^k) are a field; F times a smaller number is
// their ordinary product, and F times F is F + F/2 (Conway, On Numbers and Games, chapter 6).

/** The products of bytes that have been worked out, and 0 for the others. */
const BYTE_PRODUCTS = new Uint8Array(2 ** 16);

/** The exponent of the largest F that is at most n >= 2. */
function halfWidth(n: bigint): bigint {
  let width = 1n;
  while (n >> (2n * width) > 0n) width *= 2n;
  return width;
}

function byHalves(a: bigint, b: bigint): bigint {
  const width = halfWidth(a | b);
  const [aHigh, bHigh] = [a >> width, b >> width];
  const [aLow, bLow] = [a ^ (aHigh << width), b ^ (bHigh << width)];
  const low = nimProduct(aLow, bLow);
  const high = nimProduct(aLow ^ aHigh, bLow ^ bHigh) ^ low;
  return (high << width) ^ low ^ nimProduct(nimProduct(aHigh, bHigh), 1n << (width - 1n));
}

export function nimProduct(a: bigint, b: bigint): bigint {
  if (a < 2n || b < 2n) return a * b;
  if (a > 255n || b > 255n) return byHalves(a, b);
  const at = Number(a) * 256 + Number(b);
  BYTE_PRODUCTS[at] ||= Number(byHalves(a, b));
  return BigInt(BYTE_PRODUCTS[at]);
}

/** For a > 0. A number times its conjugate lies in the field of half the width, and is inverted there. */
export function nimInverse(a: bigint): bigint {
  if (a < 2n) return a;
  const conjugate = a ^ (a >> halfWidth(a));
  return nimProduct(conjugate, nimInverse(nimProduct(a, conjugate)));
}
