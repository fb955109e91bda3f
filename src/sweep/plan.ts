import {
  type Bound,
  ENGINES,
  type RunOptions,
  readBytes,
  readChoice,
  readCount,
  readVariant,
  splitBounds,
} from "../api/options.js";
import { readPeriodKind } from "../api/period.js";
import { requirePlain, type Variant, variantOf } from "../engines/play.js";
import type { Bounds } from "../engines/rows.js";
import { badOption, quoted } from "../errors.js";
import type { RowWriter } from "../io/format.js";
import { FORMATS, type FormatWith, formatsWith } from "../io/formats/index.js";
import type { Engine } from "../solve/run.js";
import { GAME_TASK_NAMES, GAME_TASKS, type GameTaskName } from "./tasks.js";
import { Template } from "./template.js";

export type SweepFormat = FormatWith<"sweep">;

/** The same on every machine that has it, since a game that needs more gets an error row that states the limit. */
const DEFAULT_MEMORY = 2 ** 30;

export interface PlanOptions extends Pick<RunOptions, "engine" | "misere" | "pass" | "block"> {
  /** Nested loops, outermost first: `a=1..50`, `b=a+1..99`. */
  readonly for?: string | readonly string[];
  /** Conditions that the parameters must meet: `gcd(a,b)=1`. */
  readonly where?: string | readonly string[];
  /** Conditions on the parameters and the results: `period=a+b`. Only the rows that fail one are given. */
  readonly check?: string | readonly string[];
  /** "period", unless it says otherwise. */
  readonly task?: GameTaskName;
  /** Each game's largest heap; or, unless the task is "period", a list of them with one for each heap. */
  readonly to?: Bound;
  /** For the task "period". */
  readonly of?: "value" | "outcome";
  /** A bound on each game's data. */
  readonly memory?: number | string;
}

/** All that decides a sweep's rows, as plain data that can go to another thread or machine. */
export type Plan = Variant & {
  /** Null for a list of games. */
  readonly template: string | null;
  readonly for: readonly string[];
  readonly where: readonly string[];
  /** Never empty. */
  readonly check?: readonly string[];
  readonly task: GameTaskName;
  readonly to: Bounds;
  readonly of: "value" | "outcome";
  readonly misere: boolean;
  readonly engine: Engine;
  readonly memory: number;
  readonly format: SweepFormat;
};

function readTexts(given: string | readonly string[] | undefined, what: string): string[] {
  const texts = [given ?? []].flat();
  if (texts.some((text) => typeof text !== "string")) throw badOption(`${what} must be text`);
  return texts;
}

/** Whether a list fits a game's heaps shows only in that game's row. */
function readTo(given: Bound, task: GameTaskName): Bounds {
  const bounds = Array.from(splitBounds(given), (bound) => readCount(bound, "--to"));
  if (bounds.length === 1 && !Array.isArray(given)) return bounds[0];
  if (bounds.length === 0) throw badOption("--to has no bound");
  if (task !== "period" && task !== "quotient") return bounds;
  throw badOption(
    `a ${task} is of one heap, so give --to one number; a bound for each heap is for --task stats or verify`,
  );
}

/** `room` bounds the default memory of a game. */
export function readPlan(
  template: string | null,
  options: PlanOptions,
  format: string,
  room: number = DEFAULT_MEMORY,
): Plan {
  const task = readChoice(options.task ?? "period", "--task", GAME_TASK_NAMES);
  const check = readTexts(options.check, "--check");
  const plan = {
    template,
    for: readTexts(options.for, "--for"),
    where: readTexts(options.where, "--where"),
    ...(check.length > 0 && { check }),
    task,
    to: readTo(options.to ?? GAME_TASKS[task].defaultTo, task),
    of: readPeriodKind(options.of),
    misere: Boolean(options.misere),
    ...readVariant(options),
    engine: readChoice(options.engine ?? "auto", "--engine", ENGINES),
    memory: readBytes(options.memory ?? Math.min(DEFAULT_MEMORY, room)),
    format: readChoice(format, "--format", formatsWith("sweep")),
  };
  if (plan.of === "outcome" && task !== "period") throw badOption("--of is for --task period");
  if (task === "quotient") requirePlain(plan, "a quotient");
  const [unusable] = [...plan.for, ...plan.where];
  if (template === null && unusable !== undefined) {
    throw badOption(`${quoted(unusable)} needs a template with parameters, as in 'subtraction:{a},{b}'`);
  }
  return plan;
}

export function templateOf(plan: Plan): Template | undefined {
  const { columns, otherFields } = GAME_TASKS[plan.task];
  const taken = ["game", "error", "notes", ...columns, ...otherFields, ...Object.keys(variantOf(plan))];
  return plan.template === null ? undefined : new Template(plan.template, plan.for, plan.where, taken);
}

export function rowWriter({ format, task }: Plan, parameters: readonly string[] = []): RowWriter {
  return FORMATS[format].sweep(parameters, GAME_TASKS[task]);
}
