// What the two proofs of a period have in common. Both work in base 2, where XOR is automatic, and both show that the
// claimed values obey the mex rule at every heap. By induction they are then the game's values.
import type { BigPosition, Option } from "../../games/game.js";

export type SequenceVerdict =
  | {
      readonly holds: true;
      /** For a game on one heap: the options of a heap that have the value `target`. One may come twice. */
      movesTo(heap: bigint, target: bigint): AsyncGenerator<Option<BigPosition>>;
    }
  | { readonly holds: false };

export const optionLeaving = (heaps: readonly bigint[]): Option<BigPosition> =>
  heaps.length === 1 ? heaps : { sum: heaps.toSorted((a, b) => Number(a - b)).map((heap) => [heap]) };
