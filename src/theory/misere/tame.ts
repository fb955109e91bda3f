// Tame games need no canonical forms: they add as positions of Nim do, and have the genus of one. Such a game is fickle
// if its misere value is its Grundy value with the last bit changed, and firm if the two are equal.
import { classAboveTame, type GameTable, mex } from "./genus.js";

/** A game's number is twice its Grundy value, plus this if it is firm. A sum is firm if either part is. */
const FIRM = 1;

const grundyValueOf = (game: number): number => game >> 1;
const misereValueOf = (game: number): number => grundyValueOf(game) ^ (game & FIRM ? 0 : 1);

export const TAME_GAMES: GameTable = {
  withOptions(games) {
    if (games.length === 0) return 0;
    const [value, misereValue] = [grundyValueOf, misereValueOf].map((read) => mex(new Set(games.map(read))));
    if (classAboveTame(value, misereValue) !== "tame") return undefined;
    return 2 * value + (value === misereValue ? FIRM : 0);
  },
  sum: (a, b) => (a ^ b) | (a & FIRM),
  genusOf(game) {
    const value = grundyValueOf(game);
    return { value, digits: game & FIRM ? [value, value ^ 2] : [value ^ 1, value ^ 2, value] };
  },
  classOf: () => "tame",
};
