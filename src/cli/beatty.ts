import { type Command, Option } from "commander";
import { beatty, beattyPartition, beattySequence } from "../api/beatty.js";
import { startJob } from "../api/options.js";
import { badOption } from "../errors.js";
import { DEFAULT_TERMS, TERM_FORMATS, type TermFlags, termsWriter } from "./beatty-terms.js";
import { EXIT, interruptSignal } from "./exit.js";
import { withOutputFlags } from "./flags.js";
import { report, writeOutput } from "./output.js";

interface BeattyFlags extends TermFlags {
  readonly index?: string;
  readonly digits?: string;
  readonly partition?: string;
  readonly otherOffset?: string;
  readonly over?: "positive" | "all";
}

interface Membership {
  readonly member: boolean;
  /** Which of a pair's two holds it. */
  readonly sequence?: "lower" | "upper";
  readonly index: bigint | null;
}

/** Where x stands in the pair of this slope or, given an offset, in that one sequence. */
export function membershipOf(x: string, slope: string, offset?: string): Membership {
  if (offset !== undefined) {
    const index = beattySequence({ slope, offset }).indexOf(x) ?? null;
    return { member: index !== null, index };
  }
  const pair = beatty(slope);
  for (const sequence of ["upper", "lower"] as const) {
    const index = pair[sequence].indexOf(x);
    if (index !== undefined) return { member: true, sequence, index };
  }
  return { member: false, index: null };
}

/** False if x is no term. */
async function printIndex(slope: string, x: string, flags: BeattyFlags): Promise<boolean> {
  const { member } = await report(
    flags,
    async () => membershipOf(x, slope, flags.offset),
    ({ sequence, index }) => {
      const where = sequence ? ` of the ${sequence} sequence, whose slope is ${beatty(slope)[sequence].slope}` : "";
      return index === null ? `${x} is not a term` : `${x} is term ${index}${where}`;
    },
  );
  return member;
}

async function printDigits(slope: string, x: string, flags: BeattyFlags): Promise<boolean> {
  await report(
    flags,
    async () => beatty(slope).digits(x),
    ({ digits, places }) => {
      const parts = digits.flatMap((digit, at) =>
        digit > 1n ? `${digit}*${places[at]}` : digit > 0n ? places[at] : [],
      );
      return `${digits.join(digits.some((digit) => digit > 9n) ? " " : "") || 0}\n${x} = ${parts.join(" + ") || 0}`;
    },
  );
  return true;
}

async function printPartition(slope: string, other: string, flags: BeattyFlags): Promise<boolean> {
  const { partitions } = await report(
    flags,
    async () => beattyPartition({ slope, offset: flags.offset }, { slope: other, offset: flags.otherOffset }, flags),
    ({ partitions, reason, criterion }) => `${partitions ? "a" : "no"} partition: ${reason} (${criterion}'s criterion)`,
  );
  return partitions;
}

/** False when the answer is no. */
async function answer(slope: string, flags: BeattyFlags): Promise<boolean> {
  if (flags.partition !== undefined) return printPartition(slope, flags.partition, flags);
  if ((flags.otherOffset ?? flags.over) !== undefined) throw badOption("--other-offset and --over need --partition");
  if (flags.index !== undefined) return printIndex(slope, flags.index, flags);
  if (flags.digits !== undefined) return printDigits(slope, flags.digits, flags);
  const writeTerms = termsWriter(slope, flags);
  const job = startJob({ signal: interruptSignal(flags) });
  await writeOutput(flags, (write) => writeTerms(write, job));
  return true;
}

export function addBeatty(program: Command): void {
  const option = (flags: string, help: string, ...conflicts: string[]): Option =>
    new Option(flags, help).conflicts(conflicts);
  const termFlags = ["from", "to", "column", "skipping"];
  const command = program
    .command("beatty")
    .description("a Beatty pair, exactly: terms, membership, digits, and the partition criteria")
    .argument("<beta>", "either slope of the pair, such as phi, pi or 2+sqrt(2)")
    .option("--from <M>", "the first index (default: 1)")
    .option("--to <N>", `the last index (default: ${DEFAULT_TERMS} terms)`)
    .option("--column <name>", "print only lower, upper, difference, skipped or used")
    .addOption(option("--skipping", "find the terms by the minimum excluded with skipping", "from", "offset"))
    .option("--offset <S>", "take the one sequence floor(n*beta + S); beta may then be rational")
    .addOption(option("--index <X>", "whether and where X is a term", ...termFlags))
    .addOption(option("--digits <X>", "X in Ostrowski's digits; Zeckendorf's for phi", ...termFlags, "index", "offset"))
    .addOption(
      option(
        "--partition <slope>",
        "whether the sequence of this slope is the complement",
        ...termFlags,
        "index",
        "digits",
      ),
    )
    .option("--other-offset <T>", "the offset of that other sequence")
    .option("--over <integers>", "what to partition: positive (the default) or all");
  withOutputFlags(command, TERM_FORMATS).action(async (slope: string, flags: BeattyFlags) => {
    if (!(await answer(slope, flags))) process.exitCode = EXIT.no;
  });
}
