// Holds one game against another, whose heaps may be shifted.
import { boundsOf, cornerOf, RowCursor, requireEnd, requireWalkable, rowCount } from "../../engines/rows.js";
import { badOption, NimberError } from "../../errors.js";
import { type Position, tableHeaps } from "../../games/game.js";
import { alongLine } from "../line/index.js";
import type { Line } from "../line/line.js";
import { withNotes } from "../provenance.js";
import { MAX_HEAP, type RangeRun, type Run } from "../run.js";
import type { Verdict } from "./result.js";
import { compareTables } from "./tables.js";

/** After a mismatch, the opposite shift is tried on about this many positions. */
const POSITIONS_FOR_HINT = 1000;

const moved = (position: Position, shift: Position): number[] => position.map((heap, at) => heap + shift[at]);

/** Two runs whose tables have the same rows, and the position of the first game that a position of its run stands for. */
interface Sides {
  readonly computed: RangeRun;
  readonly expected: RangeRun;
  original(position: Position): number[];
}

/** The positions from `least` to `corner` in a table's order, as a run on one heap. */
function boxAsLine(run: Run, least: Position, corner: Position): RangeRun & { readonly line: Line } {
  const sides = corner.map((bound, heap) => bound - least[heap] + 1);
  function positionAt(n: number): Position {
    const position = [...least];
    for (let heap = sides.length - 1, rest = n; heap >= 0; heap--) {
      position[heap] += rest % sides[heap];
      rest = Math.floor(rest / sides[heap]);
    }
    return position;
  }
  const line = { base: run.game, text: `the box from ${least}`, positionAt, extent: () => ({ corner, ascends: true }) };
  const along = alongLine(run, line);
  const to = sides.reduce((count, side) => count * side) - 1;
  return { ...along, game: { ...along.game, name: run.game.name }, from: 0, to, corner: undefined } as RangeRun & {
    line: Line;
  };
}

/** A position that the shift would take below 0 is left out. */
function shiftedSides(run: RangeRun, other: Run, shift: Position): Sides {
  const corner = cornerOf(run.game, boundsOf(run));
  const least = shift.map((part) => Math.max(run.from, -part));
  if (least.some((heap, at) => heap > corner[at]))
    throw badOption(`--shift ${shift} leaves no position to compare; raise --to`);
  if (moved(corner, shift).some((heap) => heap > MAX_HEAP))
    throw new NimberError("LIMIT", `--shift ${shift} takes a heap past 2^53`);
  if (shift.length === 1) {
    const expected = { ...other, from: least[0] + shift[0], to: run.to + shift[0], corner: undefined };
    return { computed: { ...run, from: least[0] }, expected, original: (position) => [...position] };
  }
  requireEnd(run.game, corner);
  const computed = boxAsLine(run, least, corner);
  const expected = boxAsLine(other, moved(least, shift), moved(corner, shift));
  return { computed, expected, original: ([n]) => [...computed.line.positionAt(n)] };
}

async function requireSamePositions({ computed, expected, original }: Sides): Promise<void> {
  const { game, job, from } = computed;
  const other = expected.game;
  if (!game.valid && !other.valid) return;
  const to = boundsOf(computed);
  const ahead = expected.from - from;
  const valid = (position: Position): boolean =>
    (game.valid?.(position) ?? true) !== (other.valid?.(ahead === 0 ? position : [position[0] + ahead]) ?? true);
  const either = { ...game, valid };
  requireWalkable(either, to);
  if ((await rowCount(either, job, to, from)) === 0) return;
  const cause = `only one of them has the position ${original(new RowCursor(either, to, from).position)}`;
  throw new NimberError("UNSUPPORTED", `${game.name} and ${other.name} cannot be compared: ${cause}`);
}

async function compareGames(
  run: RangeRun,
  other: Run,
  shift: Position | undefined,
  outcomesOnly: boolean,
): Promise<Verdict> {
  const sides: Sides = shift
    ? shiftedSides(run, other, shift)
    : {
        computed: run,
        expected: { ...run, game: other.game, line: other.line },
        original: (position) => [...position],
      };
  await requireSamePositions(sides);
  const { mismatch, notes, ...verdict } = await compareTables(sides.computed, [
    ["computed", {}],
    ["expected", { line: undefined, ...sides.expected }, outcomesOnly],
  ]);
  return {
    ...verdict,
    ...(mismatch && { mismatch: { ...mismatch, position: sides.original(mismatch.position) } }),
    ...withNotes(notes ?? []),
  };
}

/** The sign of a shift is easy to get wrong. */
async function hintsOnShift(run: RangeRun, other: Run, shift: Position, outcomesOnly: boolean): Promise<string[]> {
  const opposite = shift.map((part) => 0 - part);
  const side = Math.ceil(POSITIONS_FOR_HINT ** (1 / shift.length));
  const few = { ...run, to: Math.min(run.to, run.from + side), corner: undefined };
  try {
    const { agree, checked } = await compareGames(few, other, opposite, outcomesOnly);
    const spelt = new Set(opposite).size === 1 ? opposite[0] : opposite;
    return agree ? [`With --shift ${spelt}, the first ${checked} positions agree.`] : [];
  } catch (error) {
    if (error instanceof NimberError && error.code !== "ABORTED") return [];
    throw error;
  }
}

/** Each position of `run` is compared with that position plus `shift` in `other`. */
export async function verifyAgainstGame(
  run: RangeRun,
  other: Run,
  shift: Position | undefined,
  outcomesOnly: boolean,
): Promise<Verdict> {
  const [heaps, otherHeaps] = [run, other].map(({ game }) => tableHeaps(game));
  if (heaps !== otherHeaps) {
    const cause = `they have ${heaps} and ${otherHeaps} heaps`;
    throw new NimberError("UNSUPPORTED", `${run.game.name} and ${other.game.name} cannot be compared: ${cause}`);
  }
  const verdict = await compareGames(run, other, shift, outcomesOnly);
  if (verdict.agree || !shift) return verdict;
  return {
    ...verdict,
    ...withNotes([...(verdict.notes ?? []), ...(await hintsOnShift(run, other, shift, outcomesOnly))]),
  };
}
