// Periods that no theorem of a shape proves: a saltus of a code, any period of a rule, and the rows of a rule's table.
import { cellOf, positionsInBox } from "../../engines/rows.js";
import { largestOf, type Values } from "../../engines/stream.js";
import type { Game, Position } from "../../games/game.js";
import type { Rule } from "../../games/rule/syntax.js";
import { factsOf } from "../../games/shapes/kinds.js";
import type { Job } from "../../runtime/job.js";
import { Numeration } from "../../theory/automata/numeration.js";
import { Prover } from "../../theory/automata/prover.js";
import { newVariables, variable } from "../../theory/automata/sentence.js";
import { guessPeriod, leastPeriod } from "../../theory/guess/period.js";
import type { PeriodicValues } from "../../theory/periodic-values.js";
import { MOST_PIECES, proveCodeSaltus } from "../../theory/proofs/code-saltus.js";
import { proveEnding } from "../../theory/proofs/ending.js";
import { proveRows, type Row } from "../../theory/proofs/rule-period.js";
import type { SequenceVerdict } from "../../theory/proofs/sequence.js";
import { RuleSentences } from "../../theory/proofs/translate.js";
import { collect } from "../collect.js";
import type { RangeRun, Run } from "../run.js";
import { withDeadline } from "./deadline.js";
import { openRows, type PlannedRun } from "./sample.js";
import { isObstacle, ruleOf } from "./search.js";

/** The tables to guess from end at these heaps. */
const CODE_BOUNDS = [MOST_PIECES, 4 * MOST_PIECES];
/** A rule's table costs about its length to the power of the parts that a move leaves, and may cost 2^this. */
const RULE_WORK = 28;
const MOST_ROWS = 64;
const SECONDS = 30;
const RISING_TO = 2 ** 12;

export type ProvedSequence = Extract<SequenceVerdict, { holds: true }> & {
  readonly values: PeriodicValues;
  /** The last heap whose value the claim was made from. */
  readonly checkedTo: number;
};

interface PeriodFinding {
  readonly proved?: ProvedSequence;
  /** A limit that kept the last guess from the prover's verdict. */
  readonly obstacle?: string;
}

export interface PeriodSearch {
  /** It looks at no heap past this one. */
  readonly lastHeap: number;
  run(to: number): Promise<PeriodFinding>;
}

function asFinding(error: unknown): PeriodFinding {
  if (isObstacle(error)) return { obstacle: error.message };
  throw error;
}

/** Which rows a question needs: all of a box, of which it reads the last. */
interface Strip {
  readonly game: Game;
  readonly axis: number;
  /** With the varying heap at 0. */
  readonly corner: Position;
  /** Term n of the sequence is at this heap of the last row. */
  readonly slope: number;
  readonly start: number;
}

function stripOf({ game, line }: Run): Strip | undefined {
  if (!line) return { game, axis: 0, corner: [0], slope: 1, start: 0 };
  const { affine = [], base } = line;
  const axis = affine.findIndex(({ slope }) => slope !== 0);
  if (axis < 0 || affine.some(({ slope, start }, heap) => start < 0 || (heap === axis ? slope < 0 : slope !== 0)))
    return;
  const corner = affine.map(({ start }, heap) => (heap === axis ? 0 : start));
  return corner.reduce((rows, size) => rows * (size + 1), 1) <= MOST_ROWS
    ? { game: base, axis, corner, ...affine[axis] }
    : undefined;
}

async function tableOf(run: PlannedRun, game: Game, box: Position): Promise<Values> {
  const job = run.job.with({ onProgress: undefined });
  const corner = box.length > 1 ? box : undefined;
  const range: RangeRun = { ...run, game, line: undefined, job, from: 0, to: Math.max(...box), corner };
  return (await openRows(run, range)).use((source) => collect(range, source));
}

/** Undefined unless every row shows a period. */
async function guessRows(run: PlannedRun, { game, axis, corner }: Strip, to: number): Promise<Row[] | undefined> {
  const box = corner.with(axis, to);
  const table = await tableOf(run, game, box);
  const stride = cellOf(
    box.map((_, heap) => Number(heap === axis)),
    box,
  );
  const rows: Row[] = [];
  for (const start of positionsInBox(game, corner)) {
    const first = cellOf(start, box);
    const values = guessPeriod(new Uint32Array(to + 1).map((_, n) => table[first + n * stride]));
    if (!values) return undefined;
    rows.push({ start: [...start], values });
  }
  return rows;
}

