import type * as RemoteDrafts from "../stream.js";

/** Only a stream with a cluster loads them. */
export const loadRemoteDrafts = (): Promise<typeof RemoteDrafts> => import("../stream.js");
