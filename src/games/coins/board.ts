// Coins as they are typed: a row such as HTTHT, or for a tartan product the rows of a grid, as in HTT/THT.
import { NimberError, quoted } from "../../errors.js";
import { type BigPosition, type Coins, type Game, type Position, partsOf } from "../game.js";

const MOST_COINS = 10_000;

export interface Board {
  /** In capitals, with a slash between two rows. */
  readonly text: string;
  /** Their places, ascending. */
  readonly heads: readonly Position[];
}

/** A place is a number, so any text of letters alone is meant as coins. */
export const looksLikeBoard = (text: unknown): text is string =>
  typeof text === "string" && /^[a-z\s/]+$/i.test(text) && /[ht]/i.test(text);

export function readBoard(name: string, { firstPlaces }: Coins, typed: string): Board {
  const refuse = (cause: string): NimberError =>
    new NimberError("BAD_POSITION", `${quoted(typed)} is no position of ${name}: ${cause}`);
  const text = typed
    .trim()
    .replace(/\s*[/\n]\s*/g, "/")
    .replace(/\s/g, "")
    .toUpperCase();
  const rows = text.split("/");
  if (/[^HT/]/.test(text)) throw refuse("write H for heads and T for tails");
  if (firstPlaces.length === 1 && rows.length > 1) throw refuse("its coins lie in one row, as in HTTHT");
  if (rows.some((row) => row.length !== rows[0].length)) throw refuse("its rows must have one length, as in HTT/THT");
  if (rows.length * rows[0].length > MOST_COINS)
    throw new NimberError("LIMIT", `at most ${MOST_COINS} coins may be typed; give the places of the heads instead`);
  const placeAt = (cell: number[]): Position =>
    cell.slice(-firstPlaces.length).map((at, axis) => at + firstPlaces[axis]);
  const heads = rows.flatMap((row, x) => [...row].flatMap((coin, y) => (coin === "H" ? [placeAt([x, y])] : [])));
  return { text, heads };
}

export function afterTurning({ text }: Board, { firstPlaces }: Coins, turned: readonly BigPosition[]): string {
  const rows = text.split("/").map((row) => [...row]);
  for (const place of turned) {
    const [y, x = 0] = place.map((at, axis) => Number(at) - firstPlaces[axis]).reverse();
    rows[x][y] = rows[x][y] === "H" ? "T" : "H";
  }
  return rows.map((row) => row.join("")).join("/");
}

type Place = Position | BigPosition;

function byPlace(a: Place, b: Place): number {
  const axis = a.findIndex((at, axis) => at !== b[axis]);
  return axis < 0 ? 0 : a[axis] < b[axis] ? -1 : 1;
}

/** The coins of the move that turns `head` to tails and leaves the heads `left`, ascending. */
export function turnedBy({ alwaysTurned }: Coins, head: BigPosition, left: readonly BigPosition[]): BigPosition[] {
  return [...(alwaysTurned ? [alwaysTurned.map(BigInt)] : []), ...left, head].sort(byPlace);
}

/** The places that are in just one of the lists, ascending. */
export function inJustOne<P extends Place>(a: readonly P[], b: readonly P[]): P[] {
  const all = [...a, ...b].sort(byPlace);
  const isAt = (place: P, at: number): boolean => at >= 0 && at < all.length && byPlace(place, all[at]) === 0;
  return all.filter((place, at) => !isAt(place, at - 1) && !isAt(place, at + 1));
}

/** The heads in a position of `wholeBoardGame`. */
export function headsIn<Size>({ firstPlaces: { length } }: Coins, position: readonly Size[]): Size[][] {
  return Array.from({ length: position.length / length }, (_, at) => position.slice(at * length, (at + 1) * length));
}

/**
 * The same game with a whole board as its position: the places of all its heads in one list. A board is the sum of its heads
 * only because two equal games cancel, which they do not in misere play, or with a pass or a block.
 */
export function wholeBoardGame(game: Game, coins: Coins): Game {
  const always = coins.alwaysTurned ? [coins.alwaysTurned] : [];
  return {
    name: game.name,
    heaps: "any",
    *moves(position) {
      const heads = headsIn(coins, position);
      for (const head of heads) {
        for (const option of game.moves(head)) yield inJustOne(heads, [...always, ...partsOf(option), head]).flat();
      }
    },
  };
}

/** For play in which values do not add, where heaps and coins are different games. */
export const HEADS_NOTE: string =
  "Heads given by their places are played as separate heaps, so two at one place do not cancel as coins do.";
