// Three games that make any Beatty pair the cold positions.

import { BeattyPair, parseIrrational } from "../../numbers/beatty.js";
import type { Arguments } from "../arguments.js";
import type { Declaration } from "../declare.js";
import type { Family } from "../family.js";
import type { Game } from "../game.js";
import { beattyChain } from "./beatty-chain.js";
import { invariantMoves } from "./invariant-moves.js";
import { twoHeaps } from "./moves.js";
import { coldPairs, coneRegion, HIGH, LOW, nimRegions, type Region } from "./pairs.js";

const RECONSTRUCTION = "The rule of this game is a reconstruction, not compared with the published text.";
const PAIRS =
  "the cold pairs are (floor(n*alpha), floor(n*beta)), where 1/alpha + 1/beta = 1. Only outcomes are known.";
const GATE =
  "Two heaps, an irrational beta > 2, and k = floor(beta). Take any positive amount from one heap. If neither heap " +
  "is floor(n*beta) for some n >= 1, you may instead take from both,";

function readBeta(args: Arguments, ...doubts: string[]): { pair: BeattyPair } & Pick<Game, "name" | "caveat"> {
  const beta = parseIrrational(args.text("beta"), `${args.family}'s beta`, 2n, "BAD_GAME");
  if (!beta.provedIrrational) {
    doubts.push("This beta is not proved irrational, only seen to be no fraction with terms as small as the heaps.");
  }
  return { pair: new BeattyPair(beta), name: `${args.family}:beta=${beta}`, caveat: doubts.join(" ") || undefined };
}

/** The moves that are open only when neither heap is in the upper sequence. */
interface GatedMoves {
  readonly status: "proved" | "checked";
  /** What the amounts s and t must meet, where b is beta. */
  readonly condition: string;
  regions(x: bigint, y: bigint, k: bigint): readonly Region[];
}

function gatedGame(args: Arguments, gated: GatedMoves): Declaration {
  const { pair, ...naming } = readBeta(args, RECONSTRUCTION);
  const k = pair.upper(1n);
  return {
    ...naming,
    ...twoHeaps,
    rule: `x,y -> x-t,y | x,y-t | x-s,y-t if ${gated.condition} and not beatty(b,x) and not beatty(b,y); b=${pair.beta}`,
    formula: {
      status: gated.status,
      ...coldPairs({ chain: beattyChain(pair) }, (x, y) => [
        ...nimRegions(x, y),
        ...(pair.locate(x).upper || pair.locate(y).upper ? [] : gated.regions(x, y, k)),
      ]),
    },
  };
}

export const betaWythoff: Family = {
  name: "beta-wythoff",
  usage: "beta=BETA",
  rules: `${GATE} in amounts that differ by less than k. This rule is a reconstruction of the published one.`,
  theorem: `Proved for the rule as stated here: ${PAIRS}`,
  citation: "after Fraenkel and Larsson, Take-away games on Beatty's theorem and the notion of k-invariance",
  examples: ["beta-wythoff:beta=2+sqrt(2)", "beta-wythoff:beta=pi"],
  kernel: "lattice",
  build: (args) =>
    gatedGame(args, {
      status: "proved",
      condition: "abs(s-t)<floor(b)",
      regions: (x, y, k) => [coneRegion(x, y, 1n, k)],
    }),
};

export const betaNim: Family = {
  name: "beta-nim",
  usage: "beta=BETA",
  rules: `${GATE} at most k from one of them. This rule is a reconstruction of the published one.`,
  theorem: `Checked against the rules, not proved for all beta: ${PAIRS} \`solve\` gives a proof for one quadratic beta.`,
  citation: betaWythoff.citation,
  examples: ["beta-nim:beta=2+sqrt(2)", "beta-nim:beta=e"],
  kernel: "lattice",
  build: (args) =>
    gatedGame(args, {
      status: "checked",
      condition: "min(s,t)<=floor(b)",
      regions: (x, y, k) => [
        { measure: LOW, least: x - k, holds: (u, v) => u < x && v < y },
        { measure: HIGH, least: y - k, holds: (u, v) => u < x && v < y },
      ],
    }),
};

export const beattyInvariant: Family = {
  name: "beatty-invariant",
  usage: "beta=BETA",
  rules:
    "Two heaps, and an irrational beta > 2. In a first game, a move subtracts a pair (floor(n*alpha), floor(n*beta)) " +
    "or its mirror image, n >= 1. In this game, a move subtracts any cold position of that one other than (0,0).",
  theorem: `Proved: ${PAIRS} The moves have no known formula, so they are listed for small heaps only.`,
  citation:
    "Larsson, Hegarty and Fraenkel, Invariant and dual subtraction games resolving the Duchêne-Rigo conjecture, " +
    "arXiv:1005.4162",
  examples: ["beatty-invariant:beta=pi", "beatty-invariant:beta=(3+sqrt(5))/2"],
  build(args) {
    const { pair, ...naming } = readBeta(args);
    const mixedMoves = invariantMoves(pair);
    const byNimMoves = coldPairs({ chain: beattyChain(pair) }, nimRegions);
    return {
      ...naming,
      ...twoHeaps,
      // No rule can say these moves, which are the cold positions of another game.
      *moves([x, y]) {
        for (const [i, j] of mixedMoves(x, y)) yield [x - i, y - j];
        for (let left = x - 1; left >= 0; left--) yield [left, y];
        for (let left = y - 1; left >= 0; left--) yield [x, left];
      },
      shape: {
        kind: "lattice",
        rays: [{ step: [1, 0] }, { step: [0, 1] }],
        vectors: (bound) => mixedMoves(bound, bound),
      },
      formula: {
        status: "proved",
        ...byNimMoves,
        *winningMoves(position) {
          if (byNimMoves.outcome(position) === "P") return;
          yield* byNimMoves.winningMoves(position) ?? [];
          const [x, y] = position.map(Number);
          for (const [i, j] of x > 0 && y > 0 ? mixedMoves(x, y) : []) {
            const option = [BigInt(x - i), BigInt(y - j)];
            if (byNimMoves.outcome(option) === "P") yield option;
          }
        },
      },
    };
  },
};
