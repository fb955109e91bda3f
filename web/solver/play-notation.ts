// What the numbers of a position stand for, and so how the page names and draws it. In most games they are heaps.
import { Arguments } from "../../src/games/arguments.js";
import type { Game, NodeNames, Position } from "../../src/games/game.js";
import { labelsOf, parseOrder } from "../../src/games/posets/order.js";
import { splitSpec } from "../../src/games/spec.js";
import { parseAlpha } from "../../src/games/take-away/alpha-tag.js";
import { IntegerFunction } from "../../src/numbers/integer-function.js";
import { floorTimes } from "../../src/numbers/multiples.js";
import { isSmall, type Part, spellHeap } from "./play-heaps.js";

export interface Picture {
  /** Tokens; tokens whose first row is heavier; or the cells of a bar whose first cell is poisoned. */
  readonly kind: "tokens" | "weights" | "bar";
  /** How many each row has. */
  readonly rows: Position;
}

export interface Notation {
  name(position: Position): string;
  /** How much is left to play with. */
  size(position: Position): number;
  picture?(position: Position): Picture;
  /** What the name and the picture leave unsaid. */
  caption?(position: Position): string;
  /** Where a move picks an element of a set: the elements, in the order of the game's `moves`. */
  elements?(position: Position): string[];
  /** Where a position is a heap and a second number that follows from the move. */
  readonly taking?: Taking;
}

interface Taking {
  /** The most that may be taken. */
  limit(position: Position): number;
  /** The second number after a move. */
  next(position: Position, take: number): number;
}

export function familyOf(game: Game): { name: string; args: Arguments } {
  const { name, argumentText } = splitSpec(game.name);
  return { name, args: new Arguments(name, argumentText) };
}

const heaps: Notation = {
  name: (position) => position.join(",") || "0",
  size: (position) => position.reduce((total, heap) => total + heap, 0),
  picture: (rows) => ({ kind: "tokens", rows }),
};

const limitedHeap = (taking: Taking, prefix: (position: Position) => string = () => ""): Notation => ({
  name: ([heap]) => String(heap),
  size: ([heap]) => heap,
  picture: ([heap]) => ({ kind: "tokens", rows: [heap] }),
  caption: (position) => `${prefix(position)}At most ${taking.limit(position)} may be taken.`,
  taking,
});

function tag(alpha: string): Notation {
  const timesAlpha = floorTimes(parseAlpha(alpha));
  return limitedHeap({
    limit: ([heap, limit]) => Math.min(heap, limit),
    next: (_, take) => Math.min(Number(timesAlpha(BigInt(take))), Number.MAX_SAFE_INTEGER),
  });
}

function turnLimited(args: Arguments): Notation {
  const f = new IntegerFunction(args.text("f"), "k");
  const taking: Taking = { limit: ([heap, turn]) => f.clamped(turn, heap), next: ([, turn]) => turn + 1 };
  return limitedHeap(taking, ([, turn]) => `Turn ${turn}. `);
}

/** A set is held in 32-bit words, low word first. */
const membersOf = (words: Position): number[] =>
  words.flatMap((word, at) => [...Array(32).keys()].filter((bit) => (word >>> bit) & 1).map((bit) => 32 * at + bit));

function setOf(labelOf: (member: number) => string, caption: Notation["caption"]): Notation {
  const elements = (position: Position): string[] => membersOf(position).map(labelOf);
  return {
    name: (position) => elements(position).join(" ") || "nothing",
    size: (position) => membersOf(position).length,
    caption,
    elements,
  };
}

function poset(args: Arguments): Notation {
  const { spelling, above } = parseOrder(args);
  const labels = labelsOf([spelling.split(/[<,]/)]);
  const higher = (element: number): bigint => above[element] ^ (1n << BigInt(element));
  const caption = (position: Position): string => {
    const members = membersOf(position);
    const among = (set: bigint): number[] => members.filter((member) => (set >> BigInt(member)) & 1n);
    const covers = members.flatMap((lower) => {
      const further = among(higher(lower)).reduce((set, upper) => set | higher(upper), 0n);
      return among(higher(lower) & ~further).map((upper) => `${labels[lower]}<${labels[upper]}`);
    });
    return covers.length > 0 ? `An element goes with all above it: ${covers.join(", ")}.` : "";
  };
  return setOf((element) => labels[element], caption);
}

const subsets: Notation = setOf(
  (subset) => `{${membersOf([subset]).map((element) => element + 1)}}`,
  () => "A subset goes with all that contain it.",
);

const head: Notation = {
  ...heaps,
  picture: undefined,
  caption: () => "The place of a head. A move leaves the heads that it makes.",
};

const token = ({ nameOf }: NodeNames): Notation => ({ name: ([node]) => nameOf(node), size: ([node]) => node + 1 });

const BY_FAMILY: Readonly<Record<string, (args: Arguments) => Notation>> = {
  "fibonacci-nim": () => tag("2"),
  "alpha-tag": (args) => tag(args.text("alpha")),
  "turn-limited-nim": turnLimited,
  "weighted-half-nim": () => ({
    ...heaps,
    picture: (rows) => ({ kind: "weights", rows }),
    caption: ([heavy, light]) =>
      `${heavy} of weight 2 and ${light} of weight 1. A weight of at most ${heavy + Math.floor(light / 2)} may be taken.`,
  }),
  "tower-nim": () => ({ ...heaps, caption: () => "Only the first heap may be lowered." }),
  "rotisserie-nim": () => ({ ...heaps, caption: () => "Only the first heap may be lowered, and it then goes last." }),
  chomp: () => ({
    ...heaps,
    name: (rows) => rows.filter((length) => length > 0).join(","),
    picture: (rows) => ({ kind: "bar", rows: rows.filter((length) => length > 0) }),
    caption: () => "The first cell of the first row is poisoned, and stays.",
  }),
  "divisor-game": () => ({
    ...heaps,
    picture: undefined,
    caption: (tops) => `The divisors of ${tops.join(" and of ")} are left.`,
  }),
  "poset-game": poset,
  "subset-takeaway": () => subsets,
};

/** A part's name, at any size. */
export function nameOf({ name, taking }: Notation, part: Part): string {
  return isSmall(part) ? name(part) : (taking ? part.slice(0, 1) : part).map(spellHeap).join(",");
}

export function notationOf(game: Game): Notation {
  if (game.nodes) return token(game.nodes);
  if (game.coins) return head;
  const { name, args } = familyOf(game);
  return BY_FAMILY[name]?.(args) ?? heaps;
}
