// Says, once, why one machine computes a game although it has a cluster. It tells from the methods that the engine
// takes up, and waits until the engine has settled on one, since a dense game may be guessed for a while.
import { type SplittingShape, splitsHeaps } from "../../../games/shapes/splitting.js";
import { takesLeaving } from "../rules.js";
import { LEAST_REMOTE_HEAP, SETTLED_GROWTH } from "./tuning.js";

const SPARSE = "this game is sparse";

/** Why the workers have no part in a method of the table. */
const CAUSES: Readonly<Record<string, string>> = {
  "guess-and-prove": SPARSE,
  "drafts-local": "this game gains nothing from drafts on other machines",
  "long-code": "this code has too many moves that split for drafts",
  direct: "drafts need more --memory, or smaller values than this game has",
};

export const aloneNotice = (cause: string): string =>
  `${cause}, so one machine computes it; many can audit it with: nimber audit DIR --redis URL`;

/** Those that hold from the first heap on. */
export function causeInRule(shape: SplittingShape): string | undefined {
  if (!splitsHeaps(shape)) return "this game never splits a heap";
  return takesLeaving(shape, 3).length > 0 ? "this game splits a heap in three" : undefined;
}

export class Notices {
  private hasShared: boolean = false;
  private method: string = "";
  /** The heap from which the engine has kept to that method. */
  private since: number;

  constructor(
    private position: number,
    private onNotice: ((line: string) => void) | undefined,
  ) {
    this.since = position;
  }

  say(cause: string): void {
    this.onNotice?.(aloneNotice(cause));
    this.onNotice = undefined;
  }

  noteMethod(name: string): void {
    if (name === "sliding-window") this.say(SPARSE);
    if (name === "pair-sets") this.say("this game's values are too large for drafts");
    if (name === this.method || !(name === "drafts-remote" || Object.hasOwn(CAUSES, name))) return;
    this.hasShared ||= name === "drafts-remote";
    this.method = name;
    this.since = this.position;
  }

  notePosition(position: number): void {
    this.position = position;
    const cause = CAUSES[this.method];
    // The first heaps of every game are computed here.
    if (cause && position >= SETTLED_GROWTH * Math.max(this.since, LEAST_REMOTE_HEAP)) this.say(cause);
  }

  /** For a stream that ends before the engine has settled. */
  noteEnd(): void {
    const cause = CAUSES[this.method];
    if (cause && !this.hasShared && (cause === SPARSE || this.position > SETTLED_GROWTH * LEAST_REMOTE_HEAP))
      this.say(cause);
  }
}
