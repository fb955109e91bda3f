/** Fixed, so that a longer table can have its header replaced. It holds the shape of a 64-heap box. */
const HEADER_BYTES = 384;

/** The header of NumPy's format 1.0, for little-endian unsigned integers of `width` bytes in C order. */
export function npyHeader(width: number, shape: readonly number[]): Uint8Array {
  const dimensions = shape.length === 1 ? `${shape[0]},` : shape.join(", ");
  const fields = `{'descr': '<u${width}', 'fortran_order': False, 'shape': (${dimensions}), }`;
  const header = new TextEncoder().encode(`${`_NUMPY\x01\x00__${fields}`.padEnd(HEADER_BYTES - 1)}\n`);
  header[0] = 0x93;
  new DataView(header.buffer).setUint16(8, HEADER_BYTES - 10, true);
  return header;
}

export function bytesOf(array: ArrayBufferView): Uint8Array {
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}
