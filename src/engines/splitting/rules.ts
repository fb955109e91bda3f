import type { SplittingShape } from "../../games/shapes/splitting.js";
import { type Kernel, RULES_BYTES, TAKE_LIST_BYTES, UNEQUAL_OFFSET } from "../../generated/splitting.js";
import type { Workspace } from "../../runtime/wasm/workspace.js";

/** The amounts that a move may take when it leaves exactly `heaps` heaps, ascending. */
export function takesLeaving({ digits }: SplittingShape, heaps: number): number[] {
  return [...digits.keys()].filter((take) => digits[take] & (1 << heaps));
}

/** Writes a code as assembly/splitting/rules.ts reads it, and returns the address. */
export function placeRules(workspace: Workspace<Kernel>, shape: SplittingShape): number {
  const address = workspace.allocate(RULES_BYTES);
  const words = workspace.view(Uint32Array, address, RULES_BYTES / 4);
  for (let heaps = 0; heaps < 4; heaps++) {
    const takes = takesLeaving(shape, heaps);
    words.set([takes.length, ...takes], (heaps * TAKE_LIST_BYTES) / 4);
  }
  words[UNEQUAL_OFFSET / 4] = shape.unequal ? 1 : 0;
  return address;
}
