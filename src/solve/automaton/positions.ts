// Positions of any size, from the proved automata of the positions of value 0, 1, 2 and so on.
import { hasValues } from "../../engines/play.js";
import type { BigPosition, Option } from "../../games/game.js";
import type { Rule } from "../../games/rule/syntax.js";
import { Numeration } from "../../theory/automata/numeration.js";
import { Prover } from "../../theory/automata/prover.js";
import { define, type Relation, TRUE, variable } from "../../theory/automata/sentence.js";
import { accepts, completions } from "../../theory/automata/words.js";
import { numerationsOfRule } from "../../theory/guess/numerations.js";
import type { Proof } from "../../theory/proofs/cold.js";
import { leavesNothing, mistakes, optionsIn } from "../../theory/proofs/cold.js";
import { RuleSentences } from "../../theory/proofs/translate.js";
import { claimOfValue } from "../positions.js";
import type { Run } from "../run.js";
import type { Claim } from "../strategy.js";
import { withDeadline } from "./deadline.js";
import type { PlannedRun } from "./sample.js";
import { type Finding, isObstacle, ruleOf, searchSet } from "./search.js";

/** Nobody asked for this search, so it ends sooner than that of `solve`. The bounds are by the number of heaps, from 1. */
const SECONDS = 10;
const BOUNDS = [2 ** 16, 2 ** 12, 2 ** 7];
const MOST_VALUE = 15;

/** Whether some numeration can say the rule. It takes no data to tell. */
function isSayable(run: Run, rule: Rule): boolean {
  const anySet = define("set", rule.heaps, () => TRUE);
  return [Numeration.base(2), ...numerationsOfRule(rule)].some((numeration) => {
    try {
      return mistakes(new RuleSentences(rule, numeration), run, [anySet]);
    } catch (error) {
      if (isObstacle(error)) return false;
      throw error;
    }
  });
}

interface Kept {
  readonly proof: Proof | undefined;
  readonly hasGivenUp: boolean;
}

const CACHE_NAME = "sets";
/** An estimate, for the sentences that a proof holds about each set. */
const SENTENCE_BYTES = 2 ** 16;

function bytesOf(set: Relation): number {
  const arrays = "automaton" in set ? Object.values(set.automaton).filter(ArrayBuffer.isView) : [];
  return arrays.reduce((bytes, { buffer }) => bytes + buffer.byteLength, SENTENCE_BYTES);
}

export class ProvedSets {
  private readonly rule: Rule | undefined;
  private proof: Proof | undefined;
  private prover: Prover | undefined;
  private hasGivenUp: boolean;
  private readonly moves = new Map<Relation, Relation>();

  constructor(private readonly run: PlannedRun) {
    this.rule = ruleOf(run);
    const kept = run.cache?.recall<Kept>(run, CACHE_NAME);
    this.proof = kept?.proof;
    this.prover = this.proof && new Prover(this.proof.sentences.numeration, run.job);
    this.hasGivenUp = kept?.hasGivenUp ?? (!this.rule || !isSayable(run, this.rule));
  }

  /** The value is null if it is not wanted, or is above those that could be proved. */
  async evaluate(position: BigPosition, outcomeOnly: boolean): Promise<Claim | undefined> {
    const last = outcomeOnly || !hasValues(this.run) ? 0 : MOST_VALUE;
    for (let value = 0; value <= last; value++) {
      const set = await this.setOf(value);
      if (!set) return value > 0 ? { value: null, outcome: "N" } : undefined;
      if (await this.holds(set, position)) return claimOfValue(this.run, BigInt(value), false);
    }
    return { value: null, outcome: "N" };
  }

  async *movesTo(position: BigPosition, target: bigint): AsyncGenerator<Option<BigPosition>, boolean> {
    const set = target <= MOST_VALUE ? await this.setOf(Number(target)) : undefined;
    if (!set) return false;
    const [{ sentences }, prover] = [this.proof as Proof, this.prover as Prover];
    if (target === 0n && !this.run.misere) {
      const takesAll = define("takes_all", position.length, (heaps) =>
        leavesNothing(sentences.moves(heaps.map(variable))),
      );
      if (await this.holds(takesAll, position)) yield { sum: [] };
    }
    this.moves.set(set, this.moves.get(set) ?? optionsIn(sentences, set));
    yield* completions(prover.numeration, await prover.automatonOf(this.moves.get(set) as Relation), position);
    return true;
  }

  private async holds(relation: Relation, position: BigPosition): Promise<boolean> {
    const prover = this.prover as Prover;
    return accepts(prover.numeration, await prover.automatonOf(relation), position);
  }

  private async setOf(value: number): Promise<Relation | undefined> {
    const { run, rule } = this;
    const count = (): number => this.proof?.sets.length ?? 0;
    while (count() <= value && !this.hasGivenUp) {
      const finding: Finding = { checkedTo: -1 };
      const to = BOUNDS[(rule?.heaps ?? 1) - 1];
      let isCutShort = false;
      await withDeadline(run.job, SECONDS, (job) =>
        searchSet({ ...run, job }, { rule, to }, count(), this.proof, finding),
      ).catch((error) => {
        if (!isObstacle(error)) throw error;
        isCutShort = true;
      });
      this.hasGivenUp = !finding.proof;
      this.proof = finding.proof ?? this.proof;
      this.prover ??= this.proof && new Prover(this.proof.sentences.numeration, run.job);
      // What a deadline has cut short, another call may finish.
      if (!isCutShort) this.keep();
    }
    return this.proof?.sets[value];
  }

  private keep(): void {
    const { run, proof, hasGivenUp } = this;
    const sets = proof?.sets ?? [];
    const kept = run.cache?.recall<Kept>(run, CACHE_NAME);
    // Another call may have gone further meanwhile.
    if (kept?.hasGivenUp || sets.length < (kept?.proof?.sets.length ?? 0)) return;
    const bytes = sets.reduce((total, set) => total + bytesOf(set), 0);
    run.cache?.keep(run, CACHE_NAME, { proof, hasGivenUp } satisfies Kept, bytes);
  }
}
