import type { Command } from "commander";
import { stats } from "../api/stats.js";
import { describeVariant } from "../engines/play.js";
import type { Stats } from "../solve/stats.js";
import {
  GAME_HELP,
  gameOrRecorded,
  type RangeFlags,
  rangeOptions,
  withCheckpointFlags,
  withOutputFlags,
  withRangeFlags,
  withRecordFlag,
  withRunFlags,
} from "./flags.js";
import { loadGame } from "./game-argument.js";
import { columns, report } from "./output.js";
import { describeAmount } from "./progress.js";

const SHOWN_VALUES = 8;

function describeHistogram(histogram: readonly number[]): string {
  const commonest: number[] = [];
  let distinct = 0;
  for (const [value, count] of histogram.entries()) {
    if (count === 0) continue;
    distinct++;
    if (commonest.length === SHOWN_VALUES && count <= histogram[commonest[SHOWN_VALUES - 1]]) continue;
    commonest.push(value);
    commonest.sort((a, b) => histogram[b] - histogram[a]).splice(SHOWN_VALUES);
  }
  const counts = commonest.map((value) => `${value}: ${histogram[value]}`).join(", ");
  return distinct > SHOWN_VALUES ? `${counts}, ... (${distinct} values; --json has all)` : counts;
}

export function describeStats(result: Stats<number | number[]>, showsSpeed: boolean = true): string {
  const { game, from, to, count, max, maxAt, checksum, mask, parity, rareCount, lastRare, method, seconds } = result;
  const space = `mask 0x${mask?.toString(16).toUpperCase()}${parity ? " and the heap's parity" : ""}`;
  const summary = columns([
    ["game", `${game}${result.along ? ` along ${result.along}` : ""}${describeVariant(result)}`],
    [result.along ? "n" : "heaps", `${from} to ${to}`],
    ["largest", `${max}, first at ${maxAt}`],
    ["commonest", describeHistogram(result.histogram)],
    ...(mask === undefined ? [] : [["rare heaps", `${rareCount}, the last at ${lastRare ?? "none"} (${space})`]]),
    ["checksum", checksum],
    ...(showsSpeed
      ? [["speed", `${seconds.toFixed(3)} s by ${method}, ${describeAmount(count / seconds)} values a second`]]
      : []),
  ]);
  const rows = result.milestones.map((at) => [`2^${Math.round(Math.log2(at.to))}`, at.max, at.maxAt, at.checksum]);
  return rows.length > 0
    ? `${columns([["up to", "largest", "at", "checksum"], ...rows], "right")}\n\n${summary}`
    : summary;
}

export function addStats(program: Command): void {
  const command = program
    .command("stats")
    .description("the largest value, histogram, rare values and checksum of a range")
    .argument("[game]", GAME_HELP);
  withCheckpointFlags(withRecordFlag(withRunFlags(withOutputFlags(withRangeFlags(command))))).action(
    async (typed: string | undefined, flags: RangeFlags) => {
      const game = await gameOrRecorded(typed, flags);
      const options = rangeOptions(flags);
      await report(flags, async () => stats(await loadGame(game), options), describeStats);
    },
  );
}
