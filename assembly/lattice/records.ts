// What strips and cells share: moves, conditions, and steps through an array of records.

// @inline
export function next<T>(record: T): T {
  return changetype<T>(changetype<usize>(record) + offsetof<T>());
}

// @inline
export function isBefore<T>(record: T, end: T): bool {
  return changetype<usize>(record) < changetype<usize>(end);
}

/** One vector. Two heaps are treated as three, of which the first is always 0. */
@unmanaged
export class Move {
  takeX: i32;
  takeY: i32;
  takeZ: i32;
  /** How far before a position its option lies, in table order. */
  cellsBack: i32;
}

/** A position that can be compared with a Move in one step. */
// @inline
export function positionAt(x: i32, y: i32, z: i32): v128 {
  return i32x4(x, y, z, i32.MAX_VALUE);
}

// @inline
export function isLegal(move: Move, position: v128): bool {
  return !v128.any_true(i32x4.gt_s(v128.load(changetype<usize>(move)), position));
}

/** A condition is a ray's `whenEachHeap`: the address of a byte for each heap size, 255 or 0. 0 is no condition. */
// @inline
export function passes(condition: usize, heaps: i32, x: i32, y: i32, z: i32): bool {
  return (
    condition === 0 ||
    ((load<u8>(condition + y) & load<u8>(condition + z)) !== 0 && (heaps === 2 || load<u8>(condition + x) !== 0))
  );
}

// @inline
export function isFull(bits: v128): bool {
  return !v128.any_true(v128.not(bits));
}

// @inline
export function reversed(bytes: v128): v128 {
  return i8x16.shuffle(bytes, bytes, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
}

/** Sets bit `index` mod 8 of a byte. */
// @inline
export function setBit(byte: usize, index: u32): void {
  store<u8>(byte, load<u8>(byte) | (1 << (<u8>(index & 7))));
}
