// Every refusal of a file's contents has one form: the file, the line, the cause.
import { NimberError } from "../../errors.js";

/** A fault whose message does not yet name the file. */
class ContentFault extends NimberError {}

export const fileFault = (cause: string): NimberError => new ContentFault("BAD_FILE", cause);

export const lineFault = ({ line }: { readonly line: number }, cause: string): NimberError =>
  fileFault(`line ${line}: ${cause}`);

export function withPath(path: string, error: unknown): unknown {
  if (!(error instanceof ContentFault)) return error;
  return new NimberError(error.code, `${path}${error.message.startsWith("line ") ? "," : ":"} ${error.message}`);
}
