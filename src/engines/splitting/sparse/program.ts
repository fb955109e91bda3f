// Writes the whole guess for one game as straight-line code, for games with few rare heaps and small values. There the
// near moves often decide a guess, and loops over lists would cost more than the work in them.
//
// It guesses 16 heaps at once, and holds each heap's rank as a set with one member, in a vector for each chunk (see
// assembly/splitting/sparse/sets.ts). A move is then a shift of those vectors, an exchange of bits and an OR, and the
// mex is an addition. Near moves read the very heaps that are being guessed, so they are applied in rounds, each to the
// guesses of the round before. A heap depends only on earlier ones, so each round settles at least one more, and
// guesses that a round leaves unchanged are all right.
//
// A slot's *reach* is the set of the ranks of the common heaps that lie a take back from it, counting from the least
// take that splits. So one term for each rare heap serves all takes. The reaches lie in a ring for each chunk, and each
// ring is stored twice in a row, so that every partner is at a constant offset.
//
// The guess holds only the first `chunks` chunks. It stops at a heap whose moves give all their ranks, and does not
// start just after such a heap or a rare one. The rings hold every rank.
import { CHUNK_RANKS, LANES } from "../../../generated/splitting.js";
import { type Code, i8x16, i16x8, i32, v128 } from "../../../runtime/codegen/instructions.js";
import { FunctionWriter, type Local } from "../../../runtime/codegen/module-writer.js";
import { MOST_FIXED_ROUNDS, VECTORS_AT_ONCE } from "./tuning.js";

/** A move to the heap `distance` back, and to a rare heap of this rank; 0 if it leaves only the one. */
export interface Term {
  readonly distance: number;
  readonly rank: number;
}

export interface Recurrence {
  /** All ranks are below this, a power of two of at most 128. */
  readonly rankBound: number;
  readonly chunks: number;
  /** The splits with a rare part, after the least take. */
  readonly splits: readonly Term[];
  /** How much more than the least each take that splits removes; at most LANES. */
  readonly furtherTakes: readonly number[];
  /** The takes that leave one heap and turn a common value into a common one; at most LANES. */
  readonly oneHeapTakes: readonly number[];
  /** A power of two, at least LANES more than every distance. */
  readonly ringLength: number;
  commonValue(rank: number, parity: number): number;
}

/** Both work on slots [from, to), which are multiples of LANES. The other arguments are addresses. */
export interface Program {
  /** Fills the rings from the ranks. */
  fillRings(from: number, to: number, rings: number, lows: number, highs: number): void;
  /** Stores guesses with their ranks. Returns `to`, or the first slot that it cannot guess. */
  guess(from: number, to: number, rings: number, lows: number, highs: number, values: number): number;
}

/** A vector for each chunk. */
type Sets = readonly Code[];

export const ringCountOf = ({ rankBound }: Recurrence): number => Math.ceil(rankBound / CHUNK_RANKS);
/** With a cache line more, so that the rings do not compete for the same ones. */
export const ringBytesOf = ({ ringLength }: Recurrence): number => 2 * ringLength + 64;

const splat = (byte: number): Code => v128.const(() => byte);
const union = (vectors: readonly Code[]): Code => (vectors.length > 0 ? vectors.reduce(v128.or) : splat(0));

/** The 16 lanes that begin `distance` before `current`. */
function shifted(previous: Code, current: Code, distance: number): Code {
  if (distance % LANES === 0) return distance === 0 ? current : previous;
  return i8x16.shuffle(previous, current, (lane) => LANES + lane - distance);
}

/** What the two functions share: their loop over slots, and the rings. */
class SlotLoop {
  readonly writer: FunctionWriter;
  readonly slot: Local;
  readonly lows: Local;
  readonly highs: Local;
  private readonly rings: Local;

  constructor(
    readonly game: Recurrence,
    parameterCount: number,
    results: "i32"[],
  ) {
    this.writer = new FunctionWriter(Array(parameterCount).fill("i32"), results);
    [this.slot, , this.rings, this.lows, this.highs] = this.writer.parameters;
  }

  vector(value: Code): Local {
    return this.writer.local("v128", value);
  }

  /** Computes a vector for each chunk at this point. */
  sets(vectorOf: (chunk: number) => Code, length: number = this.game.chunks): Local[] {
    return Array.from({ length }, (_, chunk) => this.vector(vectorOf(chunk)));
  }

  /** `writeBody` is given the address of the slot in the first ring. */
  repeat(writeBody: (place: Local) => void): void {
    const { writer, slot } = this;
    writer.loop((start) => {
      writeBody(this.place());
      writer.assign(slot, i32.add(slot, i32.const(LANES)));
      writer.branchIf(start, i32.ltS(slot, writer.parameters[1]));
    });
  }

  place(): Local {
    return this.writer.local("i32", i32.add(this.rings, i32.and(this.slot, i32.const(this.game.ringLength - 1))));
  }

  loadReach(place: Local, chunk: number, distance: number): Code {
    return v128.load(place, chunk * ringBytesOf(this.game) + this.game.ringLength - distance);
  }

