// `--check`: conditions on a game's parameters and results. Only the rows that fail one are written.
import { badOption, quoted } from "../errors.js";
import { evaluate } from "../numbers/evaluate.js";
import { COMPARISONS, type Expression, explained, namesIn, parseExpression } from "../numbers/expression.js";
import { compileQuick } from "../numbers/quick.js";
import { GAME_TASKS, type GameTaskName } from "./tasks.js";

/** Whether a game meets every condition. `values` begins with its parameters. */
export type Check = (values: readonly number[], result: unknown) => boolean;

type Fields = Readonly<Record<string, unknown>>;
type Reader = (values: readonly number[], result: Fields) => unknown;

const TEXT_COLUMNS = ["histogram", "compared", "mismatch"];
/** The columns that CSV makes of the field `apparent`. */
const APPARENT: Readonly<Record<string, string>> = {
  apparentPeriod: "period",
  apparentFrom: "preperiod",
  apparentSaltus: "saltus",
};
const CONDITIONS = [...COMPARISONS, "and", "or"];

function columnReader(column: string): Reader {
  const part = APPARENT[column];
  return part ? (_, { apparent }) => (apparent as Fields | undefined)?.[part] : (_, result) => result[column];
}

/** An empty cell has no value, nor has a position of several heaps. */
const hasValue = (cell: unknown): cell is number | bigint | boolean =>
  typeof cell === "number" || typeof cell === "bigint" || typeof cell === "boolean";

/** Finds an unknown function or a wrong count of arguments, which would otherwise fail every row. */
function requireKnownCalls(expression: Expression): void {
  if (expression.kind !== "call") return;
  const one: Expression = { kind: "number", value: { numerator: 1n, denominator: 1n } };
  evaluate({ ...expression, operands: expression.operands.map(() => one) });
  expression.operands.forEach(requireKnownCalls);
}

function readCondition(text: string, readers: ReadonlyMap<string, Reader>, known: readonly string[]): Check {
  const expression = explained("BAD_OPTION", "--check", text, () => parseExpression(text));
  explained("BAD_OPTION", "--check", text, () => requireKnownCalls(expression));
  const names = [...new Set(namesIn(expression))];
  const used = names.map((name) => {
    const reader = readers.get(name);
    if (reader) return reader;
    throw badOption(`--check ${quoted(text)} has ${quoted(name)}, and a row's numbers are ${known.join(", ")}`);
  });
  if (expression.kind === "call" && !CONDITIONS.includes(expression.name)) {
    throw badOption(`--check ${quoted(text)} is no condition; compare it with something, as in 'period=a+b'`);
  }
  const quick = compileQuick(expression, names);

  function holdsExactly(part: Expression, variables: ReadonlyMap<string, bigint>): boolean {
    // One alternative is enough, even if another needs an empty cell.
    if (part.kind === "call" && ["and", "or"].includes(part.name))
      return part.operands[part.name === "or" ? "some" : "every"]((operand) => holdsExactly(operand, variables));
    try {
      return evaluate(part, variables).numerator !== 0n;
    } catch (error) {
      // It needs an empty cell, or divides by zero. What is not shown to hold must not be hidden.
      if (error instanceof RangeError) return false;
      throw error;
    }
  }

  return (values, result) => {
    const cells = used.map((read) => read(values, result as Fields));
    const truth = quick(cells.map((cell) => (hasValue(cell) && typeof cell !== "bigint" ? Number(cell) : Number.NaN)));
    if (!Number.isNaN(truth)) return truth !== 0;
    const variables = new Map<string, bigint>();
    for (const [at, cell] of cells.entries()) if (hasValue(cell)) variables.set(names[at], BigInt(cell));
    return holdsExactly(expression, variables);
  };
}

/** Undefined for a sweep with no condition. */
export function checkOf(
  { check, task }: { readonly check?: readonly string[]; readonly task: GameTaskName },
  parameters: readonly string[] = [],
): Check | undefined {
  if (!check) return undefined;
  const columns = GAME_TASKS[task].columns.filter((column) => !TEXT_COLUMNS.includes(column));
  // The parser gives names in lower case.
  const readers = new Map<string, Reader>([
    ["true", () => true],
    ["false", () => false],
    ...columns.map((column): [string, Reader] => [column.toLowerCase(), columnReader(column)]),
    ...parameters.map((name, at): [string, Reader] => [name, (values) => values[at]]),
  ]);
  const conditions = check.map((text) => readCondition(text, readers, [...parameters, ...columns]));
  return (values, result) => conditions.every((holds) => holds(values, result));
}
