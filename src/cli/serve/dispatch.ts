// The JSON-RPC server: the library's calls, and the three methods that are about the server itself.
import { JSONRPCErrorCode, type JSONRPCID, JSONRPCServer } from "json-rpc-2.0";
import { badOption, quoted } from "../../errors.js";
import { VERSION } from "../../version.js";
import type { ServerCache } from "./cache.js";
import type { Calls } from "./calls.js";
import { failureOf, isId, isRecord, protocolFault } from "./messages.js";
import { METHODS } from "./methods.js";
import { readParams } from "./params.js";

const NO_PARAMS = { needs: [], takes: [] };
const OWN_METHODS = { cancel: { needs: ["id"], takes: [] }, methods: NO_PARAMS, status: NO_PARAMS };
const ALL_METHODS = { ...METHODS, ...OWN_METHODS };

/** Each method gets the id of its request, and gives JSON text. */
export function createDispatcher(calls: Calls, cache: ServerCache | undefined): JSONRPCServer<JSONRPCID | undefined> {
  const server = new JSONRPCServer<JSONRPCID | undefined>({ errorListener() {} });
  server.mapErrorToJSONRPCErrorResponse = failureOf;
  server.handleMethodNotFound = async ({ method }) => {
    const message = `there is no method ${quoted(method)}; the methods are ${Object.keys(ALL_METHODS).join(", ")}`;
    throw protocolFault(JSONRPCErrorCode.MethodNotFound, message);
  };
  for (const [name, method] of Object.entries(METHODS)) {
    // A notification is not run: its result would go nowhere, and nothing could cancel it.
    server.addMethod(name, (params, id) => id !== undefined && calls.run(id, name, readParams(name, method, params)));
  }
  server.addMethod("cancel", (params) => {
    if (!isRecord(params) || !isId(params.id) || Object.keys(params).length > 1)
      throw badOption("cancel takes one parameter, the id of a request");
    return JSON.stringify({ cancelled: calls.cancel(params.id) });
  });
  server.addMethod("methods", (params) => {
    readParams("methods", NO_PARAMS, params);
    return JSON.stringify(Object.entries(ALL_METHODS).map(([name, { needs, takes }]) => ({ name, needs, takes })));
  });
  server.addMethod("status", (params) => {
    readParams("status", NO_PARAMS, params);
    return JSON.stringify({ version: VERSION, ...calls.load, cache: cache?.use ?? null });
  });
  return server;
}
