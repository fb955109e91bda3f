// A quotient, and the check of one, for people to read.
import type { Quotient, QuotientCheck } from "../solve/quotient.js";
import type { Attempt } from "../theory/misere/build.js";
import { columns } from "./output.js";

const LINE_LENGTH = 100;
const HEAPS_PER_LINE = 10;
/** A period up to this long has a line of its own, so that it shows in the columns. */
const LONGEST_LINE_PERIOD = 16;

const STOPS: Readonly<Record<NonNullable<Quotient["stoppedBy"]>, string>> = {
  order: "a candidate for the next heap has more elements than --max-order allows",
  options: "that is as far as a run goes without --to",
  memory: "the next heap needs more than --memory allows",
};

/** Items after an opening, in lines that go on indented. */
function wrapped(opening: string, items: readonly string[], closing: string): string {
  const lines = [opening];
  for (const [index, item] of items.entries()) {
    const text = `${index > 0 ? " " : ""}${item}${index < items.length - 1 ? "," : ""}`;
    if (lines[lines.length - 1].length + text.length > LINE_LENGTH) lines.push(`    ${text.trimStart()}`);
    else lines[lines.length - 1] += text;
  }
  return lines.join("\n") + closing;
}

/** From heap 1, and for a solved game through its first period. */
function pretendingFunction({ phi, elements, period, preperiod }: Quotient): string {
  const perLine =
    period && period <= LONGEST_LINE_PERIOD ? period * Math.ceil(HEAPS_PER_LINE / 2 / period) : HEAPS_PER_LINE;
  const last = period && preperiod ? preperiod + period - 1 : phi.length - 1;
  const rows: string[][] = [];
  for (let first = 1; first <= last; first += perLine) {
    const words = phi.slice(first, Math.min(first + perLine, last + 1)).map((element) => elements[element]);
    rows.push([`${first}:`.padStart(`${last}:`.length + 2), ...words]);
  }
  const repeats = period ? `, in which heaps ${preperiod} to ${last} repeat for ever` : "";
  return rows.length > 0 ? `pretending function${repeats}\n${columns(rows)}` : "";
}

type Summary = Pick<Quotient, "solved" | "lastHeap" | "order" | "pSize" | "period" | "preperiod">;

function summaryOf({ solved, lastHeap, order, pSize, period, preperiod }: Summary): string {
  const sizes = `order ${order}, P-portion of ${pSize}`;
  if (!solved) return `the partial quotient to heap ${lastHeap} has ${sizes}`;
  return `the quotient has ${sizes}, and period ${period} from heap ${preperiod}, proved at heap ${lastHeap}`;
}

export function describeQuotient(result: Quotient): string {
  const { game, solved, stoppedBy, generators, relations, elements, pPortion, growth } = result;
  const names = generators.map(({ name }) => name).join(",");
  const equations = relations.map(([left, right]) => `${left}=${right}`);
  const steps = growth.map(([heap, order, pSize]) => `${heap}:${order}/${pSize}`);
  return [
    `${game} is ${solved ? "solved" : "not solved"}: ${summaryOf(result)}`,
    stoppedBy ? `stopped: ${STOPS[stoppedBy]}` : "",
    generators.length > 0 ? wrapped(`Q = <${names} | `, equations, ">") : "Q = {1}",
    wrapped(
      "P = {",
      pPortion.map((element) => elements[element]),
      "}",
    ),
    pretendingFunction(result),
    steps.length > 0 ? wrapped("growth (heap:order/P-portion) ", steps, "") : "",
  ]
    .filter((part) => part !== "")
    .join("\n");
}

export function describeCheck(result: QuotientCheck, path: string): string {
  return result.valid
    ? `${path} holds for ${result.game}: ${summaryOf(result)}`
    : `${path} does not hold for ${result.game}: ${result.reason}`;
}

export function describeAttempt({ heap, order, pSize, failure }: Attempt): string {
  return `heap ${heap}: order ${order}, P-portion of ${pSize}, ${failure ? `wrong at ${failure.join("+")}` : "proved"}`;
}
