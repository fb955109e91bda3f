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
