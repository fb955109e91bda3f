// A Beatty pair or one sequence, asked what `nimber beatty` can ask: terms, where a number stands, or its digits.
import { beatty } from "../../api/beatty.js";
import { startJob } from "../../api/options.js";
import { badOption } from "../../errors.js";
import { membershipOf } from "../beatty.js";
import { termRange, termsWriter } from "../beatty-terms.js";
import { toJson } from "../output.js";
import { requireReplyRoom } from "./limits.js";
import { gather } from "./long-results.js";
import type { Call } from "./methods.js";

const LEAST_ROW_BYTES = '{"n":"1","term":"1"},'.length;

export async function beattyJson(call: Call): Promise<string> {
  const { slope, offset, index, digits } = call;
  const asked = (["index", "digits", "from", "to", "column"] as const).filter((name) => call[name] !== undefined);
  if ((index ?? digits) !== undefined && asked.length > 1) throw badOption(`${asked[0]} does not go with ${asked[1]}`);
  if (index !== undefined) return toJson(membershipOf(index, slope, offset));
  if (digits !== undefined) return toJson(beatty(slope).digits(digits));

  const [from, to] = termRange(call);
  requireReplyRoom(LEAST_ROW_BYTES * Number(to - from));
  const writeTerms = termsWriter(slope, { ...call, format: "json" });
  const [bytes] = await gather(1, (out) => writeTerms(async (chunk) => out(chunk), startJob(call)));
  return bytes.toString().trimEnd();
}
