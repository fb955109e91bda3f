// The largest of some values, by vectors. The host needs it before it counts them, to make room for their counters.

// @inline
export function largestLane<T>(lanes: v128): u32 {
  lanes = v128.max<T>(lanes, i64x2.shuffle(lanes, lanes, 1, 0));
  lanes = v128.max<T>(lanes, i64x2.shr_u(lanes, 32));
  if (sizeof<T>() < 4) lanes = v128.max<T>(lanes, i64x2.shr_u(lanes, 16));
  if (sizeof<T>() < 2) lanes = v128.max<T>(lanes, i64x2.shr_u(lanes, 8));
  return <u32>v128.extract_lane<T>(lanes, 0);
}

function largestOf<T>(values: usize, count: u32): u32 {
  const end = values + count * sizeof<T>();
  let at = values;
  let low = i8x16.splat(0);
  let high = low;
  for (; at + 64 <= end; at += 64) {
    low = v128.max<T>(low, v128.max<T>(v128.load(at), v128.load(at, 16)));
    high = v128.max<T>(high, v128.max<T>(v128.load(at, 32), v128.load(at, 48)));
  }
  let largest = largestLane<T>(v128.max<T>(low, high));
  for (; at < end; at += sizeof<T>()) largest = max(largest, <u32>load<T>(at));
  return largest;
}

export function largest(values: usize, count: u32, width: u32): u32 {
  if (width === 1) return largestOf<u8>(values, count);
  return width === 2 ? largestOf<u16>(values, count) : largestOf<u32>(values, count);
}
