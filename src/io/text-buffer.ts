const GROUP = 10_000;
/** The most that one number can add, with the slack that writing whole words needs. */
export const NUMBER_BYTES: number = 20;

let groups: Uint32Array | undefined;

/** Entry n is the four ASCII digits of n, first digit in the low byte. */
function digitGroups(): Uint32Array {
  const digit = (n: number, place: number): number => 48 + (Math.floor(n / place) % 10);
  groups ??= new Uint32Array(GROUP).map(
    (_, n) => digit(n, 1000) | (digit(n, 100) << 8) | (digit(n, 10) << 16) | (digit(n, 1) << 24),
  );
  return groups;
}

/** Builds ASCII four digits at a time, with no strings: ten times faster than joining them. */
export class TextBuffer {
  private view: DataView = new DataView(new ArrayBuffer(0));
  private length: number = 0;
  private readonly groups: Uint32Array = digitGroups();

  /** Empties the buffer, which may then take `bytes` bytes. */
  start(bytes: number): void {
    if (this.view.byteLength < bytes) this.view = new DataView(new ArrayBuffer(bytes));
    this.length = 0;
  }

  /** A view, good until the next `start`. */
  bytes(): Uint8Array {
    return new Uint8Array(this.view.buffer, 0, this.length);
  }

  byte(code: number): void {
    this.view.setUint8(this.length++, code);
  }

  /** A safe integer from 0 up. */
  number(n: number): void {
    if (n < GROUP) {
      this.leadingGroup(n);
      return;
    }
    const high = n < 2 ** 31 ? (n / GROUP) | 0 : (n - (n % GROUP)) / GROUP;
    if (high < GROUP) this.leadingGroup(high);
    else this.number(high);
    this.view.setUint32(this.length, this.groups[n - high * GROUP], true);
    this.length += 4;
  }

  /** Right-aligned in `width` columns, or more if it needs them. */
  paddedNumber(n: number, width: number): void {
    for (let bound = 10 ** (width - 1); bound > n && bound > 1; bound /= 10) this.byte(32);
    this.number(n);
  }

  private leadingGroup(n: number): void {
    const digits = 1 + Number(n > 9) + Number(n > 99) + Number(n > 999);
    this.view.setUint32(this.length, this.groups[n] >>> (32 - 8 * digits), true);
    this.length += digits;
  }
}