  storeReaches(place: Local, reaches: Sets): void {
    for (const [chunk, reach] of reaches.entries()) {
      for (const copy of [0, this.game.ringLength]) {
        this.writer.emit(v128.store(place, chunk * ringBytesOf(this.game) + copy, reach));
      }
    }
  }

  /** The ranks that the table has for the 16 slots from `distance` back. */
  storedRanks(distance: number, chunks: number): Local[] {
    const at = (array: Local): Code => v128.load(i32.add(array, i32.sub(this.slot, i32.const(distance))), 0);
    const lows = this.vector(at(this.lows));
    const highs = this.vector(at(this.highs));
    return this.sets((chunk) => {
      const bits = v128.const((low) => (low >> 3 === chunk % 2 ? 1 << (low & 7) : 0));
      return v128.and(i8x16.swizzle(bits, lows), i8x16.eq(highs, splat(chunk >> 1)));
    }, chunks);
  }

  /** XORs every member of a chunk by `width`, which is 1, 2 or 4. */
  private swapBits(members: Code, width: number): Code {
    const set = this.vector(members);
    const lower = splat({ 1: 0x55, 2: 0x33, 4: 0x0f }[width] ?? 0);
    const bits = i32.const(width);
    return v128.or(i16x8.shl(v128.and(set, lower), bits), v128.and(i16x8.shrU(set, bits), lower));
  }

  /**
   * V8 puts off arithmetic until its result is used, and would run out of registers for all that waits. So a result is
   * stored where nothing reads it, after the first ring, and then it is computed here.
   */
  computeNow(value: Code): Local {
    const local = this.vector(value);
    this.writer.emit(v128.store(this.rings, 2 * this.game.ringLength, local));
    return local;
  }

  /**
   * The union of `others`, and of the `vectors` with each member XORed by the last three bits of the `rank`. Those
   * whose ranks agree in a bit share the exchange for that bit.
   */
  sum(terms: readonly { rank: number; vector: Code }[], others: readonly Code[] = [], width: number = 4): Code {
    if (width === 0) {
      const vectors = [...others, ...terms.map(({ vector }) => vector)];
      while (vectors.length > VECTORS_AT_ONCE)
        vectors.unshift(this.computeNow(union(vectors.splice(0, VECTORS_AT_ONCE))));
      return union(vectors);
    }
    const [plain, exchanged] = [0, width].map((bit) => terms.filter(({ rank }) => (rank & width) === bit));
    if (exchanged.length === 0) return this.sum(plain, others, width >> 1);
    const before = others.map((other) => this.vector(other));
    const swapped = this.swapBits(this.sum(exchanged, [], width >> 1), width);
    return this.sum(plain, [this.computeNow(union([...before, swapped]))], width >> 1);
  }
}

function writeFillRings(game: Recurrence): FunctionWriter {
  const loop = new SlotLoop(game, 5, []);
  loop.repeat((place) => {
    const ofTakes = [0, ...game.furtherTakes].map((distance) => loop.storedRanks(distance, ringCountOf(game)));
    loop.storeReaches(
      place,
      loop.sets((chunk) => union(ofTakes.map((ranks) => ranks[chunk])), ringCountOf(game)),
    );
  });
  return loop.writer;
}

/** Each set's least absent rank, as a set. It is empty if all are present. */
function mexOf(loop: SlotLoop, sets: Sets): Local[] {
  let lowerAreFull: Code | undefined;
  return loop.sets((chunk) => {
    const least = v128.andNot(i8x16.sub(sets[chunk], splat(255)), sets[chunk]);
    const mex = lowerAreFull ? v128.and(least, lowerAreFull) : least;
    const isFull = i8x16.eq(sets[chunk], splat(255));
    lowerAreFull = loop.vector(lowerAreFull ? v128.and(lowerAreFull, isFull) : isFull);
    return mex;
  });
}

