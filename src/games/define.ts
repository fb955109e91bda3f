import { NimberError } from "../errors.js";
import { type FormulaDefinition, guarded, readBigPosition, readFormula } from "./define-formula.js";
import {
  badDefinition,
  type Fields,
  readCallback,
  readFields,
  readText,
  readWhole,
  withTextOf,
  wrongKind,
} from "./fields.js";
import { type Game, type Position, type Shape, tableHeaps } from "./game.js";
import { isValid } from "./guard.js";
import { byRule } from "./rule/index.js";
import { readShape } from "./shapes/kinds.js";
import { stillDescribes, withShapeOnDemand } from "./shapes/rule.js";
import { MAX_HEAPS } from "./spec.js";

interface Extras extends Pick<Game, "reaches" | "canonical" | "start" | "caveat"> {
  readonly name?: string;
  /** A bare function is the formula's `value`. */
  readonly formula?: FormulaDefinition | FormulaDefinition["value"];
}

/** The fields that a rule's text gives. */
type Rules = Pick<Game, "heaps" | "tableHeaps" | "moves" | "valid" | "shape" | "rule">;

/** A game as its author writes it. Only `moves` is needed, or in its place `rule`. Beside `moves`, `rule` is a remark. */
export type GameDefinition = Extras & (Rules | { readonly rule: string; readonly heaps?: number });

const FIELDS = [
  "name",
  "heaps",
  "tableHeaps",
  "moves",
  "reaches",
  "valid",
  "canonical",
  "start",
  "shape",
  "formula",
  "caveat",
];
const defined = new WeakSet<object>();
const ruleGameByMoves = new WeakMap<object, Game>();

function readHeaps(fields: Fields): Pick<Game, "heaps" | "tableHeaps"> {
  const heaps =
    fields.heaps === "any" ? "any" : readWhole(fields.heaps ?? 1, 'heaps, unless it is "any",', 1, MAX_HEAPS);
  if (fields.tableHeaps === undefined || fields.tableHeaps === heaps) return { heaps };
  if (heaps !== "any") throw badDefinition('tableHeaps goes only with heaps: "any"');
  return { heaps, tableHeaps: readWhole(fields.tableHeaps, "tableHeaps", 1, MAX_HEAPS) };
}

/** The game of a rule that these rules are an unchanged copy of, as in `{ ...game, name }`. */
function originalOf(rules: Rules): Game | undefined {
  const game = ruleGameByMoves.get(rules.moves);
  return game && game.valid === rules.valid && tableHeaps(game) === tableHeaps(rules) ? game : undefined;
}

/** A game's rules; and where its shape is not given, what has that of its rule. */
type ReadRules = [rules: Game, shaped?: Pick<Game, "shape">];

function readMoves(fields: Fields, name: string): ReadRules {
  const moves = readCallback(fields, "moves") as Game["moves"];
  const valid = readCallback(fields, "valid") as Game["valid"];
  const rules = { name, ...readHeaps(fields), moves, valid };
  const shape =
    fields.shape === undefined ? undefined : readShape(fields.shape, name, tableHeaps(rules), valid !== undefined);
  const callbacks = { moves: fields.moves, valid: fields.valid } as Pick<Game, "moves" | "valid">;
  const game = {
    ...rules,
    // A table passes one reused array to valid, and a careless sort in there would derail it.
    valid: valid && withTextOf(valid, (position: Position) => isValid(rules, position.slice())),
    shape: shape && stillDescribes(fields.shape as Shape, { ...rules, ...callbacks }) ? shape : undefined,
  };
  return [game, "shape" in fields ? undefined : originalOf({ ...rules, ...callbacks })];
}

function readRule(fields: Fields, name: string): ReadRules {
  if (fields.rule === undefined) {
    throw badDefinition(
      'a game needs moves(position), which lists the positions that one move can leave, or a rule such as "n -> n-t^2"',
    );
  }
  if (typeof fields.rule !== "string") throw wrongKind("rule", 'a text such as "n -> n-t^2"', fields.rule);
  const extra = ["valid", "shape", "tableHeaps"].find((field) => fields[field] !== undefined);
  if (extra) {
    const advice = extra === "valid" ? 'write it in the rule, as in "; valid x<=y"' : "a rule gives its own";
    throw badDefinition(`${extra} goes only with moves; ${advice}`);
  }
  const read = byRule(fields.rule);
  const { rule, heaps, moves, valid } = read;
  if (fields.heaps !== undefined && fields.heaps !== heaps)
    throw wrongKind("heaps", `the rule's ${heaps}`, fields.heaps);
  // The interpreter's own text is the same for every rule, so a checkpoint is shown the rule's.
  const game = {
    name,
    rule,
    heaps,
    moves: withTextOf(rule, (position: Position) => moves(position)),
    valid: valid && withTextOf(rule, (position: Position) => valid(position)),
  };
  return [game, read];
}

function readGame(fields: Fields, name: string): Game {
  const [rules, shaped] = fields.moves === undefined ? readRule(fields, name) : readMoves(fields, name);
  const start = readCallback(fields, "start");
  const game: Game = {
    ...rules,
    reaches: readCallback(fields, "reaches") as Game["reaches"],
    canonical: readCallback(fields, "canonical") as Game["canonical"],
    start: start && guarded(rules, "start", start, (given) => readBigPosition({ ...rules, heaps: "any" }, given)),
    formula: fields.formula === undefined ? undefined : readFormula(fields.formula, rules),
    caveat: readText(fields, "caveat"),
  };
  if (!shaped) return game;
  if (!ruleGameByMoves.has(game.moves)) ruleGameByMoves.set(game.moves, game);
  // A page may copy the game before any shape can be found, so a copy leaves it out and is known by its moves.
  return withShapeOnDemand(game, () => shaped.shape, false);
}

/** Lets every call take a game that nimber has built itself, with the fields that a user's cannot have. */
export function trusted(game: Game): Game {
  defined.add(Object.freeze(game));
  return game;
}

/** Checks a game of your own, and gives it in the form that every call takes. It never runs the rules. */
export function defineGame(definition: GameDefinition): Game {
  if (defined.has(definition)) return definition as Game;
  // Beside `moves`, a remark named `rule` or `rules` is no misspelling.
  const hasMoves = (definition as Partial<Rules> | undefined)?.moves !== undefined;
  const fields = readFields(definition, "a game", hasMoves ? FIELDS : [...FIELDS, "rule"]);
  const name = readText(fields, "name") ?? "my-game";
  try {
    return trusted(readGame(fields, name));
  } catch (error) {
    throw error instanceof NimberError ? new NimberError(error.code, `${name}: ${error.message}`) : error;
  }
}
