import type { GameInput } from "../api/options.js";
import { NimberError } from "../errors.js";
import { Odometer } from "./loops.js";
import type { Template } from "./template.js";

/** A game whose file the command cannot load is listed with the reason, so that it gets an error row. */
export type ListedGame = GameInput | { readonly name: string; readonly unreadable: string };

/** A stretch of a sweep: so many steps of the loops from one place, or so many games of a list. */
export type Piece =
  | { readonly steps: number; readonly place: readonly number[]; readonly games?: undefined }
  | { readonly steps: number; readonly games: readonly ListedGame[] };

export type GameList = Iterable<ListedGame> | AsyncIterable<ListedGame>;

/** Gives out a sweep piece by piece, holding none of it. */
export interface Source {
  /** At most `steps` steps, or undefined at the end. One call at a time. */
  take(steps: number): Promise<Piece | undefined>;
  split(piece: Piece, steps: number): [Piece, Piece];
  /** The steps of the whole sweep, or Infinity if they are not known after counting on for this long. */
  count(milliseconds: number): number;
  close(): Promise<unknown>;
}

/** How long a piece waits for more games. A list may be a slow pipe, or wait for the rows of its earlier games. */
const MOST_GATHERING_MS = 20;

export function templateSource({ loops }: Template): Source {
  const odometer = new Odometer(loops);
  const counter = new Odometer(loops);
  let counted = 0;
  return {
    async take(steps) {
      if (odometer.isFinished) return undefined;
      const place = [...odometer.place];
      return { place, steps: odometer.skip(steps) };
    },
    split(piece, steps) {
      const rest = new Odometer(loops, "place" in piece ? piece.place : undefined);
      rest.skip(steps);
      return [
        { ...piece, steps },
        { place: rest.place, steps: piece.steps - steps },
      ];
    },
    count(milliseconds) {
      const deadline = performance.now() + milliseconds;
      while (!counter.isFinished && performance.now() < deadline) counted += counter.advance(Number.POSITIVE_INFINITY);
      return counter.isFinished ? counted : Number.POSITIVE_INFINITY;
    },
    close: async () => {},
  };
}

async function* checked(list: GameList): AsyncGenerator<ListedGame, undefined> {
  for await (const game of list) {
    if (typeof game !== "string" && (typeof game !== "object" || game === null)) {
      throw new NimberError("BAD_GAME", "a sweep's list must hold games or their names");
    }
    yield game;
  }
}

export function listSource(list: GameList): Source {
  const games = checked(list);
  const pieceOf = (some: readonly ListedGame[]): Piece => ({ games: some, steps: some.length });
  /** The game that the list has been asked for and has not yet given. */
  let awaited: Promise<IteratorResult<ListedGame>> | undefined;
  return {
    async take(steps) {
      const taken: ListedGame[] = [];
      let timer: ReturnType<typeof setTimeout> | undefined;
      const late = new Promise<undefined>((resolve) => {
        timer = setTimeout(() => resolve(undefined), MOST_GATHERING_MS);
      });
      try {
        while (taken.length < steps) {
          awaited ??= games.next();
          const next = await (taken.length > 0 ? Promise.race([awaited, late]) : awaited);
          if (!next) break;
          awaited = undefined;
          if (next.done) break;
          taken.push(next.value);
        }
      } finally {
        clearTimeout(timer);
      }
      return taken.length > 0 ? pieceOf(taken) : undefined;
    },
    split: ({ games = [] }, steps) => [pieceOf(games.slice(0, steps)), pieceOf(games.slice(steps))],
    count: () => (Array.isArray(list) ? list.length : Number.POSITIVE_INFINITY),
    async close() {
      const closing = games.return(undefined).catch(() => {});
      // A generator closes only once it has given the awaited game, which may be never.
      if (!awaited) await closing;
    },
  };
}
