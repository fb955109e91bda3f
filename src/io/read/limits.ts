import { describeBytes, NimberError } from "../../errors.js";

/** For a file that is held whole. The largest set, a million moves, takes about half of it as a b-file in UTF-16. */
export const MOST_FILE_BYTES: number = 2 ** 26;

/** For one line of a file that streams, whose length is then free. */
export const MOST_LINE_LENGTH: number = 2 ** 24;

export const tooLarge = (what: string, limit: number): NimberError =>
  new NimberError("BAD_FILE", `${what} is longer than the limit of ${describeBytes(limit)}`);
