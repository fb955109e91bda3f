import { type Count, ENGINES, type RunOptions, readBytes, readChoice, readCount } from "../api/options.js";
import { readPeriodKind } from "../api/period.js";
import { badOption, quoted } from "../errors.js";
import type { Engine } from "../solve/run.js";
import { TASK_NAMES, TASKS, type TaskName } from "./tasks.js";
import { Template } from "./template.js";

export type SweepFormat = "csv" | "jsonl";
const SWEEP_FORMATS: readonly SweepFormat[] = ["csv", "jsonl"];

/** The same on every machine, since a game that passes it gets a row that names it. */
const DEFAULT_MEMORY = "1GB";

export interface PlanOptions extends Pick<RunOptions, "engine" | "misere"> {
  /** Nested loops, outermost first: `a=1..50`, `b=a+1..99`. */
  readonly for?: string | readonly string[];
  /** Conditions that the parameters must meet: `gcd(a,b)=1`. */
  readonly where?: string | readonly string[];
  /** "period", unless it says otherwise. */
  readonly task?: TaskName;
  /** Each game's largest heap. */
  readonly to?: Count;
  /** For the task "period". */
  readonly of?: "value" | "outcome";
  /** A bound on each game's data. */
  readonly memory?: number | string;
}

/** All that decides a sweep's rows, as plain data that can go to another thread or machine. */
export type Plan = {
  /** Null for a list of games. */
  readonly template: string | null;
  readonly for: readonly string[];
  readonly where: readonly string[];
  readonly task: TaskName;
  readonly to: number;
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

export function readPlan(template: string | null, options: PlanOptions, format: string): Plan {
  const task = readChoice(options.task ?? "period", "--task", TASK_NAMES);
  const plan = {
    template,
    for: readTexts(options.for, "--for"),
    where: readTexts(options.where, "--where"),
    task,
    to: readCount(options.to ?? TASKS[task].defaultTo, "--to"),
    of: readPeriodKind(options.of),
    misere: Boolean(options.misere),
    engine: readChoice(options.engine ?? "auto", "--engine", ENGINES),
    memory: readBytes(options.memory ?? DEFAULT_MEMORY),
    format: readChoice(format, "--format", SWEEP_FORMATS),
  };
  if (plan.of === "outcome" && task !== "period") throw badOption("--of is for --task period");
  const [stray] = [...plan.for, ...plan.where];
  if (template === null && stray !== undefined) {
    throw badOption(`${quoted(stray)} needs a template with parameters, as in 'subtraction:{a},{b}'`);
  }
  return plan;
}

export function templateOf(plan: Plan): Template | undefined {
  const taken = ["game", "error", "notes", ...TASKS[plan.task].columns, ...TASKS[plan.task].otherFields];
  return plan.template === null ? undefined : new Template(plan.template, plan.for, plan.where, taken);
}
