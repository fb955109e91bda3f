import { messageOf, NimberError } from "../../errors.js";
import { readText } from "./text.js";

/** The JSON of a saved quotient, unchecked. */
export async function readSavedQuotient(path: string): Promise<unknown> {
  const text = await readText(path);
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
