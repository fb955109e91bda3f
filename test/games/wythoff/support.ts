export const big = (position) => position.map(BigInt);
export const spelled = (positions) => [...positions].map(String).sort();

/** Values by the definition. In misere play a position with no move has value 1. */
export function solver(game, misere = false) {
  const known = new Map();
  return function value(position) {
    const key = position.reduce((code, heap) => code * 256 + heap, 0);
    if (!known.has(key)) {
      const seen = new Set(Array.from(game.moves(position), value));
      let mex = misere && seen.size === 0 ? 1 : 0;
      while (seen.has(mex)) mex++;
      known.set(key, mex);
    }
    return known.get(key);
  };
}

/** Each game, with the largest heap up to which it is held against its rules. */
export const GAMES = Object.entries({
  wythoff: 30,
  "k-wythoff:k=2": 30,
  "k-wythoff:k=5": 26,
  "st-wythoff:s=1,t=3": 14,
  "st-wythoff:s=2,t=1": 24,
  "st-wythoff:s=3,t=2": 24,
  "beta-wythoff:beta=pi": 28,
  "beta-wythoff:beta=2+sqrt(2)": 28,
  "beta-wythoff:beta=(200+sqrt(2))/100": 28,
  "beta-wythoff:beta=e+pi": 26,
  "beta-nim:beta=e": 26,
  "beta-nim:beta=cbrt(31)": 26,
  "beatty-invariant:beta=pi": 26,
  "beatty-invariant:beta=sqrt(5)": 26,
  "wythoff-terminal:k=0": 20,
  "wythoff-terminal:k=1": 24,
  "wythoff-terminal:k=5": 30,
  "wythoff-hofstadter": 28,
  "f-wythoff": 30,
  splythoff: 32,
  "yama-nim": 14,
  "yama-wythoff:c=0": 14,
  "yama-wythoff:c=3": 14,
  "triangular-nim": 16,
  "triangular-wythoff:c=0": 16,
  "triangular-wythoff:c=2": 14,
  euclid: 30,
  "modular-nim:m=1": 6,
  "modular-nim:m=5": 12,
  "modular-nim:m=6": 14,
  "modular-nim:m=8": 21,
  "modular-nim:m=3,heaps=1": 8,
  "modular-nim:m=4,heaps=1": 8,
  "modular-nim:m=4,heaps=3": 7,
  "modular-nim:m=7,heaps=3": 8,
  "modular-nim:m=5,heaps=4": 4,
  "fraenkel-zusman": 9,
  "fraenkel-zusman:k=4": 5,
  "wythoff-3-subsets": 4,
});
