// Turns a sentence into the automaton of the tuples that make it true, from the inside out (Buchi and Bruyere).
import type { Job } from "../../runtime/job.js";
import { allNumbers, filter, type Reader, sumReader } from "./atoms.js";
import { type Automaton, acceptsNothing, type Context, type Variable } from "./automaton.js";
import type { Numeration } from "./numeration.js";
import { intersect, project, subtract } from "./operations.js";
import { freeIn, not, type Relation, type Sentence } from "./sentence.js";

export class Prover implements Context {
  /** Their tracks are in the order of a relation's parameters, or of a sum's factors, and are renamed at each use. */
  private readonly known = new Map<Relation | string | number, Automaton>();

  constructor(
    readonly numeration: Numeration,
    readonly job: Job,
  ) {}

  /** Whether any values of its free variables make it true. */
  async canHold(sentence: Sentence): Promise<boolean> {
    return !acceptsNothing(await this.compile(sentence));
  }

  /** Its tracks are the parameters, in order. */
  automatonOf(relation: Relation): Promise<Automaton> {
    const { parameters } = relation;
    return this.once(relation, parameters, async () => {
      if ("automaton" in relation) return relation.automaton;
      if ("reader" in relation) return this.read(parameters, relation.reader(this));
      return project(this, await this.widened(await this.compile(relation.body), parameters), parameters);
    });
  }

  private async compile(sentence: Sentence): Promise<Automaton> {
    switch (sentence.kind) {
      case "compare": {
        const { sum, orLess } = sentence;
        const terms = [...sum.factors].sort(([, a], [, b]) => a - b);
        const [tracks, factors] = [terms.map(([name]) => name), terms.map(([, factor]) => factor)];
        const make = (): Promise<Automaton> => this.read(tracks, sumReader(this, factors, sum.constant, orLess));
        return this.once(`${factors} ${sum.constant} ${orLess}`, tracks, make);
      }
      case "apply":
        return { ...(await this.automatonOf(sentence.relation)), tracks: sentence.variables };
      case "exists": {
        const body = await this.compile(sentence.body);
        const kept = body.tracks.filter((track) => !sentence.variables.includes(track));
        return project(this, body, kept);
      }
      case "not":
        return this.conjunction([sentence]);
      case "and":
        return this.conjunction(sentence.parts);
      case "or": {
        const neither = await this.conjunction(sentence.parts.map(not));
        return subtract(this, await this.all(neither.tracks), neither);
      }
    }
  }

  /** Its tracks are the free variables, unless it is empty. */
  private async conjunction(parts: readonly Sentence[]): Promise<Automaton> {
    let sofar: Automaton | undefined;
    for (const part of parts) {
      if (sofar && acceptsNothing(sofar)) return { ...sofar, tracks: [] };
      if (part.kind === "not") {
        sofar = await subtract(this, await this.widened(sofar, freeIn(part)), await this.compile(part.body));
      } else {
        const next = await this.compile(part);
        sofar = sofar ? await intersect(this, sofar, next) : next;
      }
    }
    return sofar ?? this.all([]);
  }

  private async widened(automaton: Automaton | undefined, tracks: readonly Variable[]): Promise<Automaton> {
    if (!automaton) return this.all(tracks);
    const missing = tracks.filter((track) => !automaton.tracks.includes(track));
    return missing.length > 0 ? intersect(this, automaton, await this.all(missing)) : automaton;
  }

  private async read(tracks: readonly Variable[], reader: Reader): Promise<Automaton> {
    return filter(this, await this.all(tracks), reader);
  }

  private all(tracks: readonly Variable[]): Promise<Automaton> {
    return this.once(tracks.length, tracks, () => allNumbers(this, tracks.length));
  }

  private async once(
    key: Relation | string | number,
    tracks: readonly Variable[],
    make: () => Promise<Automaton>,
  ): Promise<Automaton> {
    const automaton = this.known.get(key) ?? (await make());
    this.known.set(key, automaton);
    return { ...automaton, tracks };
  }
}
