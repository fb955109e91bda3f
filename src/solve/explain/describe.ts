// The words for a strategy whose engine has none of its own.
import { orderOf, programOf } from "../../engines/compiled/proofs/index.js";
import type { Game, Shape } from "../../games/game.js";
import { lower } from "../../games/rule/lower.js";
import { parseRule } from "../../games/rule/parse.js";
import { NotCompilable } from "../../games/rule/terms.js";
import type { Method } from "../provenance.js";

export interface Description {
  readonly how: string;
  readonly moves: readonly { readonly move: string; readonly how: string }[];
}

/** Each kernel, and what becomes of a move in it. */
const KERNELS: { readonly [Kind in Shape["kind"]]: readonly [kernel: string, move: string] } = {
  subtraction: ["the subtraction kernel, for a finite set", "among the amounts of the set"],
  "infinite-subtraction": ["the subtraction kernel, for an endless set", "among the amounts of the set"],
  "all-but": ["the subtraction kernel, for all amounts but a few", "among the amounts of the set"],
  splitting: ["the kernel for octal and hexadecimal codes", "among the digits of the code"],
  lattice: ["the lattice kernel", "among its rays and vectors"],
  sieve: ["the game's own recurrence, in plain JavaScript", "within the recurrence"],
  rule: ["the compiled rule", "compiled"],
};

/** The kernel methods that decide the cost. docs/kernels explains each under its name. */
const MAIN_METHODS: readonly (readonly [RegExp, string])[] = [
  [/^guess-and-prove$/, "in sparse space"],
  [/^(direct|long-code|pair-sets)$/, "trying every split"],
  [/^simd-/, "by a SIMD loop written for the set"],
  [/^gather/, "gathering each heap's options"],
  [/^scatter/, "marking the heaps that can move to each"],
  [/^move-bitset$/, "with the moves as a bitset"],
  [/^runs$/, "counting values over runs of amounts"],
  [/^sieve$/, "sieving with the cold heaps"],
];

function whySearched(game: Game): string {
  const program = programOf(game);
  if (program && !orderOf(program)) return "no order of the positions is proved to put each after its options";
  if (game.shape) return "the game's kernel cannot compute what is asked";
  if (game.rule === undefined) return "the game's moves are JavaScript";
  try {
    lower(parseRule(game.rule));
  } catch (error) {
    if (!(error instanceof NotCompilable)) throw error;
    return `the rule cannot be compiled: ${error.message}`;
  }
  return "the game has no shape";
}

function wordsFor(game: Game, method: Method): readonly [whole: string, move: string] {
  if (method === "kernel" && game.shape) return KERNELS[game.shape.kind];
  if (method === "formula") return ["the game's formula", "not needed"];
  if (method === "quotient") return ["the misere quotient", "listed for each heap"];
  if (method === "reference") return ["the reference, in plain JavaScript", "tried from each position"];
  return [`a search, since ${whySearched(game)}`, "tried from each position"];
}

/** `kernelMethods` are those that a trial used, the latest last. */
export function describe(game: Game, method: Method, kernelMethods: readonly string[] = []): Description {
  const [whole, how] = wordsFor(game, method);
  const text = method === "formula" ? undefined : game.rule;
  const main = kernelMethods.flatMap((name) => MAIN_METHODS.find(([names]) => names.test(name))?.[1] ?? []).at(-1);
  return {
    how: main ? `${whole}, ${main}` : whole,
    moves: text === undefined ? [] : parseRule(text).moves.map((move) => ({ move: move.text, how })),
  };
}
