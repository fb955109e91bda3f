import { NimberError, quoted } from "../errors.js";
import { MAX_MOVE } from "../games/one-heap/move-set.js";
import { findFamily, namesFile, splitSpec } from "../games/spec.js";
import { type Loop, parseLoops } from "./loops.js";
import { Term } from "./term.js";

const HOLE = /\{([^{}]*)\}/;

/** A game's name with holes: `{a+b}` takes a value from the loops, and each `?` runs through the octal digits. */
export class Template {
  /** The named parameters, and then one loop for each `?`. */
  readonly loops: readonly Loop[];
  readonly parameters: readonly string[];
  private readonly conditions: readonly Term[];
  private readonly parts: readonly (string | Term)[];
  private readonly moveTerms: readonly Term[] | undefined;

  constructor(
    readonly text: string,
    loops: readonly string[],
    conditions: readonly string[],
    columns: readonly string[],
  ) {
    const digitLoops: string[] = [];
    const withHoles = text.replaceAll("?", () => `{digit__${digitLoops.push(`digit__${digitLoops.length + 1}=0..7`)}}`);
    this.loops = parseLoops([...loops, ...digitLoops], columns);
    const names = this.loops.map((loop) => loop.name);
    this.parameters = names.slice(0, loops.length);
    this.conditions = conditions.map((condition) => new Term(condition, this.parameters, "--where"));
    this.parts = withHoles.split(HOLE).map((part, at) => (at % 2 ? new Term(part, names, "the template's") : part));
    const [, list] = /^subtraction:((?:\d+|\{[^{},]*\})(?:,(?:\d+|\{[^{},]*\}))*)$/.exec(withHoles) ?? [];
    this.moveTerms = list?.split(",").map((move) => new Term(move.replace(/[{}]/g, ""), names, "the template's"));
  }

  /** Refuses a template that would make every row an error. */
  checkName(): void {
    if (namesFile(this.text)) {
      throw new NimberError("BAD_GAME", `the template ${quoted(this.text)} names a file; list such games one by one`);
    }
    if (this.text.split("{").length !== this.text.split("}").length) {
      throw new NimberError("BAD_GAME", `the template ${quoted(this.text)} has a brace with no partner`);
    }
    const [fixed] = this.text.split(/[{?]/);
    if (fixed.includes(":") || fixed === this.text) findFamily(splitSpec(fixed).name);
  }

  admits(values: readonly number[]): boolean {
    for (const condition of this.conditions) if (!condition.holds(values)) return false;
    return true;
  }

  fill(values: readonly number[]): string {
    return this.parts.map((part) => (typeof part === "string" ? part : part.spell(values))).join("");
  }

  /** The set that `fill` would spell, if it is a valid subtraction set: parsing it would take longer than solving it. */
  subtractionSet(values: readonly number[]): number[] | undefined {
    if (!this.moveTerms) return undefined;
    const moves: number[] = [];
    let isAscending = true;
    for (const term of this.moveTerms) {
      const move = term.quick(values);
      if (!(move >= 1 && move <= MAX_MOVE)) return undefined;
      isAscending &&= moves.length === 0 || move > moves[moves.length - 1];
      moves.push(move);
    }
    return isAscending ? moves : moves.sort((a, b) => a - b).filter((move, at) => move !== moves[at + 1]);
  }
}
