import type * as RemoteDrafts from "../index.js";

/** Only a stream with a cluster loads them. */
export const loadRemoteDrafts = (): Promise<typeof RemoteDrafts> => import("../index.js");
