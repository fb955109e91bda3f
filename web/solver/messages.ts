// The page's words for an error. Every error of a worker passes through `explain` on its way to the page.
import { describeBytes, type ErrorCode, type Facts, factsOfError, messageOf, NimberError } from "../../src/errors.js";
import { grouped } from "../../src/plot/drawing/text.js";

export interface Failure {
  readonly code: ErrorCode;
  readonly message: string;
  /** Where a rule's text is at fault. */
  readonly place?: Extract<Facts, { kind: "place" }>;
}

function sentenceFor(facts: Exclude<Facts, { kind: "place" }>): string {
  switch (facts.kind) {
    case "range":
      return `this game can be computed here for heaps up to ${grouped(facts.fits)}`;
    case "memory": {
      const wayOut = facts.fits === undefined ? "try smaller heaps" : `heaps up to ${grouped(facts.fits)} fit`;
      return `this needs more than the page's ${describeBytes(facts.limit)} of memory; ${wayOut}`;
    }
    case "no-period":
      return `that heap is too large to compute, and no period is proved up to heap ${grouped(facts.checkedTo)}`;
    case "outcome-only":
      return "a sum needs the value of each part, and one part is so large that only its winner is known; play it alone";
    case "misere-split":
      return "this game splits a position into parts, so it has no table under these rules";
    case "long-move":
      return "a winning move leaves too many heaps to show; try a smaller position";
    case "no-position":
      return "this game has no start of its own; type a number";
  }
}

/** A message that comes with no facts speaks only of the game or of what was typed, and suits the page as it is. */
export function explain(error: unknown): Failure {
  if (!(error instanceof NimberError)) return { code: "WORKER_FAILED", message: messageOf(error) };
  const facts = factsOfError(error);
  if (facts?.kind === "place") return { code: error.code, message: error.message, place: facts };
  return { code: error.code, message: facts ? sentenceFor(facts) : error.message };
}
