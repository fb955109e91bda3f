import { type Fit, fitBeatty } from "../api/fit.js";
import type { GameInput } from "../api/options.js";
import { badOption } from "../errors.js";
import type { Deviation } from "../theory/fit/deviation.js";
import type { ShiftedFit } from "../theory/fit/shifted.js";
import type { Slope, Slopes } from "../theory/fit/slopes.js";
import { EXIT } from "./exit.js";
import { type ListFlags, type RangeFlags, rangeOptions } from "./flags.js";
import { report } from "./output.js";

const SEQUENCE_FLAGS = ["along", "order", "terms", "column", "offset"] as const;
const MOST_EXCEPTIONS_SHOWN = 20;

function describeSlope(name: string, { between: [low, high], about }: Slope): string {
  return `${low} < ${name} < ${high}  (about ${Number(about.toPrecision(10))})`;
}

function describeSlopes({ alpha, beta, conjecture }: Slopes): string[] {
  return [
    describeSlope("alpha", alpha),
    describeSlope("beta", beta),
    conjecture
      ? `conjecture: alpha = ${conjecture.alpha}, beta = ${conjecture.beta}`
      : "no conjecture: no small quadratic number fits, unless by chance",
  ];
}

function describeShifted(fit: ShiftedFit, noun: string): string[] {
  const { to, shift, first, last, exceptions } = fit;
  const plus = shift === 0 ? "" : ` ${shift < 0 ? "-" : "+"} ${Math.abs(shift)}`;
  const shown = exceptions.slice(0, MOST_EXCEPTIONS_SHOWN).map((pair) => `(${pair})`);
  const more = exceptions.length > shown.length ? `, ${exceptions.length - shown.length} more,` : "";
  const early = shown.length > 0 ? `${shown.join(", ")}${more} and ` : "";
  const formula = `(floor(n*alpha)${plus}, floor(n*beta)${plus}) for n = ${first}..${last}`;
  return [
    `but up to ${to}, the ${noun} are ${early}${formula}, where 1/alpha + 1/beta = 1 and`,
    ...describeSlopes(fit),
  ];
}

function describeDeviation({ to, pairs, slope, conjecture, between, firstHalf }: Deviation, noun: string): string[] {
  return [
    `up to ${to}, the ${pairs} ${noun} (a,b) with a <= b have ${between[0]} <= b - slope*a <= ${between[1]}`,
    `the first half of them have ${firstHalf[0]} <= b - slope*a <= ${firstHalf[1]}`,
    conjecture
      ? `conjecture: slope = ${conjecture}  (about ${Number(slope.toPrecision(10))})`
      : `slope = ${slope}, by least squares`,
  ];
}

function describe(fit: Fit): string[] {
  const noun = fit.value ? `pairs of value ${fit.value}` : "cold pairs";
  if (fit.fits) {
    const formula = `(floor(n*alpha), floor(n*beta)) for n = 0..${fit.pairs}`;
    return [`up to ${fit.to}, the ${noun} are ${formula}, where 1/alpha + 1/beta = 1 and`, ...describeSlopes(fit)];
  }
  return [
    `not a Beatty pair: ${fit.reason}`,
    ...(fit.shifted ? describeShifted(fit.shifted, noun) : []),
    ...(fit.deviation ? describeDeviation(fit.deviation, noun) : []),
  ];
}

export async function printFit(game: GameInput, flags: RangeFlags & ListFlags): Promise<void> {
  const stranger = SEQUENCE_FLAGS.find((name) => flags[name] !== undefined);
  if (stranger) throw badOption(`--fit reads all the pairs up to --to, and takes no --${stranger}`);
  const fit = (): Promise<Fit> => fitBeatty(game, { ...rangeOptions(flags), value: flags.value });
  const { fits } = await report(flags, fit, (result) => describe(result).join("\n"));
  if (!fits) process.exitCode = EXIT.no;
}
