// A list of pages that only grows, shared as blobs. A batch says how long the list was, and a worker fetches the pages
// that it lacks. Each VOLUME_PAGES names go into a blob of their own, after the name of the volume before, so a batch
// needs only the last volume's name and those of the pages since.
import { randomUUID } from "node:crypto";
import { type ClusterExecutor, type FetchBlob, isBlobName } from "../../../runtime/executor.js";

const VOLUME_PAGES = 16;

/** A log as it was at some moment. */
export interface LogHead {
  /** Of one stream. No two logs have the same, so pages that were read under it are never those of another game. */
  readonly id: string;
  readonly length: number;
  /** The last whole volume, or "". */
  readonly volume: string;
  readonly pages: readonly string[];
}

export function isLogHead(head: LogHead | undefined): boolean {
  if (typeof head?.id !== "string" || !Number.isSafeInteger(head.length) || !Array.isArray(head.pages)) return false;
  const hasVolume = head.length < VOLUME_PAGES ? head.volume === "" : isBlobName(head.volume);
  return (
    head.length >= 0 && hasVolume && head.pages.length === head.length % VOLUME_PAGES && head.pages.every(isBlobName)
  );
}

/** Its blobs last until the executor is closed, since a worker may join at any time. */
export class Log {
  head: LogHead = { id: randomUUID(), length: 0, volume: "", pages: [] };

  constructor(private readonly executor: Pick<ClusterExecutor, "share">) {}

  append(page: Uint8Array): void {
    const { executor, head } = this;
    const pages = [...head.pages, executor.share(page)];
    this.head = { ...head, length: head.length + 1, pages };
    if (pages.length < VOLUME_PAGES) return;
    const volume = executor.share(Buffer.from([head.volume, ...pages].join(" ")));
    this.head = { ...this.head, volume, pages: [] };
  }
}

/** The pages from number `from` on, in order. */
export async function* readLog(head: LogHead, from: number, fetchBlob: FetchBlob): AsyncGenerator<Uint8Array> {
  const volumes = [head.pages];
  let first = head.length - head.pages.length;
  for (let { volume } = head; first > from; first -= VOLUME_PAGES) {
    const [before, ...pages] = Buffer.from(await fetchBlob(volume))
      .toString()
      .split(" ");
    if (pages.length !== VOLUME_PAGES) throw new Error("a list of the job's pages is malformed");
    volumes.push(pages);
    volume = before;
  }
  const names = volumes
    .reverse()
    .flat()
    .slice(from - first);
  for (let at = 0; at < names.length; at += VOLUME_PAGES) {
    yield* await Promise.all(names.slice(at, at + VOLUME_PAGES).map((name) => fetchBlob(name)));
  }
}
