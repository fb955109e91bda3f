/** Stable: programs switch on these. docs/api.md says when each is raised. */
export type ErrorCode =
  | "BAD_GAME"
  | "BAD_POSITION"
  | "BAD_OPTION"
  | "BAD_FILE"
  | "BAD_RULES"
  | "UNSUPPORTED"
  | "LIMIT"
  | "CHECKPOINT"
  | "CLUSTER"
  | "WORKER_FAILED"
  | "ABORTED";

/** Every failure that nimber foresees. The message is one line that names the cause. */
export class NimberError extends Error {
  override readonly name: string = "NimberError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(withoutPassword(message.replace(/\s*[\r\n]+\s*/g, " ")), options);
    this.code = code;
  }
}

/**
 * What stood in the way, as data. A message that gives its way out in the command's words (a flag, a subcommand) comes
 * with these, so that another interface can say it in its own.
 */
export type Facts =
  /** `fits` is a value of the option `to` that would do. */
  | { readonly kind: "range"; readonly fits: number }
  /** `limit` is in bytes. */
  | { readonly kind: "memory"; readonly limit: number; readonly fits?: number }
  /** A heap is too large for a table, and heaps up to `checkedTo` prove no period. */
  | { readonly kind: "no-period"; readonly checkedTo: number }
  /** A fault in a rule, this many characters into its text. */
  | { readonly kind: "place"; readonly offset: number }
  | { readonly kind: "outcome-only" | "misere-split" | "long-move" | "no-position" };

/** Beside the errors and not on them, since whatever a NimberError shows is public. */
const factsByError = new WeakMap<NimberError, Facts>();

export function errorWithFacts(code: ErrorCode, message: string, facts: Facts): NimberError {
  const error = new NimberError(code, message);
  factsByError.set(error, facts);
  return error;
}

export const factsOfError = (error: NimberError): Facts | undefined => factsByError.get(error);

export const badOption = (cause: string): NimberError => new NimberError("BAD_OPTION", cause);

export const isLimit = (error: unknown): error is NimberError => error instanceof NimberError && error.code === "LIMIT";

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/**
 * A server's URL may land in any argument by mistake, and be repeated in the message about it. Taken for a path, it
 * loses a slash.
 */
export const withoutPassword = (text: string): string => text.replace(/(:\/\/|\brediss?:[/\\](?!\/)).*@/g, "$1***@");

/** The one line about a failure that is no NimberError. */
export const describeUnexpected = (error: unknown): string =>
  withoutPassword(`unexpected fault: ${messageOf(error).split("\n")[0]}`);

/** A user's text, short and printable enough for a one-line message. */
export function quoted(given: string): string {
  const text = withoutPassword(given);
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 57)}...` : text);
}

export function describeBytes(bytes: number): string {
  const units = ["bytes", "kB", "MB", "GB", "TB", "PB"];
  const power = Math.min(units.length - 1, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  const amount = bytes / 1024 ** power;
  return `${amount >= 100 ? Math.round(amount) : Number(amount.toPrecision(2))} ${units[power]}`;
}
