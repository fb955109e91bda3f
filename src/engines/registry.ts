// Which engine computes each kind of shape, and what that engine can do. Each is loaded on first use, so that a page
// downloads only those that it needs.
import type { Game, Position, Shape } from "../games/game.js";
import type { ShapeOfKind } from "../games/shapes/kinds.js";
import type { OneHeapShape } from "../reference/one-heap.js";
import type { Job } from "../runtime/job.js";
import { orderOf } from "./compiled/proofs/order.js";
import { programOf } from "./compiled/proofs/program-of.js";
import type { ColdBatches, Estimate, Stream, StreamRequest } from "./stream.js";

/** What a request may ask beyond the plain game on a cube. */
export type Extra = "corner" | "pass" | "block";
export const ALL_EXTRAS: readonly Extra[] = ["corner", "pass", "block"];

/** Computes every value of one game, using no formula and no period. */
export interface TableEngine {
  readonly method: "kernel" | "search" | "reference";
  /** The cost of one row, in the planner's steps. */
  readonly stepsPerRow: number;
  /** The extras that each function heeds. It is never called with any other: `generalEngineFor` serves then. */
  readonly honours?: { readonly [Call in "openTable" | "findCold" | "valuesAt"]?: readonly Extra[] };
  openTable(request: StreamRequest): Promise<Stream>;
  /** Without it, or if it gives undefined, `explain` times the engine on small boxes. */
  estimateTable?(request: StreamRequest): Promise<Estimate | undefined>;
  /** The cold positions. Undefined where they come no cheaper than the table. */
  findCold?(request: StreamRequest): Promise<ColdBatches | undefined>;
  /** Undefined where `findCold` is. */
  estimateCold?(request: StreamRequest): Promise<Estimate | undefined>;
  /** The values of a few positions, from less than the whole cube that holds them. Undefined if it has no way. */
  valuesAt?(
    positions: readonly Position[],
    job: Job,
    outcomes: StreamRequest["outcomes"],
    variant: Pick<StreamRequest, "pass" | "block">,
  ): Promise<Uint32Array | undefined>;
}

/** A step is what a kernel spends on one row. Listing a position's options takes very many, whatever the game. */
export const SEARCH_STEPS: number = 10_000;
/** Compiled code may run loops at each row, so a formula comes before it. */
const COMPILED_STEPS = 2000;
const HONOURS_ALL = { openTable: ALL_EXTRAS, findCold: ALL_EXTRAS, valuesAt: ALL_EXTRAS };
const KERNEL = { method: "kernel", stepsPerRow: 1 } as const;

type OpenReference<Shaped> = (shape: Shaped, game: Game, request: StreamRequest) => Promise<Stream>;

interface Entry<Shaped> {
  engine(shape: Shaped, game: Game, misere: boolean): TableEngine;
  readonly reference: OpenReference<Shaped>;
}

const search = (game: Game): TableEngine => ({
  method: "search",
  honours: { openTable: ALL_EXTRAS },
  stepsPerRow: SEARCH_STEPS,
  openTable: async (request) => (await import("./graph/index.js")).openGraph(game, request),
});

const subtraction = (shape: ShapeOfKind<"subtraction" | "infinite-subtraction" | "all-but">): TableEngine => ({
  openTable: async (request) => (await import("./subtraction/index.js")).openSubtraction(shape, request),
  ...KERNEL,
});

const loadCompiled = () => import("./compiled/index.js");

const compiled = (game: Game): TableEngine => ({
  method: "kernel",
  stepsPerRow: COMPILED_STEPS,
  honours: HONOURS_ALL,
  openTable: async (request) => (await loadCompiled()).openCompiled(game, request),
  estimateTable: async (request) => (await loadCompiled()).estimateCompiled(game, request),
  valuesAt: async (positions, job, outcomes, variant) =>
    (await loadCompiled()).compiledValues(game, positions, { job, outcomes, ...variant }),
  findCold: async (request) => (await import("./compiled/cold/index.js")).findCold(game, request),
  estimateCold: async (request) => (await import("./compiled/cold/index.js")).estimateCold(game, request),
});

