import type { SplittingShape } from "../../games/shapes/one-heap.js";
import type { Workspace } from "../../runtime/wasm/workspace.js";

/** A count and up to 257 takes; see assembly/splitting/rules.ts. */
const LIST_LENGTH = 258;

/** The amounts that a move may take when it leaves exactly `heaps` heaps, ascending. */
export function takesLeaving({ digits }: SplittingShape, heaps: number): number[] {
  return [...digits.keys()].filter((take) => digits[take] & (1 << heaps));
}

/** Writes a code where the kernels can read it, and returns the address. */
export function placeRules(space: Workspace<unknown>, shape: SplittingShape): number {
  const address = space.allocate(4 * (4 * LIST_LENGTH + 1));
  const words = space.view(Uint32Array, address, 4 * LIST_LENGTH + 1);
  for (let heaps = 0; heaps < 4; heaps++) {
    const takes = takesLeaving(shape, heaps);
    words.set([takes.length, ...takes], heaps * LIST_LENGTH);
  }
  words[4 * LIST_LENGTH] = shape.unequal ? 1 : 0;
  return address;
}
