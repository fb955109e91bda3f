import { type Fit, fitBeatty } from "../api/fit.js";
import type { GameInput } from "../api/options.js";
import type { Slope } from "../theory/fit.js";
import { EXIT } from "./exit.js";
import { type RangeFlags, rangeOptions } from "./flags.js";
import { report } from "./output.js";

function describeSlope(name: string, { between: [low, high], about }: Slope): string {
  return `${low} < ${name} < ${high}  (about ${Number(about.toPrecision(10))})`;
}

function describe(fit: Fit): string {
  if (!fit.fits) return `not a Beatty pair: ${fit.reason}`;
  const { conjecture, pairs } = fit;
  return [
    `up to ${fit.to}, the cold pairs are (floor(n*alpha), floor(n*beta)) for n = 0..${pairs}, where 1/alpha + 1/beta = 1 and`,
    describeSlope("alpha", fit.alpha),
    describeSlope("beta", fit.beta),
    conjecture
      ? `conjecture: alpha = ${conjecture.alpha}, beta = ${conjecture.beta}`
      : "no conjecture: no small quadratic number fits",
  ].join("\n");
}

export async function printFit(game: GameInput, flags: RangeFlags): Promise<void> {
  const { fits } = await report(flags, () => fitBeatty(game, rangeOptions(flags)), describe);
  if (!fits) process.exitCode = EXIT.no;
}
