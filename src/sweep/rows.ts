import type { Plan } from "./plan.js";
import { GAME_TASKS } from "./tasks.js";

/** Writes a sweep's lines. `values` begins with the parameters. */
export interface RowWriter {
  readonly header: string;
  result(values: readonly number[], game: string, result: unknown): string;
  failure(values: readonly number[], game: string, message: string): string;
}

/** A spreadsheet would run a cell that begins like a formula, so that gets an apostrophe. */
function csvText(text: string): string {
  const inert = /^[\s]*[=+\-@]/.test(text) ? `'${text}` : text;
  if (/["\r\n]/.test(inert)) return `"${inert.replaceAll('"', '""')}"`;
  return /[,;\t]/.test(inert) ? `"${inert}"` : inert;
}

function csvWriter({ task: name }: Plan, parameters: readonly string[]): RowWriter {
  const task = GAME_TASKS[name];
  const start = (values: readonly number[], game: string): string => {
    let cells = "";
    for (let index = 0; index < parameters.length; index++) cells += `${values[index]},`;
    return cells + csvText(game);
  };
  return {
    header: `${[...parameters, "game", ...task.columns, "notes", "error"].join()}\n`,
    result(values, game, result) {
      const { notes } = result as { notes?: readonly string[] };
      return `${start(values, game)},${task.cells(result)},${notes ? csvText(notes.join(" ")) : ""},\n`;
    },
    failure: (values, game, message) =>
      `${start(values, game)},${",".repeat(task.columns.length)},${csvText(message)}\n`,
  };
}

function jsonLinesWriter({ task }: Plan, parameters: readonly string[]): RowWriter {
  const keys = parameters.map((name) => `"${name}":`);
  const start = (values: readonly number[], game: string): string => {
    let fields = "{";
    for (let index = 0; index < keys.length; index++) fields += `${keys[index]}${values[index]},`;
    return `${fields}"game":${JSON.stringify(game)}`;
  };
  return {
    header: "",
    result: (values, game, result) => `${start(values, game)},${GAME_TASKS[task].json(result).slice(1)}\n`,
    failure: (values, game, message) => `${start(values, game)},"error":${JSON.stringify(message)}}\n`,
  };
}

export function rowWriter(plan: Plan, parameters: readonly string[] = []): RowWriter {
  return plan.format === "csv" ? csvWriter(plan, parameters) : jsonLinesWriter(plan, parameters);
}
