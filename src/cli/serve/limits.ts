// The server's bounds. docs/serve.md states them.
import { describeBytes, NimberError } from "../../errors.js";

export const MOST_LINE_BYTES: number = 4 * 2 ** 20;
export const MOST_BATCH_REQUESTS: number = 10_000;
/** Of one result, and of all the results that wait for the rest of their batches. */
export const MOST_REPLY_BYTES: number = 64 * 2 ** 20;

/** As many as the library lets work at once, counting its long calls. Each may hold a reply of the largest size. */
export const MOST_RUNNING: number = 32;
/** Input is read this far ahead of the replies, so that a `cancel` is seen even if every running request is endless. */
export const MOST_UNANSWERED: number = 10_000;
export const MOST_UNANSWERED_BYTES: number = 32 * 2 ** 20;
/** Work pauses at this much unread output. It is far above a pipe's size, for clients that write all before they read. */
export const MOST_UNREAD_BYTES: number = 16 * 2 ** 20;

/** Refuses a reply that is known to have at least this many bytes, if that is too many. */
export function requireReplyRoom(bytes: number): void {
  if (bytes <= MOST_REPLY_BYTES) return;
  const wayOut = "ask for less at a time, or write a file with the command";
  throw new NimberError("LIMIT", `the reply would pass the limit of ${describeBytes(MOST_REPLY_BYTES)}; ${wayOut}`);
}
