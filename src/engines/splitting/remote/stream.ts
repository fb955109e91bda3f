// A splitting stream with a cluster: see "Many machines" in docs/kernels/drafts.md. Its values and its saved state are
// those of any other. Only its drafts differ, and it has a connection for as long as it may need one.
import { setMaxListeners } from "node:events";
import type { SplittingShape } from "../../../games/shapes/splitting.js";
import type { Cluster } from "../../../runtime/executor.js";
import type { Stream, StreamRequest } from "../../stream.js";
import type { DraftsClass } from "../drafts.js";
import { RemoteDraftMethod } from "./method.js";
import { causeInRule, Notices } from "./notices.js";

type OpenStream = (shape: SplittingShape, request: StreamRequest, Drafts?: DraftsClass) => Promise<Stream>;

/** Fails at once if the server cannot be used, even for a game that would never need it. */
export async function openOnCluster(
  cluster: Cluster,
  shape: SplittingShape,
  request: StreamRequest,
  open: OpenStream,
): Promise<Stream> {
  const { job, to, resume, onNotice } = request;
  const local = { ...request, cluster: undefined };
  const executor = await cluster.openExecutor();
  const notices = new Notices(Number(resume?.position ?? 0), onNotice);
  const cause = causeInRule(shape);
  if (cause) {
    await executor.close();
    notices.say(cause);
    return open(shape, local);
  }

  const stop = new AbortController();
  // Each batch under way listens to it.
  setMaxListeners(0, stop.signal);
  let closing: Promise<void> | undefined;
  const disconnect = (): Promise<void> => {
    stop.abort();
    closing ??= executor.close();
    return closing;
  };
  const onMethod = (name: string): void => {
    notices.noteMethod(name);
    job.settings.onMethod?.(name);
  };
  const Drafts = RemoteDraftMethod.bind(null, { shape, executor, signal: stop.signal });
  const stream = await open(shape, { ...local, job: job.with({ onMethod }) }, Drafts).catch(async (error) => {
    await disconnect();
    throw error;
  });
  return {
    get position() {
      return stream.position;
    },
    async next() {
      const block = await stream.next();
      notices.notePosition(stream.position);
      // Here it can be awaited, so that a program that ends leaves nothing on the server.
      if (stream.position > to) await disconnect();
      return block;
    },
    save: stream.save?.bind(stream),
    close() {
      void disconnect();
      stream.close();
      notices.noteEnd();
    },
  };
}
