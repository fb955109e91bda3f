import { NimberError, quoted } from "../errors.js";
import { parseCount } from "../numbers/evaluate.js";

export interface IntegerRange {
  readonly least: number;
  readonly most?: number;
  readonly fallback?: number;
}

/** Splits at the commas that stand outside all parentheses. */
export function splitList(text: string): string[] {
  const items: string[] = [];
  let depth = 0;
  let start = 0;
  for (let at = 0; at < text.length; at++) {
    if (text[at] === "(") depth++;
    else if (text[at] === ")") depth--;
    else if (text[at] === "," && depth === 0) {
      items.push(text.slice(start, at));
      start = at + 1;
    }
  }
  return [...items, text.slice(start)].filter((item) => item !== "");
}

/**
 * What follows the colon of a game's name, in lower case and without spaces. `base=3,2,5,heaps=3` has two named lists;
 * the items before the first name are the unnamed list.
 */
export class Arguments {
  private readonly lists = new Map<string, string[]>();
  private readonly asked = new Set<string>();

  constructor(
    readonly family: string,
    private readonly source: string,
  ) {
    let name = "";
    for (const item of splitList(source)) {
      const named = /^([a-z][a-z-]*)=(.*)$/.exec(item);
      if (named) {
        name = named[1];
        if (this.lists.has(name)) throw this.fault(`${name}= is given twice`);
      }
      if (!this.lists.has(name)) this.lists.set(name, []);
      this.lists.get(name)?.push(named ? named[2] : item);
    }
  }

  fault(cause: string): NimberError {
    return new NimberError("BAD_GAME", `${this.family}: ${cause}`);
  }

  /** The items after `name=`, or the unnamed ones; none if it is absent. */
  list(name: string = ""): readonly string[] {
    this.asked.add(name);
    return this.lists.get(name) ?? [];
  }

  /** All that follows the colon, for a game with a notation of its own. */
  whole(): string {
    for (const name of this.lists.keys()) this.asked.add(name);
    return this.source;
  }

  text(name: string, fallback?: string): string {
    const [item = fallback, ...others] = this.list(name);
    if (item === undefined || item === "") throw this.fault(`${name}= is missing, as in ${this.family}:${name}=...`);
    if (others.length > 0) throw this.fault(`${name}= takes one value, not ${others.length + 1}`);
    return item;
  }

  integer(name: string, range: IntegerRange): number {
    return this.toInteger(this.text(name, range.fallback?.toString()), name, range);
  }

  /** Reads one item of a list; `what` names it in the message. */
  toInteger(item: string, what: string, { least, most = Number.MAX_SAFE_INTEGER }: IntegerRange): number {
    const count = parseCount(item, `${this.family}'s ${what}`, "BAD_GAME");
    if (count < least) throw this.fault(`${what} must be at least ${least}, not ${item}`);
    if (count > most) throw this.fault(`${what} must be at most ${most}, not ${quoted(item)}`);
    return Number(count);
  }

  /** Refuses what the game never asked for, so that a misspelt parameter is not silently ignored. */
  refuseLeftovers(): void {
    const leftover = [...this.lists.keys()].find((name) => !this.asked.has(name));
    if (leftover === undefined) return;
    const known = [...this.asked].filter((name) => name !== "").map((name) => `${name}=`);
    const given = leftover === "" ? quoted(this.list().join(",")) : `${leftover}=`;
    throw this.fault(`${given} is not a parameter; it takes ${known.join(" and ") || "no named parameter"}`);
  }
}
