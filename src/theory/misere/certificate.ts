// Checks a saved quotient against a game's rules, with no search and no trust. The generators' actions, the P-portion
// and the pretending function are the certificate; every other field is worked out from them again and compared.
import { NimberError } from "../../errors.js";
import type { Game } from "../../games/game.js";
import { Arena } from "./arena.js";
import type { Budget } from "./budget.js";
import { actionOf, type Candidate, elementOf, orderOf } from "./candidate.js";
import { HeapMoves, requireHeapGame } from "./heap-moves.js";
import { provePeriod, theoremOf } from "./periodicity.js";
import { FORMAT, type Presentation, present, VERSION } from "./presentation.js";
import { generatedBy, restrictedTo } from "./reduce.js";
import { Verifier } from "./verifier.js";

/** Why a certificate does not hold. `position` is the least sum of heaps whose outcome it gets wrong. */
export interface Flaw {
  readonly reason: string;
  readonly position?: readonly number[];
}

interface Certificate {
  readonly actions: readonly Uint32Array[];
  readonly isP: Uint8Array;
  readonly phi: Uint32Array;
  readonly fields: Readonly<Record<string, unknown>>;
}

/** `name` stands for it in a message. */
function readCertificate(given: unknown, name: string, budget: Budget): Certificate {
  const fault = (cause: string): NimberError => new NimberError("BAD_FILE", `${name} ${cause}`);
  const fields = (given ?? {}) as Certificate["fields"];
  const { format, version, order, generators } = fields;
  if (format !== FORMAT) throw fault(`is no saved quotient: it lacks "format": "${FORMAT}"`);
  if (version !== VERSION) {
    throw fault(`has version ${JSON.stringify(version)} of its format, and this nimber reads version ${VERSION}`);
  }
  if (typeof order !== "number" || !Number.isInteger(order) || order < 1) throw fault('needs an "order" from 1 up');
  function readElements(list: unknown, what: string): Uint32Array {
    const isElement = (item: number): boolean => Number.isInteger(item) && item >= 0 && item < (order as number);
    if (Array.isArray(list) && Array.from(list).every(isElement)) return Uint32Array.from(list);
    throw fault(`needs ${what} as a list of elements, which are whole numbers below its order, ${order}`);
  }
  if (!Array.isArray(generators)) throw fault('needs a list of "generators"');
  const actions = Array.from(generators, (generator) => readElements(generator?.action, `each generator's "action"`));
  if (actions.some(({ length }) => length !== order) || (actions.length === 0 && order > 1)) {
    throw fault(`needs generators whose "action" has an entry for each of its ${order} elements`);
  }
  const phi = readElements(fields.phi, '"phi"');
  if (phi.length === 0) throw fault('needs "phi" to start with the element of heap 0');
  budget.hold(4 * order * (actions.length + new Set(phi).size) + 16 * phi.length);
  const isP = new Uint8Array(order);
  for (const element of readElements(fields.pPortion, '"pPortion"')) isP[element] = 1;
  return { actions, isP, phi, fields };
}

/** Maps that commute, and take element 0 to every other, are the multiplications of a commutative monoid. */
async function candidateOf({ actions, isP, phi }: Certificate, budget: Budget): Promise<Candidate | Flaw> {
  for (const [index, first] of actions.entries()) {
    for (const second of actions.slice(0, index)) {
      if (budget.spend(isP.length)) await budget.job.yield();
      if (first.some((product, element) => second[product] !== first[second[element]])) {
        return { reason: "its generators do not commute" };
      }
    }
  }
  const monoid = await generatedBy(actions.length > 0 ? actions : [new Uint32Array(1)], isP, budget);
  if (orderOf(monoid) < isP.length) return { reason: "its generators do not reach every element" };
  if (actions.some((action, index) => action.some((product, element) => product !== monoid.actions[index][element]))) {
    return { reason: "its elements are not numbered in the order of their least positions" };
  }
  const byElement: Uint32Array[] = [];
  const heapActions = Array.from(phi, (element) => (byElement[element] ??= actionOf(monoid, element)));
  return generatedBy(heapActions, isP, budget);
}

async function flawInPlay(game: Game, candidate: Candidate, budget: Budget): Promise<Flaw | undefined> {
  const { actions, isP } = candidate;
  if (isP[0] !== 0) return { reason: "it calls the empty position P", position: [] };
  const moves = new HeapMoves(game, budget);
  for (const [heap, action] of actions.entries()) {
    await moves.listUpTo(heap);
    budget.job.report(heap, actions.length);
    if (!moves.hasMove(heap) && action[0] !== 0) return { reason: `heap ${heap} has no move, and is not the identity` };
  }
  const position = await Arena.use(budget, (arena) => new Verifier(arena, moves).leastFailure(candidate, 0));
  if (!position) return undefined;
  const [said, truth] = isP[elementOf(candidate, position)] ? "PN" : "NP";
  return { reason: `it calls ${position.join("+")} ${said}, and that position is ${truth}`, position };
}

/** The quotient that the certificate proves, or the first thing that is wrong with it. */
export async function checkCertificate(
  game: Game,
  given: unknown,
  name: string,
  budget: Budget,
): Promise<Presentation | Flaw> {
  requireHeapGame(game);
  const certificate = readCertificate(given, name, budget);
  const unreduced = await candidateOf(certificate, budget);
  if ("reason" in unreduced) return unreduced;
  const flaw = await flawInPlay(game, unreduced, budget);
  if (flaw) return flaw;
  const candidate = await restrictedTo(unreduced, unreduced.actions.length - 1, budget);
  const { fields } = certificate;
  const theorem = fields.solved ? theoremOf(game) : undefined;
  const periodicity = theorem && provePeriod(candidate, theorem);
  if (fields.solved && !periodicity) return { reason: `its heaps prove no period of ${game.name}` };
  const proved = await present({ candidate, periodicity }, budget);
  // Programs that rewrite JSON may put the keys of a generator in another order.
  const spell = (value: unknown): string => JSON.stringify(value, ["name", "heap", "action"]);
  const [key, value] =
    Object.entries(proved).find(([at, own]) => at in fields && spell(fields[at]) !== spell(own)) ?? [];
  if (key === undefined) return proved;
  return { reason: `its "${key}" ${Array.isArray(value) ? "does not follow from its tables" : `should be ${value}`}` };
}
