// Every shape whose moves are data, as a program.
import { type Game, type Shape, tableHeaps } from "../../../games/game.js";
import { conjuncts } from "../../../games/rule/lower.js";
import type { Loop, Move, Program } from "../../../games/rule/program.js";
import { attempt } from "../../../games/rule/structure/budget.js";
import { programBehind } from "../../../games/rule/structure/index.js";
import {
  add,
  atLeast,
  constant,
  lookUp,
  ONE,
  operate,
  substitute,
  subtract,
  type Term,
  variable,
} from "../../../games/rule/terms.js";
import { type LatticeShape, type Ray, spellVector, strandsOfRay, vectorsOf } from "../../../games/shapes/lattice.js";
import {
  LEAVES_NOTHING,
  LEAVES_ONE,
  LEAVES_THREE,
  LEAVES_TWO,
  type SplittingShape,
} from "../../../games/shapes/splitting.js";
import { orderOf } from "./order.js";

const ENDLESS = Number.POSITIVE_INFINITY;
const HEAP = variable(0);

/** A lookup's key must tell one function from another. */
const callbackNumbers = new WeakMap<object, number>();
let callbackCount = 0;

function gateOf({ whenEachHeap }: Ray, heaps: readonly Term[]): Term[] {
  if (!whenEachHeap) return [];
  if (!callbackNumbers.has(whenEachHeap)) callbackNumbers.set(whenEachHeap, ++callbackCount);
  const key = `callback ${callbackNumbers.get(whenEachHeap)}`;
  const table = { key, isTest: true, at: (size: number) => Number(size >= 0 && Boolean(whenEachHeap(size))) };
  return heaps.map((heap) => lookUp(table, heap));
}

function ofLattice(shape: LatticeShape, count: number): Program {
  const heaps = Array.from({ length: count }, (_, heap) => variable(heap));
  const { rays = [], vectors = [], terminal } = shape;
  const moves = rays.map((ray): Move => {
    const strands = strandsOfRay(ray);
    const firsts = strands.map(({ first }) => first);
    const text = `the ray ${spellVector(ray.step)}`;
    return { kind: "ray", text, firsts, step: ray.step, count: strands[0].count, openIf: gateOf(ray, heaps) };
  });
  if (typeof vectors === "function") {
    const upTo = (corner: readonly number[]): (readonly number[])[] =>
      vectorsOf(shape, count, Math.max(...corner)).filter((one) => one.every((take, heap) => take <= corner[heap]));
    moves.push({ kind: "set", text: "the vectors", upTo, openIf: [] });
  } else if (vectors.length > 0) moves.push({ kind: "vectors", text: "the vectors", vectors, openIf: [] });
  return { heaps: count, moves, terminal: terminal && atLeast(constant(terminal.sumAtMost), add(...heaps)) };
}

/** The runs of amounts between the excluded ones. */
function allBut(excluded: readonly number[]): Move[] {
  const runs = [0, ...excluded].map((last, at) => ({ first: last + 1, count: (excluded[at] ?? ENDLESS) - last - 1 }));
  const text = "the amounts";
  const lone = runs.filter(({ count }) => count === 1).map(({ first }) => [first]);
  const rays = runs
    .filter(({ count }) => count > 1)
    .map(({ first, count }): Move => ({ kind: "ray", text, firsts: [[first]], step: [1], count, openIf: [] }));
  return lone.length > 0 ? [{ kind: "vectors", text, vectors: lone, openIf: [] }, ...rays] : rays;
}

/** Takes `take` and leaves `count` heaps in ascending order, the last at least `gap` above the one before. */
function leaving(take: number, count: number, gap: number): Move {
  const parts: Term[] = [];
  const loops: Loop[] = [];
  let rest = subtract(HEAP, constant(take));
  for (let left = count; left > 1; left--) {
    const most = operate("divide", subtract(rest, constant(gap)), constant(left));
    loops.push({ name: "ab"[loops.length], least: [parts.at(-1) ?? ONE], most: [most] });
    parts.push(variable(loops.length));
    rest = subtract(rest, variable(loops.length));
  }
  const conditions = count > 1 ? [] : [count === 1 ? atLeast(rest, ONE) : operate("zero", rest)];
  const ranges = loops.flatMap(({ least, most }, at) => [atLeast(parts[at], least[0]), atLeast(most[0], parts[at])]);
  const nest = { loops, conditions, stated: [...conditions, ...ranges], parts: [...parts, rest].map((size) => [size]) };
  return { kind: "loop", text: `take ${take} and leave ${count} heaps`, nest };
}

const ofCode = ({ digits, unequal }: SplittingShape): Move[] =>
  digits.flatMap((digit, take) =>
    [LEAVES_NOTHING, LEAVES_ONE, LEAVES_TWO, LEAVES_THREE].flatMap((bit, count) =>
      digit & bit ? leaving(take, count, Number(Boolean(unequal))) : [],
    ),
  );

function ofShape(shape: Shape, heaps: number): Program | undefined {
  const amounts = { text: "the amounts", openIf: [] };
  switch (shape.kind) {
    case "rule":
      return shape.program;
    case "lattice":
      return ofLattice(shape, heaps);
    case "subtraction":
      return { heaps, moves: [{ kind: "vectors", ...amounts, vectors: shape.moves.map((take) => [take]) }] };
    case "infinite-subtraction": {
      const upTo = ([most]: readonly number[]): number[][] => Array.from(shape.movesUpTo(most), (take) => [take]);
      return { heaps, moves: [{ kind: "set", ...amounts, upTo }] };
    }
    case "all-but":
      return { heaps, moves: allBut(shape.excluded) };
    case "splitting":
      return { heaps, moves: ofCode(shape) };
    default:
      // A new kind must not fall to the search unnoticed.
      shape.kind satisfies "sieve";
      return undefined;
  }
}

/**
 * An order must hold for all that a loop gives, valid or not. In "a & n-a; valid n>0" it holds only once the loop tests
 * its parts, which is otherwise left to the cells.
 */
function withOrderIfAny(program: Program): Program {
  const { valid } = program;
  if (!valid || !program.moves.some(({ kind }) => kind === "loop") || orderOf(program)) return program;
  const tested = (move: Move): Move => {
    if (move.kind !== "loop") return move;
    const { conditions, parts } = move.nest;
    const tests = parts.flatMap((part) => conjuncts(substitute(valid, (heap) => part[heap])));
    return {
      ...move,
      nest: { ...move.nest, conditions: [...conditions, ...tests], stated: [...move.nest.stated, ...tests] },
    };
  };
  const stricter = attempt(() => ({ ...program, moves: program.moves.map(tested) }));
  return stricter && orderOf(stricter) ? stricter : program;
}

const programs = new WeakMap<Shape, Program | undefined>();

/** For the heaps of the game's tables. A `valid` that is written in JavaScript is no part of it. */
export function programOf(game: Game): Program | undefined {
  const { shape } = game;
  if (shape && !programs.has(shape)) {
    const program = programBehind(shape) ?? ofShape(shape, tableHeaps(game));
    programs.set(shape, program && withOrderIfAny(program));
  }
  return shape && programs.get(shape);
}
