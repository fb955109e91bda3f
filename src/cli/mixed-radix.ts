import type { Command } from "commander";
import { type MixedRadixBase, type MoveSetTest, mixedRadix } from "../api/mixed-radix.js";
import { badOption } from "../errors.js";
import { type MoveSystem, SYSTEMS } from "../games/mixed-radix/systems.js";
import { spellVector } from "../games/shapes/lattice.js";
import { EXIT } from "./exit.js";
import { type RunFlags, runOptions, withOutputFlags, withSolverFlags } from "./flags.js";
import { columns, report } from "./output.js";
import { heapsOf } from "./sum-arguments.js";

interface Flags extends RunFlags {
  readonly system?: MoveSystem;
  readonly test?: string;
  readonly to?: string;
  readonly heaps?: string;
  readonly weight?: string;
}

/** Each heap's digits, and their sum. */
export function digitsAndSum(base: MixedRadixBase, heaps: readonly string[]): { digits: bigint[][]; sum: bigint } {
  // First, since it refuses a bad heap as a position.
  const sum = base.sum(heaps);
  return { digits: heaps.map((heap) => base.digits(heap)), sum };
}

async function showSum(base: MixedRadixBase, position: string, flags: Flags): Promise<void> {
  const heaps = heapsOf(position);
  const { digits, sum } = digitsAndSum(base, heaps);
  const rows = [...digits, base.digits(sum)];
  const width = Math.max(1, ...rows.map(({ length }) => length));
  const lines = rows.map((row, at) => [
    `${at < heaps.length ? base.sum([heaps[at]]) : `sum ${sum}`} =`,
    ...Array.from({ length: width }, (_, place) => row[width - 1 - place] ?? 0),
  ]);
  await report(
    flags,
    async () => ({ digits, sum }),
    () => columns(lines, "right"),
  );
}

async function listSystem(base: MixedRadixBase, system: MoveSystem, to: string, flags: Flags): Promise<void> {
  const { heaps = 2, weight } = flags;
  await report(
    flags,
    async () => ({
      system,
      leastWeight: base.leastWeight(heaps),
      moves: [...base.system(system, { heaps, to, weight })],
    }),
    ({ moves }) => moves.map(spellVector).join("\n"),
  );
}

function describeTest({ checkedTo, counterexample }: MoveSetTest): string {
  if (!counterexample) return `these moves give the digit-wise sum for all heaps up to ${checkedTo}`;
  const { position, value, expected, move } = counterexample;
  const cause = move ? `the move ${spellVector(move)} keeps the sum` : `no move leads to the sum ${value}`;
  return `first counterexample: ${position} has value ${value}, but its digit-wise sum is ${expected}: ${cause}`;
}

async function testMoves(base: MixedRadixBase, given: string, to: string, flags: Flags): Promise<void> {
  const moves = await (await import("../io/read/move-list.js")).readMoveList(given);
  const options = { ...runOptions(flags), to, heaps: flags.heaps ?? moves[0].length };
  const { agrees } = await report(flags, () => base.test(moves, options), describeTest);
  if (!agrees) process.exitCode = EXIT.no;
}

export function requireOneTask({ position, system, test, to, weight }: Flags & { readonly position?: string }): void {
  if ([position, system, test].filter((task) => task !== undefined).length !== 1) {
    throw badOption("give one of: a position such as 16,27; --system NAME; --test MOVES");
  }
  if (weight !== undefined && system === undefined) throw badOption("--weight goes with --system");
  if ((position ?? to) === undefined) throw badOption("--to is missing; it gives the largest heap of the box");
}

function run(radices: string, position: string | undefined, flags: Flags): Promise<void> {
  const base = mixedRadix(radices);
  requireOneTask({ ...flags, position });
  if (position !== undefined) return showSum(base, position, flags);
  const { system, test, to } = flags as Required<Flags>;
  return test === undefined ? listSystem(base, system, to, flags) : testMoves(base, test, to, flags);
}

export function addMixedRadix(program: Command): void {
  const command = program
    .command("mixed-radix")
    .description("digit-wise sums in a mixed base, its move systems, and a test of your own moves")
    .argument("<base>", "radices from the lowest digit up: 3,2,5 repeats the 5, and 3,repeat=2,5 repeats both")
    .argument("[position]", "heaps whose digits and sum to show, as in 16,27")
    .option("--system <name>", `list the moves of a system: ${SYSTEMS.join(", ")}`)
    .option("--test <moves>", "test whether these moves give the sums: '(1,0),(0,1)' or @FILE")
    .option("--to <N>", "the largest heap of the box")
    .option("--heaps <K>", "how many heaps (default: 2, or as many as the moves have)")
    .option("--weight <W>", "list only the moves that take from at most W heaps");
  withSolverFlags(withOutputFlags(command)).action(run);
}