type Judge = (prover: Prover, rows: readonly Row[]) => Promise<SequenceVerdict>;

async function judgeByRule(run: Run, rule: Rule, axis: number): Promise<Judge | undefined> {
  const sentences = new RuleSentences(rule, Numeration.base(2));
  try {
    sentences.moves(newVariables(rule.heaps).map(variable));
    const ending = await withDeadline(run.job, SECONDS, (job) =>
      proveEnding(new Prover(sentences.numeration, job), sentences),
    );
    return ending && ((prover, rows) => proveRows(prover, sentences, axis, rows));
  } catch (error) {
    if (isObstacle(error)) return undefined;
    throw error;
  }
}

function boundsOfRule({ moves }: Rule): number[] {
  const last = Math.min(16, Math.round(RULE_WORK / Math.max(...moves.map(({ parts }) => parts.length))));
  return [...[8, 10, 12, 14].filter((bits) => bits < last), last].map((bits) => 2 ** bits);
}

/** For normal play. Undefined, at once, where no automaton can prove a period. */
export async function openPeriodSearch(run: PlannedRun): Promise<PeriodSearch | undefined> {
  const strip = stripOf(run);
  if (!strip || strip.game.valid) return undefined;
  const { code } = factsOf(strip.game);
  const isCode = code !== undefined && !code.unequal;
  const rule = isCode ? undefined : ruleOf({ ...run, game: strip.game });
  const judge: Judge | undefined = isCode
    ? async (prover, [{ values }]) => (values.saltus > 0 ? proveCodeSaltus(prover, code, values) : { holds: false })
    : rule && (await judgeByRule(run, rule, strip.axis));
  if (!judge) return undefined;
  const bounds = rule ? boundsOfRule(rule) : CODE_BOUNDS;
  const { slope, start } = strip;

  const judged = async (job: Job, rows: readonly Row[]): Promise<ProvedSequence | undefined> => {
    const verdict = await judge(new Prover(Numeration.base(2), job), rows);
    if (!verdict.holds) return undefined;
    const row = rows[rows.length - 1].values;
    const values = run.line ? leastPeriod((n) => row.at(slope * n + start), row.preperiod, row.period) : row;
    const needed = Math.max(...rows.map(({ values: { head } }) => head.length - 1));
    return { ...verdict, values, checkedTo: Math.max(0, Math.ceil((needed - start) / slope)) };
  };

  const search = async (job: Job, to: number): Promise<PeriodFinding> => {
    let [tried, finding]: [string, PeriodFinding] = ["", {}];
    for (const bound of new Set(bounds.map((last) => Math.min(last, slope * to + start)))) {
      const rows = await guessRows({ ...run, job }, strip, bound);
      const claim = rows?.map(({ values }) => [values.preperiod, values.period, values.saltus]).join() ?? "";
      if (claim === tried) continue;
      tried = claim;
      finding = rows ? await judged(job, rows).then((proved) => ({ proved }), asFinding) : {};
      if (finding.proved) break;
    }
    return finding;
  };

  return {
    lastHeap: Math.max(0, Math.floor((bounds[bounds.length - 1] - start) / slope)),
    run: (to) => withDeadline(run.job, SECONDS, (job) => search(job, to)).catch(asFinding),
  };
}

/**
 * For a code whose values rise with the heap: why its search for a period ends early, unless the user says how far to go.
 * Its table is slow, and only a saltus could fit it.
 */
export async function findRise(run: PlannedRun): Promise<{ checkedTo: number; cause: string } | undefined> {
  const values = await tableOf(run, run.game, [RISING_TO]);
  const [half, whole] = [RISING_TO / 2, RISING_TO].map((last) => largestOf(values.subarray(0, last)));
  if (whole < RISING_TO / 16 || whole < 1.8 * half) return undefined;
  const rise = `the values of ${run.game.name} keep rising up to heap ${RISING_TO}, and no saltus is proved`;
  return { checkedTo: RISING_TO, cause: `${rise}; a larger --to looks further` };
}
