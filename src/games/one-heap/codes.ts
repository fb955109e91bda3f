import type { Declaration } from "../declare.js";
import type { Family } from "../family.js";
import type { Formula, Shape } from "../game.js";
import { bouton } from "../nim/nim.js";
import { LEAVES_NOTHING, LEAVES_ONE, LEAVES_THREE, LEAVES_TWO } from "../shapes/splitting.js";
import { numberOfDigit } from "./code-digit.js";
import { movesOfCode, ruleOfCode } from "./code-moves.js";
import { type Code, parseCode, spellCode } from "./code-notation.js";
import { laskerFormula } from "./lasker.js";

const SUBTRACTS = LEAVES_NOTHING | LEAVES_ONE;
const FORMULA_BY_CODE: Readonly<Record<string, Formula>> = { "0.[3]": bouton, "4.[3]": laskerFormula };

/** For a code that has a kernel of its own. Its period theorem comes with the shape, so no other code gets one. */
function shapeOf({ before, after, cycle }: Code, name: string): Shape | undefined {
  if (name === "4!.0") return { kind: "splitting", digits: [LEAVES_TWO], unequal: true };
  const digits = [...before, ...after].map(numberOfDigit);
  const isHexadecimal = (digit: number | undefined): digit is number => digit !== undefined && digit < 2 * LEAVES_THREE;
  if (before.length > 1 || !digits.every(isHexadecimal) || digits[0] > LEAVES_TWO) return undefined;
  if (cycle.length === 0) return { kind: "splitting", digits };
  const subtracts = cycle.length === 1 && numberOfDigit(cycle[0]) === SUBTRACTS;
  if (!subtracts || digits.some((digit) => digit !== 0 && digit !== SUBTRACTS)) return undefined;
  return { kind: "all-but", excluded: digits.flatMap((digit, take) => (take > 0 && digit === 0 ? take : [])) };
}

/** Where the digits are the shape, a sweep over many codes reads no rule. */
function codeGame(text: string): Declaration {
  const { code, doubt } = parseCode(text);
  const name = spellCode(code);
  const [shape, formula] = [shapeOf(code, name), FORMULA_BY_CODE[name]];
  return {
    name,
    rule: () => ruleOfCode(code),
    ...(shape ? { shape } : { moves: (position) => movesOfCode(code, position) }),
    ...(formula && { formula }),
    ...(doubt && { caveat: doubt }),
  };
}

const GUY_SMITH = "Guy and Smith, The G-values of various games (1956)";

export const octal: Family = {
  name: "octal",
  usage: "CODE",
  rules:
    "The t-th digit after the point governs the moves that take t tokens. It is the sum of 1, 2, 4 and 8 for those that may leave, in turn, 0, 1, 2 and 3 non-empty heaps. Writing 4, 8 or C in front of the point lets a heap be split with no token taken. Last digits in brackets repeat for ever. After a digit, ! makes its heaps all different, ? not all equal, and = all equal. The code alone is a name too.",
  theorem:
    "For a finite code with no mark, digits up to F, and 0 or 4 before the point: with t the place of the last digit and n0 >= 1, G(n+p) = G(n) for n0 <= n < 2 n0 + p + t proves the period p; with a digit above 7, for n0 <= n < 3 n0 + 2p + t.",
  citation: GUY_SMITH,
  examples: ["0.77", "0.137", "4.7", "0.3F", "0.6[1]", "C.0", "8!.0"],
  build: (args) => codeGame(args.whole()),
};

const named = (name: string, code: string, rules: string): Family => ({
  name,
  rules: `${rules} The code ${code}.`,
  citation: GUY_SMITH,
  build: () => ({ ...codeGame(code), name }),
});

export const namedCodes: readonly Family[] = [
  named("kayles", "0.77", "Knock down one pin, or two that stand side by side, from a row."),
  named("dawson", "0.137", "Dawson's Chess: take a token from a row, together with its neighbours."),
  named("dawson-kayles", "0.07", "Knock down two pins that stand side by side."),
  named("officers", "0.6", "Take one token and leave the rest as one or two non-empty heaps."),
  named("treblecross", "0.007", "Take three adjacent tokens. A Treblecross strip of n cells is heap n+2."),
];

export const grundy: Family = {
  name: "grundy",
  rules: "Break one heap in two, so that the parts are unequal and neither is empty.",
  theorem: "Whether it is periodic is open. G(n+p) = G(n) for n0 <= n < 2 n0 + 2p, with n0 >= 1, would prove a period.",
  citation: "Grundy, Mathematics and games (1939)",
  kernel: "splitting",
  build: () => ({ name: "grundy", rule: "n -> a & n-a if 2a<n" }),
};
