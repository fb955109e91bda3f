// A segment while its values arrive. A run builds the record with these, and an audit builds them again to compare.
import { narrowed, type Values } from "../../engines/stream.js";
import type { Game } from "../../games/game.js";
import { factsFile, type RecordFile, type Segment, valuesFile } from "../../io/record/format.js";
import { rareTest } from "../../theory/rare-values.js";
import type { Run } from "../run.js";
import { Counter, type Counts, joinCounts, NO_COUNTS, writtenCounts } from "./counts.js";
import { octalCodeOf, type Waypoint } from "./layout.js";

/** How many of some values, the first of which is that of heap `from`, a waypoint can give without a proof. */
export function commonRun(game: Game, { space }: Waypoint): (values: Values, from: number) => number {
  const code = octalCodeOf(game);
  if (!code || !space) return (values) => values.length;
  const isRare = rareTest(code, space);
  // A value past the table reads as undefined.
  const [onEven, onOdd] = [0, 1].map((parity) =>
    new Uint8Array(2 ** space.valueBits).map((_, value) => Number(!isRare(value, parity))),
  );
  return (values, from) => {
    const [first, second] = from % 2 === 0 ? [onEven, onOdd] : [onOdd, onEven];
    let at = 0;
    while (at + 1 < values.length && first[values[at]] & second[values[at + 1]]) at += 2;
    return at < values.length && first[values[at]] ? at + 1 : at;
  };
}

export abstract class OpenSegment {
  /** The next heap. */
  position: number;
  /** It has met a value that it cannot hold. */
  protected isCut: boolean = false;
  private earlier: Counts = NO_COUNTS;

  constructor(
    protected readonly run: Run,
    readonly from: number,
    protected readonly last: number,
    private readonly counter: Counter,
  ) {
    this.position = from;
  }

  get isOver(): boolean {
    return this.isCut || this.position > this.last;
  }

  get counts(): Counts {
    return joinCounts(this.run.game, this.earlier, this.counter.counts);
  }

  /** Takes the first of these values, and says how many. */
  add(values: Values): number {
    const taken = this.take(values.subarray(0, this.last + 1 - this.position));
    this.counter.add(taken);
    this.position += taken.length;
    return taken.length;
  }

  /** For a segment whose counter starts after these. */
  protected goOnFrom(counts: Counts): void {
    this.earlier = counts;
    this.position = counts.position;
  }

  protected abstract take(values: Values): Values;

  /** As it stands. It must not be empty. */
  abstract write(): { segment: Segment; files: RecordFile[] };

  close(): void {
    this.counter.close();
  }
}

export class OpenStoredSegment extends OpenSegment {
  private readonly values: Uint32Array = new Uint32Array(this.last + 1 - this.from);

  static async open(run: Run, from: number, last: number): Promise<OpenStoredSegment> {
    return new OpenStoredSegment(run, from, last, await Counter.open(run, from));
  }

  protected take(values: Values): Values {
    this.values.set(values, this.position - this.from);
    return values;
  }

  write(): { segment: Segment; files: RecordFile[] } {
    const file = valuesFile(this.values.subarray(0, this.position - this.from));
    return { segment: { from: this.from, to: this.position - 1, values: file.name }, files: [file] };
  }
}

/** What a waypoint's files say of the values before its segment. */
export interface WaypointFiles {
  readonly window: RecordFile;
  readonly recent: string;
}

/** `recent` has the window and the lead. */
export const waypointFiles = ({ window }: Waypoint, recent: Values): WaypointFiles => ({
  window: valuesFile(recent.subarray(0, window)),
  recent: valuesFile(recent).name,
});

export class OpenWaypointSegment extends OpenSegment {
  private readonly commonRun: (values: Values, from: number) => number;
  /** The values that end with heap `last`, for the next waypoint. */
  private readonly closing: Uint32Array;

  private constructor(
    run: Run,
    from: number,
    last: number,
    counter: Counter,
    readonly waypoint: Waypoint,
    private readonly files: WaypointFiles,
  ) {
    super(run, from, last, counter);
    this.commonRun = commonRun(run.game, waypoint);
    this.closing = new Uint32Array(waypoint.window + waypoint.lead);
  }

  /** `recent` is a window and a lead of values. They end before `from`, or with `begun` where those counts end. */
  static async open(
    run: Run,
    [from, last]: readonly [number, number],
    waypoint: Waypoint,
    recent: Values,
    begun?: { readonly files: WaypointFiles; readonly counts: Counts },
  ): Promise<OpenWaypointSegment> {
    if (recent.length !== waypoint.window + waypoint.lead) throw new Error(`too few values come before heap ${from}`);
    const position = begun?.counts.position ?? from;
    const files = begun?.files ?? waypointFiles(waypoint, recent);
    const segment = new OpenWaypointSegment(run, from, last, await Counter.open(run, position), waypoint, files);
    if (begun) segment.goOnFrom(begun.counts);
    segment.keep(recent, position - recent.length);
    return segment;
  }

  /** Once it has reached `last`: the values with which the next segment starts. */
  get recent(): Values | undefined {
    return this.position > this.last ? narrowed(this.closing) : undefined;
  }

  protected take(values: Values): Values {
    const common = values.subarray(0, this.commonRun(values, this.position));
    this.isCut ||= common.length < values.length;
    this.keep(common, this.position);
    return common;
  }

  private keep(values: Values, from: number): void {
    const at = from - (this.last + 1 - this.closing.length);
    if (at + values.length > 0) this.closing.set(values.subarray(Math.max(0, -at)), Math.max(0, at));
  }

  write(): { segment: Segment; files: RecordFile[] } {
    const { window, recent } = this.files;
    const facts = factsFile({ space: this.waypoint.space, recent, counts: writtenCounts(this.counts) });
    const segment = { from: this.from, to: this.position - 1, window: window.name, facts: facts.name };
    return { segment, files: [window, facts] };
  }
}
