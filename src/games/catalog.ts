import { arithmeticGames } from "./arithmetic/index.js";
import { rowGames } from "./coins/one-row.js";
import { tartan } from "./coins/tartan.js";
import {
  allButOneDeleteNim,
  halfDeleteNim,
  noMoreThanHalfDeleteNim,
  singleDeleteNim,
} from "./delete-nim/many-heaps.js";
import { deleteNim, variantDeleteNim } from "./delete-nim/two-heaps.js";
import type { Family } from "./family.js";
import { graphFamily } from "./graph/token.js";
import { greedyTriplesGame } from "./greedy-triples.js";
import { rays, vectors } from "./lattice/rays.js";
import { mixedRadixNim } from "./mixed-radix/nim.js";
import { saturatedMisereNim } from "./mixed-radix/saturated-misere.js";
import { saturatedWelter, welter } from "./mixed-radix/saturated-welter.js";
import { antonim, greedyNim, rotisserieNim, towerNim } from "./nim/data-structures.js";
import { mooreNim } from "./nim/moore.js";
import { nim } from "./nim/nim.js";
import { circularNim, exactNim } from "./nim/several-heaps.js";
import { staircaseNim } from "./nim/staircase.js";
import { allBut } from "./one-heap/all-but.js";
import { grundy, namedCodes, octal } from "./one-heap/codes.js";
import { lasker } from "./one-heap/lasker.js";
import { sinkSubtraction } from "./one-heap/sink.js";
import { subtraction } from "./one-heap/subtraction.js";
import { chomp } from "./posets/chomp.js";
import { divisorGame } from "./posets/divisor-game.js";
import { posetGame } from "./posets/poset-game.js";
import { subsetTakeaway } from "./posets/subset-takeaway.js";
import { additiveSubtraction } from "./take-away/additive-subtraction.js";
import { alphaTag, fibonacciNim } from "./take-away/alpha-tag.js";
import { maximumNim } from "./take-away/maximum.js";
import { turnLimitedNim } from "./take-away/turn-limited.js";
import { weightedHalfNim } from "./take-away/weighted-half.js";
import { wythoffFamily } from "./wythoff/index.js";

/** Every impartial game, under the headings of the catalog page. */
export const catalog: Readonly<Record<string, readonly Family[]>> = {
  "One heap": [subtraction, sinkSubtraction, allBut, octal, ...namedCodes, grundy, lasker],
  "Wythoff's game and its family": [...wythoffFamily, greedyTriplesGame],
  "Nim and its variants": [
    nim,
    mooreNim,
    circularNim,
    exactNim,
    staircaseNim,
    towerNim,
    rotisserieNim,
    antonim,
    greedyNim,
  ],
  "Take-away games": [additiveSubtraction, maximumNim, turnLimitedNim, weightedHalfNim, fibonacciNim, alphaTag],
  "Delete Nim": [
    deleteNim,
    variantDeleteNim,
    allButOneDeleteNim,
    noMoreThanHalfDeleteNim,
    halfDeleteNim,
    singleDeleteNim,
  ],
  "Arithmetic functions": arithmeticGames,
  "Mixed-Radix Nim": [mixedRadixNim, saturatedWelter, welter, saturatedMisereNim],
  "Coin turning": [...rowGames, tartan],
  "Poset games": [posetGame, chomp, divisorGame, subsetTakeaway],
  "Your own rays and vectors": [rays, vectors],
  "Your own graph": [graphFamily],
};

export const families: readonly Family[] = Object.values(catalog).flat();
