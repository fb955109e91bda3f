// Lets a task on a worker thread fetch blobs through the thread that has the connection and the cache.
import { messageOf } from "../../errors.js";
import type { BlobSource, FetchBlob } from "../executor.js";

type Request = { readonly id: number; readonly name: string };
type Reply = { readonly id: number; readonly bytes?: Uint8Array; readonly failure?: string };

/** Answers the requests that come through the source's port, until `close`. */
export function serveBlobs(fetch: FetchBlob): BlobSource & { close(): void } {
  const { port1: here, port2: port } = new MessageChannel();
  here.onmessage = async ({ data: { id, name } }: MessageEvent<Request>): Promise<void> => {
    const reply: Reply = await fetch(name).then(
      (bytes) => ({ id, bytes }),
      (cause) => ({ id, failure: messageOf(cause) }),
    );
    here.postMessage(reply);
  };
  return { fetch, port, close: () => here.close() };
}

/** The other end. Any number of requests may be under way. */
export function fetchThrough(port: MessagePort): FetchBlob {
  const waiting = new Map<number, (reply: Reply) => void>();
  let lastId = 0;
  port.onmessage = ({ data }: MessageEvent<Reply>): void => {
    waiting.get(data.id)?.(data);
    waiting.delete(data.id);
  };
  return (name) =>
    new Promise((resolve, reject) => {
      waiting.set(++lastId, ({ bytes, failure }) => (bytes ? resolve(bytes) : reject(new Error(failure))));
      port.postMessage({ id: lastId, name } satisfies Request);
    });
}