/** The engine that heeds every extra: compiled code if the game's moves are data and have an order, or else the search. */
export function generalEngineFor(game: Game): TableEngine {
  const program = programOf(game);
  return program && orderOf(program) ? compiled(game) : search(game);
}

const oneHeapReference: OpenReference<OneHeapShape> = async (shape, _, request) =>
  (await import("../reference/one-heap-stream.js")).openOneHeapReference(shape, request);

const rulesReference: OpenReference<unknown> = async (_, game, request) =>
  (await import("../reference/rules.js")).openRulesReference(game, request);

const REGISTRY: { readonly [Kind in Shape["kind"]]: Entry<ShapeOfKind<Kind>> } = {
  subtraction: { engine: subtraction, reference: oneHeapReference },
  "all-but": { engine: subtraction, reference: oneHeapReference },
  "infinite-subtraction": {
    engine: (shape) => ({
      ...subtraction(shape),
      findCold: async (request) => (await import("./subtraction/index.js")).coldSubtraction(shape, request),
    }),
    reference: oneHeapReference,
  },
  splitting: {
    engine: (shape) => ({
      openTable: async (request) => (await import("./splitting/index.js")).openSplitting(shape, request),
      ...KERNEL,
    }),
    reference: oneHeapReference,
  },
  lattice: {
    engine: (shape, game) => ({
      honours: HONOURS_ALL,
      ...KERNEL,
      ...(typeof shape.vectors === "function" && { stepsPerRow: COMPILED_STEPS }),
      estimateTable: async (request) => (await import("./lattice/index.js")).estimateLattice(game, request),
      openTable: async (request) => (await import("./lattice/index.js")).openLattice(game, request),
      findCold: async (request) => (await import("./lattice/cold.js")).coldLattice(game, request),
      estimateCold: async (request) => (await import("./lattice/cold.js")).estimateColdLattice(game, request),
      valuesAt: async (positions, job, outcomes, variant) =>
        (await import("./lattice/index.js")).latticeValues(game, positions, { job, outcomes, ...variant }),
    }),
    reference: async (_, game, request) =>
      (await import("../reference/lattice.js")).openLatticeReference(game, request),
  },
  sieve: {
    // A sieve's recurrence is one of Grundy values, and says nothing of misere play.
    engine: (shape, game, misere) =>
      misere
        ? search(game)
        : {
            ...KERNEL,
            openTable: async (request) => (await import("./sieve.js")).openSieve(game.name, shape, request),
          },
    reference: rulesReference,
  },
  rule: { engine: (_, game) => generalEngineFor(game), reference: rulesReference },
};

const SHAPELESS: Entry<unknown> = { engine: (_, game) => search(game), reference: rulesReference };

const entryFor = ({ shape }: Game): Entry<unknown> => (shape ? (REGISTRY[shape.kind] as Entry<unknown>) : SHAPELESS);

/** In normal play and in misere play. Each approach asks while it plans, which is much of the time of a cached answer. */
const enginesByGame = new WeakMap<Game, TableEngine[]>();

/** The kernel for the game's shape, or the search if it has none. */
export function engineFor(game: Game, misere: boolean): TableEngine {
  const engines = enginesByGame.get(game) ?? [];
  engines[Number(misere)] ??= entryFor(game).engine(game.shape, game, misere);
  // A rule has no shape in a browser until the planner is loaded.
  if (game.shape) enginesByGame.set(game, engines);
  return engines[Number(misere)];
}

/** The plain solver that the game's engine is tested against. */
export const referenceFor = (game: Game): TableEngine => ({
  method: "reference",
  stepsPerRow: SEARCH_STEPS,
  openTable: (request) => entryFor(game).reference(game.shape, game, request),
});
