// The methods whose results may be long. One that is sure to pass the limit on a reply is refused before any work, and
// any other as soon as it does.
import { genus } from "../../api/genus.js";
import { readChoice, startRangeRun } from "../../api/options.js";
import { startSequenceRun } from "../../api/sequence-run.js";
import { writeTable } from "../../api/write.js";
import { writeCold } from "../../api/write-cold.js";
import { boundsOf, boxSize } from "../../engines/rows.js";
import type { Provenance } from "../../solve/provenance.js";
import type { RangeRun } from "../../solve/run.js";
import { toJson } from "../output.js";
import { requireReplyRoom } from "./limits.js";
import type { Call } from "./methods.js";

const BASE64_GROWTH = 4 / 3;
/** The least that one value of a table takes: a digit and a comma, or a uint32. */
const VALUE_BYTES = { json: 2, npy: 4 * BASE64_GROWTH };
const GENUS_ROW_BYTES = '{"position":[0],"value":0,"misereValue":0,"outcome":"P","class":"tame","genus":"0"},'.length;

type Format = keyof typeof VALUE_BYTES;
type Out = (chunk: Uint8Array) => void;

const readFormat = ({ format = "json" }: Call): Format => readChoice(format, "format", ["json", "npy"]);

/** Where a game rules positions out, only a walk over the box could count its rows. */
const knownRows = (run: RangeRun): number => (run.game.valid ? 0 : boxSize(run.game, boundsOf(run)) - run.from);

/** What a call writes, which will grow by `growth` in the reply; and what it returns. */
export async function gather<Result>(growth: number, write: (out: Out) => Promise<Result>): Promise<[Buffer, Result]> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  const result = await write((chunk) => {
    bytes += chunk.length;
    requireReplyRoom(growth * bytes);
    chunks.push(chunk);
  });
  return [Buffer.concat(chunks), result];
}

async function written(format: Format, write: (out: Out) => Promise<Provenance>): Promise<string> {
  const [bytes, provenance] = await gather(format === "npy" ? BASE64_GROWTH : 1, write);
  return format === "npy" ? toJson({ ...provenance, npy: bytes.toString("base64") }) : bytes.toString().trimEnd();
}

export async function tableJson(call: Call): Promise<string> {
  const format = readFormat(call);
  requireReplyRoom(VALUE_BYTES[format] * knownRows(await startSequenceRun(call.game, call)));
  return written(format, (out) => writeTable(call.game, { ...call, format, out }));
}

export async function coldJson(call: Call): Promise<string> {
  const format = readFormat(call);
  return written(format, (out) => writeCold(call.game, { ...call, format, out }));
}

export async function genusJson(call: Call): Promise<string> {
  requireReplyRoom(GENUS_ROW_BYTES * knownRows(startRangeRun(call.game, call)));
  return toJson(await genus(call.game, call));
}

/** The command's JSON Lines, as one list. */
export async function sweepJson(call: Call): Promise<string> {
  const { writeSweep } = await import("../../sweep/index.js");
  const [bytes] = await gather(1, (out) => writeSweep(call.games, { ...call, format: "jsonl", out }));
  return `[${bytes.toString().trimEnd().replaceAll("\n", ",")}]`;
}

export async function plotJson(call: Call): Promise<string> {
  const format = readChoice(call.format ?? "svg", "format", ["svg", "png"]);
  const { svg, png, ...about } = await (await import("../../plot/plot.js")).plot(call.game, call);
  return toJson({ ...about, [format]: format === "svg" ? svg : Buffer.from(await png()).toString("base64") });
}
