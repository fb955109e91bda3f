// A request's parameters. Only those that a method lists ever reach the library, and none of them is a path, so no
// option of the library, present or future, can make the server open a file.
import { LosslessNumber } from "lossless-json";
import { badOption, quoted } from "../../errors.js";
import { isRecord } from "./messages.js";

interface Kind {
  /** Completes "NAME must be ...". */
  readonly wanted: string;
  fits(given: unknown): boolean;
}

const isText = (given: unknown): boolean => typeof given === "string";
const isScalar = (given: unknown): boolean => isText(given) || typeof given === "number";
const listOf = (fits: Kind["fits"]) => (given: unknown) => Array.isArray(given) && given.every(fits);
const oneOrMore = (fits: Kind["fits"]) => (given: unknown) => fits(given) || listOf(fits)(given);

const flag: Kind = { wanted: "true or false", fits: (given) => typeof given === "boolean" };
const text: Kind = { wanted: "text", fits: isText };
const texts: Kind = { wanted: "text, or a list of texts", fits: oneOrMore(isText) };
const scalar: Kind = { wanted: "a number or text", fits: isScalar };
const scalars: Kind = { wanted: "a number or text, or a list of them", fits: oneOrMore(isScalar) };

const isPart = (given: unknown): boolean =>
  isRecord(given) && Object.keys(given).length === 2 && isText(given.game) && scalars.fits(given.position);

const line: Kind = {
  wanted: 'a sequence such as {"slope":"phi","offset":"1/2"}',
  fits: (given) => isRecord(given) && Object.keys(given).every((key) => key === "slope" || key === "offset"),
};

/** The library checks what a value means. These check only its type, where JavaScript would take "false" for true. */
const KINDS = {
  ...{ misere: flag, pass: flag, pairs: flag, progress: flag },
  ...{ engine: text, along: text, order: text, column: text, of: text, as: text, task: text, format: text },
  ...{ kind: text, theme: text, name: text, slope: text, offset: text, over: text, system: text },
  ...{ threads: scalar, memory: scalar, block: scalar, from: scalar, terms: scalar, value: scalar, limit: scalar },
  ...{ heaps: scalar, mod: scalar, numeration: scalar, maxOrder: scalar, fold: scalar, alpha: scalar, upTo: scalar },
  ...{ index: scalar, digits: scalar, weight: scalar },
  ...{ to: scalars, position: scalars, shift: scalars, size: scalars, base: scalars },
  ...{ first: line, second: line },
  ...{ games: texts, for: texts, where: texts, check: texts },
  game: { wanted: "a name or a rule, as text", fits: isText },
  sum: { wanted: 'a list of parts such as {"game":"kayles","position":5}', fits: listOf(isPart) },
  against: {
    wanted: "a game, a list of values or a list of rows",
    fits: (given) => isText(given) || listOf(scalars.fits)(given),
  },
  edges: { wanted: 'a list such as [["a","b"],["a","c"]]', fits: listOf(listOf(isScalar)) },
  test: { wanted: "a list of moves such as [[1,0],[0,1]]", fits: listOf(listOf(isScalar)) },
  certificate: { wanted: "a result of quotient", fits: isRecord },
  timeout: {
    wanted: "a number of seconds above 0, and at most a million",
    fits: (given) => typeof given === "number" && given > 0 && given <= 1e6,
  },
} satisfies Record<string, Kind>;

export type ParamName = keyof typeof KINDS;

// biome-ignore lint/suspicious/noExplicitAny: each goes to a call that checks it, and the calls' types for one name differ.
export type Params = Record<ParamName, any>;

const MOST_DEPTH = 8;

/** With text, which the library reads exactly, for each whole number past 2^53. */
function exactly(name: string, given: unknown, depth: number = 0): unknown {
  if (typeof given !== "object" || given === null) return given;
  if (depth > MOST_DEPTH) throw badOption(`${name} is nested too deeply`);
  if (Array.isArray(given)) return given.map((item) => exactly(name, item, depth + 1));
  if (!(given instanceof LosslessNumber))
    return Object.fromEntries(Object.entries(given).map(([key, item]) => [key, exactly(name, item, depth + 1)]));
  if (/^-?\d+(e\+?\d+)?$/i.test(given.value)) return given.value;
  // Such as 1.2676506002282294e+30, which the client's own floating point has most likely rounded.
  throw badOption(`${name} has the number ${quoted(given.value)}, which may have been rounded; give all its digits`);
}

/** A null stands for a parameter that is not given. */
export function readParams(
  method: string,
  { needs, takes }: { readonly needs: readonly ParamName[]; readonly takes: readonly ParamName[] },
  given: unknown,
): Params {
  const named = given ?? {};
  if (!isRecord(named)) throw badOption('parameters have names, as in {"game":"kayles","position":10}');
  const params = {} as Params;
  for (const name of Object.keys(named) as ParamName[]) {
    if (!needs.includes(name) && !takes.includes(name)) {
      const known = [...needs, ...takes].join(", ") || "none";
      throw badOption(`${method} has no parameter ${quoted(name)}; it takes ${known}`);
    }
    if (named[name] === null) continue;
    params[name] = exactly(name, named[name]);
    if (!KINDS[name].fits(params[name])) throw badOption(`${name} must be ${KINDS[name].wanted}`);
  }
  const missing = needs.find((name) => params[name] === undefined);
  if (missing) throw badOption(`${method} needs the parameter ${missing}`);
  return params;
}