/** Stores the ranks and values of 16 guesses, and returns if one has none. */
function storeGuesses(loop: SlotLoop, guesses: Sets): void {
  const { writer, slot, game } = loop;
  let bits: Code = guesses[0];
  let skipped: Code = splat(0);
  for (const guess of guesses.slice(1)) {
    skipped = i8x16.add(skipped, v128.and(i8x16.eq(bits, splat(0)), splat(CHUNK_RANKS)));
    bits = loop.vector(v128.or(bits, guess));
  }
  const ranks = loop.vector(i8x16.add(skipped, i8x16.popcnt(i8x16.add(bits, splat(255)))));
  const ranksInSets = Math.min(game.rankBound, game.chunks * CHUNK_RANKS);
  const hasBands = ranksInSets > 16;
  const lows = hasBands ? loop.vector(v128.and(ranks, splat(15))) : ranks;
  const highs = loop.vector(hasBands ? v128.and(i16x8.shrU(ranks, i32.const(4)), splat(15)) : splat(0));
  writer.emit(v128.store(i32.add(loop.lows, slot), 0, lows));
  writer.emit(v128.store(i32.add(loop.highs, slot), 0, highs));

  // A common value is an XOR of one part for the low, one for the band and one for the slot's parity.
  const change = (rank: number, parity: number): number => game.commonValue(rank, parity) ^ game.commonValue(0, 0);
  const ofLows = v128.const((low) => change(low % game.rankBound, 0));
  const ofBands = v128.const((band) => change((16 * band) % game.rankBound, 0));
  const parts = [i8x16.swizzle(ofLows, lows), v128.const((lane) => game.commonValue(0, lane % 2))];
  if (hasBands) parts.push(i8x16.swizzle(ofBands, highs));
  const values = loop.vector(parts.reduce(v128.xor));
  const address = writer.local("i32", i32.add(writer.parameters[5], i32.shl(slot, i32.const(1))));
  writer.emit(v128.store(address, 0, i16x8.extendLowI8x16U(values)));
  writer.emit(v128.store(address, 16, i16x8.extendHighI8x16U(values)));

  const beyond = writer.local("i32", i8x16.bitmask(i8x16.add(ranks, splat(128 - ranksInSets))));
  writer.if(beyond, () => writer.return(i32.add(slot, i32.ctz(beyond))));
}

function writeGuess(game: Recurrence): FunctionWriter {
  const loop = new SlotLoop(game, 6, ["i32"]);
  const { writer } = loop;
  const far = game.splits.filter(({ distance }) => distance >= LANES);
  const near = [
    ...game.splits.filter(({ distance }) => distance < LANES).map((term) => ({ ...term, isSplit: true })),
    ...game.oneHeapTakes.map((distance) => ({ distance, rank: 0, isSplit: false })),
  ];
  const previous = loop.storedRanks(LANES, game.chunks);
  const hasNoRank = (sets: Sets): Code => i8x16.eq(union(sets), splat(0));
  const unfit = v128.or(hasNoRank(previous), hasNoRank(loop.storedRanks(2 * LANES, game.chunks)));
  writer.if(v128.anyTrue(unfit), () => writer.return(loop.slot));
  const firstPlace = loop.place();
  const previousReaches = loop.sets((chunk) => loop.loadReach(firstPlace, chunk, LANES));
  const reachesOf = (guesses: Sets): Local[] =>
    loop.sets((chunk) =>
      union([0, ...game.furtherTakes].map((take) => shifted(previous[chunk], guesses[chunk], take))),
    );
  const assign = (locals: readonly Local[], sets: Sets): void => {
    for (const [chunk, local] of locals.entries()) writer.assign(local, sets[chunk]);
  };

  loop.repeat((place) => {
    // A load that spans two recent stores would have to wait for both to reach the cache.
    const olderReaches = loop.sets((chunk) => loop.loadReach(place, chunk, 2 * LANES));
    const farSets = loop.sets((chunk) => {
      const terms = far.map(({ distance, rank }) => {
        const source = chunk ^ (rank >> 3);
        const vector =
          distance < 2 * LANES && source < game.chunks
            ? shifted(olderReaches[source], previousReaches[source], distance - LANES)
            : loop.loadReach(place, source, distance);
        return { rank, vector };
      });
      return loop.computeNow(loop.sum(terms));
    });
    const round = (guesses: Sets): Local[] => {
      const reaches = reachesOf(guesses);
      const sets = loop.sets((chunk) => {
        const terms = near.flatMap(({ distance, rank, isSplit }) => {
          const source = chunk ^ (rank >> 3);
          const [earlier, current] = isSplit ? [previousReaches, reaches] : [previous, guesses];
          return source < game.chunks ? [{ rank, vector: shifted(earlier[source], current[source], distance) }] : [];
        });
        return loop.sum(terms, [farSets[chunk]]);
      });
      return mexOf(loop, sets);
    };

    // Each round settles as many more heaps as the nearest move is long.
    const enoughRounds = Math.ceil(LANES / Math.min(LANES, ...near.map(({ distance }) => distance)));
    let guesses = loop.sets(() => splat(0));
    if (enoughRounds <= MOST_FIXED_ROUNDS) for (let count = 0; count < enoughRounds; count++) guesses = round(guesses);
    else {
      guesses = mexOf(loop, farSets);
      writer.loop((again) => {
        const next = round(guesses);
        const changes = loop.vector(union(next.map((guess, chunk) => v128.xor(guess, guesses[chunk]))));
        assign(guesses, next);
        writer.branchIf(again, v128.anyTrue(changes));
      });
    }
    const reaches = reachesOf(guesses);
    loop.storeReaches(place, [...reaches, ...Array(ringCountOf(game) - game.chunks).fill(splat(0))]);
    storeGuesses(loop, guesses);
    assign(previous, guesses);
    assign(previousReaches, reaches);
  });
  writer.emit(loop.slot);
  return writer;
}

export function writeProgram(game: Recurrence): Record<keyof Program, FunctionWriter> {
  return { fillRings: writeFillRings(game), guess: writeGuess(game) };
}
