// A line as JSON-RPC messages, and a response as a line.
import { JSONRPCErrorCode, JSONRPCErrorException, type JSONRPCRequest, type JSONRPCResponse } from "json-rpc-2.0";
import { isSafeNumber, LosslessNumber, parse } from "lossless-json";
import { describeBytes, describeUnexpected, type ErrorCode, messageOf, NimberError, quoted } from "../../errors.js";
import { MOST_BATCH_REQUESTS, MOST_LINE_BYTES } from "./limits.js";

const SERVER_ERROR = -32000;
const RPC_CODES: Partial<Record<ErrorCode, number>> = {
  BAD_GAME: JSONRPCErrorCode.InvalidParams,
  BAD_POSITION: JSONRPCErrorCode.InvalidParams,
  BAD_OPTION: JSONRPCErrorCode.InvalidParams,
  // As in the Language Server Protocol, which many clients know.
  ABORTED: -32800,
};

export const protocolFault = (rpcCode: number, message: string, code = "BAD_REQUEST"): JSONRPCErrorException =>
  new JSONRPCErrorException(message, rpcCode, { code });

const invalid = (message: string, code?: string): JSONRPCErrorException =>
  protocolFault(JSONRPCErrorCode.InvalidRequest, message, code);

function asRpcError(error: unknown): JSONRPCErrorException {
  if (error instanceof JSONRPCErrorException) return error;
  if (error instanceof NimberError)
    return protocolFault(RPC_CODES[error.code] ?? SERVER_ERROR, error.message, error.code);
  if (process.env.NIMBER_DEBUG) console.error(error);
  return protocolFault(JSONRPCErrorCode.InternalError, describeUnexpected(error), "INTERNAL");
}

export function failureOf(id: JSONRPCResponse["id"], error: unknown) {
  const { code, message, data } = asRpcError(error);
  return { jsonrpc: "2.0", id, error: { code, message, data } } as const;
}

/** It drops a byte order mark. */
const decoder = new TextDecoder("utf-8", { fatal: true });

/** A number that a double would round keeps its digits. */
const parseNumber = (digits: string): number | LosslessNumber =>
  isSafeNumber(digits) && Math.abs(Number(digits)) <= Number.MAX_SAFE_INTEGER
    ? Number(digits)
    : new LosslessNumber(digits);

/** lossless-json takes many times the time and memory of JSON.parse, so it reads only what may have such a number. */
function parseExactly(text: string): unknown {
  const parsed = JSON.parse(text);
  const mayBeRounded = /[:,[]\s*-?([\d.]{16}|[\d.]+e)/i.test(text);
  return mayBeRounded ? parse(text, null, { parseNumber, onDuplicateKey: ({ newValue }) => newValue }) : parsed;
}

/** A message or a batch of them, not yet checked; undefined for a blank line. Null stands for a line that is too long. */
export function parseLine(line: Buffer | null): unknown {
  if (!line) throw invalid(`a line may have at most ${describeBytes(MOST_LINE_BYTES)}`, "LIMIT");
  let parsed: unknown;
  try {
    const text = decoder.decode(line);
    parsed = text.trim() === "" ? undefined : parseExactly(text);
  } catch (error) {
    const cause = error instanceof RangeError ? "it is nested too deeply" : messageOf(error).slice(0, 200);
    throw protocolFault(JSONRPCErrorCode.ParseError, `the line is not JSON: ${cause.replace(/\s+/g, " ")}`);
  }
  if (!Array.isArray(parsed)) return parsed;
  if (parsed.length === 0) throw invalid("the batch is empty");
  if (parsed.length <= MOST_BATCH_REQUESTS) return parsed;
  throw invalid(`a batch may have at most ${MOST_BATCH_REQUESTS} requests`, "LIMIT");
}

export const isRecord = (given: unknown): given is Record<string, unknown> =>
  typeof given === "object" && given !== null && !Array.isArray(given) && !(given instanceof LosslessNumber);

export const isId = (given: unknown): boolean =>
  given === null || typeof given === "string" || typeof given === "number" || given instanceof LosslessNumber;

/** The id for an error about this message. */
export const idOf = (message: unknown): JSONRPCResponse["id"] =>
  isRecord(message) && isId(message.id) ? (message.id as JSONRPCResponse["id"]) : null;

export const spellId = (id: unknown): string => (id instanceof LosslessNumber ? id.value : JSON.stringify(id));

const MEMBERS = ["jsonrpc", "id", "method", "params"];

/** json-rpc-2.0 takes the types of a request's members on trust, and does not say what is wrong with one. */
export function readRequest(message: unknown): JSONRPCRequest {
  if (!isRecord(message)) throw invalid("a request must be an object");
  const { jsonrpc, id, method, params } = message;
  if (jsonrpc !== "2.0") throw invalid('a request must have "jsonrpc":"2.0"');
  if (typeof method !== "string") throw invalid('a request must have a "method", as text');
  if (id !== undefined && !isId(id)) throw invalid('"id" must be text or a number');
  if (params !== undefined && typeof params !== "object") throw invalid('"params" must be an object');
  const stranger = Object.keys(message).find((member) => !MEMBERS.includes(member));
  if (stranger !== undefined) throw invalid(`a request has no member ${quoted(stranger)}; parameters go in "params"`);
  return message as unknown as JSONRPCRequest;
}

/** A result is JSON text already, since the command's own writers make it. */
export function spellResponse({ id, result, error }: JSONRPCResponse): string {
  return `{"jsonrpc":"2.0","id":${spellId(id)},${error ? `"error":${JSON.stringify(error)}` : `"result":${result}`}}`;
}
