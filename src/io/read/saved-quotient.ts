import { badOption, messageOf, NimberError } from "../../errors.js";
import { targetOf } from "../files/paths.js";
import { readText } from "./text.js";

/** The JSON of a saved quotient, unchecked. `out` is the file to which the caller will write, if any. */
export async function readSavedQuotient(path: string, out: string | undefined): Promise<unknown> {
  const text = await readText(path);
  if (out !== undefined && (await targetOf(out)) === (await targetOf(path))) {
    throw badOption(`--out would replace ${path}, which is the file to check`);
  }
  try {
    return JSON.parse(text);
  } catch (cause) {
    const advice = "`nimber quotient GAME --out FILE.json` saves one";
    throw new NimberError(
      "BAD_FILE",
      `${path} is no saved quotient, since it is not whole JSON (${messageOf(cause)}); ${advice}`,
      { cause },
    );
  }
}
