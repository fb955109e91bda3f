import { distance } from "fastest-levenshtein";
import { NimberError, quoted } from "../errors.js";
import { Arguments } from "./arguments.js";
import { families } from "./catalog.js";
import { type Declaration, gameOf, MAX_HEAPS, readTableHeaps } from "./declare.js";
import type { Family } from "./family.js";
import type { Game } from "./game.js";
import { findOtherPage, noGrundyValue, otherPages } from "./no-grundy-value/pages.js";
import { byRule, isRule } from "./rule/index.js";
import { withShapeOnDemand } from "./shapes/rule.js";

export { MAX_HEAPS };

export interface Spec {
  readonly name: string;
  readonly argumentText: string;
}

/** What is meant as a code, perhaps with a mistake: it has a point after something that is no word, or it is all digits. */
const CODE = /^(\d[^.]*|[a-z*][\d!?=]*)?\.|^\d[\da-f]*$/;

/** Any letter is a digit, so g.txt and 4.csv would otherwise be codes. */
const DATA_FILE = /\.(txt|[ct]sv|jsonl?|md|dat|npy|dot|xlsx?)$/;

/** Splits `name:arguments`, dropping what does not matter: letter case, spaces, braces, the kind of brackets and the middle dot. */
export function splitSpec(text: string): Spec {
  const plain = text.toLowerCase().replace(/[·⋅∙•]/g, ".");
  const tight = (part: string): string => part.replace(/[\s{}]/g, "");
  const colon = plain.indexOf(":");
  const name = tight(colon < 0 ? plain : plain.slice(0, colon));
  // Braces and brackets mean something in a code.
  if (colon < 0 ? CODE.test(name) && !DATA_FILE.test(name) : name === "octal")
    return { name: "octal", argumentText: plain.slice(colon + 1).replace(/\s/g, "") };
  if (colon < 0) return { name, argumentText: "" };
  if (name === "graph") return { name, argumentText: text.slice(text.indexOf(":") + 1).trim() };
  // Dropping these spaces and braces would change what "n mod 7", "1 3 4", "a<b c<d", "(1,0) (0,1)" and "2^{n+1}" say.
  const separated = plain
    .slice(colon + 1)
    .replace(/^\s*\[\s*([[(].*[\])])\s*\]\s*$/, "$1")
    .replaceAll("[", "(")
    .replaceAll("]", ")")
    .replace(/(?<=[\w)])\s+mod\s+(?=[\w(])/g, "%")
    .replace(/(?<=\d)\s+(?=\d)|(?<=\))\s+(?=\()|(?<=\w)\s+(?=\w+\s*[<=])/g, ",")
    .replace(/\^\s*\{([^{}]*)\}/g, "^($1)");
  return { name, argumentText: tight(separated) };
}

export function unknownGame(name: string, known: readonly string[]): NimberError {
  const closeness = (other: string): number => (name.length > 2 && other.includes(name) ? 1 : distance(name, other));
  const nearest = known.toSorted((a, b) => closeness(a) - closeness(b)).slice(0, 3);
  return new NimberError("BAD_GAME", `unknown game ${quoted(name)}; the nearest names are ${nearest.join(", ")}`);
}

export function findFamily(name: string): Family {
  const family = families.find((candidate) => candidate.name === name);
  if (family) return family;
  const other = findOtherPage(name);
  if (other) throw noGrundyValue(other);
  throw unknownGame(
    name,
    [...families, ...otherPages].map((candidate) => candidate.name),
  );
}

/** Any game on any number of heaps takes `heaps=`, which says how many its tables have. */
function withTableHeaps(game: Declaration, args: Arguments): Declaration {
  if (game.heaps !== "any" || args.list("heaps").length === 0) return game;
  const tableHeaps = readTableHeaps(args, 2);
  return { ...game, name: `${game.name}${game.name.includes(":") ? "," : ":"}heaps=${tableHeaps}`, tableHeaps };
}

export const namesFile = (text: string): boolean => /:\s*@|^\.{0,2}[\\/]|\.([cm]?js|rule)(:|$)/i.test(text);

/** The game that a name or a rule spells. It never reads or runs a file. */
export function parseGame(text: string): Game {
  if (isRule(text)) {
    const read = byRule(text);
    const { rule, heaps, moves, valid } = read;
    return withShapeOnDemand({ name: rule, rule, heaps, moves, valid }, () => read.shape);
  }
  if (namesFile(text)) {
    throw new NimberError("BAD_GAME", `${quoted(text)} names a file, which only the command opens`);
  }
  const { name, argumentText } = splitSpec(text);
  const args = new Arguments(name, argumentText);
  const family = findFamily(name);
  const game = withTableHeaps(family.build(args), args);
  args.refuseLeftovers();
  return gameOf({ prefersFormula: !family.kernel && !game.shape, ...game });
}
