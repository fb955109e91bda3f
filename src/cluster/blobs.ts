// Blobs on the server: see src/runtime/executor.ts. Each coordinator keeps its own in one Redis hash, its store, so one
// command renews them all and no coordinator can withdraw another's. A job names the store, and its batch the blobs.
import { createHash, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Redis } from "ioredis";
import { LRUCache } from "lru-cache";
import { quoted } from "../errors.js";
import { isBlobName } from "../runtime/executor.js";
import { keyOf } from "./server.js";

/** How long a store outlasts its coordinator. One that was only held up for longer sends all its blobs again. */
export const STORE_MS: number = 60_000;
/** How often a worker asks again for a blob that the server lacks. */
const REFETCH_MS = 100;
/** What a worker's cache may hold, and how long it keeps that after its last fetch. */
const CACHE_BYTES = 2 ** 28;
const CACHE_MS = 60_000;

export const nameOfBlob = (bytes: Uint8Array): string => createHash("sha256").update(bytes).digest("base64url");

const keyOfStore = (store: string): string => keyOf(`blobs:${store}`);

/** The coordinator's side. It holds every blob that it shares, in order to put it back. */
export class BlobStore {
  readonly id: string = randomUUID();
  /** How often the server has lost blobs since the caller last set this to 0. */
  losses: number = 0;
  private readonly key: string = keyOfStore(this.id);
  private readonly blobs = new Map<string, Uint8Array>();
  private isRenewing: boolean = false;

  /** `onRefusal` is told if the server will not take a blob. */
  constructor(
    private readonly connection: Redis,
    private readonly onRefusal: (cause: unknown) => void,
  ) {}

  /** Commands keep their order, so the server has the blob before any job that is added later. */
  share(bytes: Uint8Array): string {
    const name = nameOfBlob(bytes);
    if (this.blobs.has(name)) return name;
    this.blobs.set(name, bytes);
    this.send(name, bytes);
    // A store must never be without an expiry, or a killed coordinator would leave it for ever.
    if (this.blobs.size === 1) this.connection.pexpire(this.key, STORE_MS).catch(this.onRefusal);
    return name;
  }

  private send(name: string, { buffer, byteOffset, length }: Uint8Array): void {
    this.connection.hset(this.key, name, Buffer.from(buffer, byteOffset, length)).catch(this.onRefusal);
  }

  /** Puts off the store's expiry, and puts back what the server has lost. */
  async renew(): Promise<void> {
    const { connection, key, blobs } = this;
    if (blobs.size === 0 || this.isRenewing) return;
    this.isRenewing = true;
    try {
      const names = blobs.size;
      const [stored] = await Promise.all([connection.hlen(key), connection.pexpire(key, STORE_MS)]);
      if (stored !== names) await this.restore();
    } finally {
      this.isRenewing = false;
    }
  }

  private async restore(): Promise<void> {
    const { connection, key, blobs } = this;
    const wanted = [...blobs];
    const stored = new Set(await connection.hkeys(key));
    // None is put back once the store is closed.
    const lost = wanted.filter(([name]) => !stored.has(name) && blobs.has(name));
    if (lost.length > 0) this.losses++;
    for (const [name, bytes] of lost) this.send(name, bytes);
    await connection.pexpire(key, STORE_MS);
  }

  async close(): Promise<void> {
    if (this.blobs.size === 0) return;
    this.blobs.clear();
    await this.connection.unlink(this.key).catch(() => {});
  }
}

/** The worker's side, which all its threads share. A name says what the bytes are, so one cache serves every store. */
export class BlobCache {
  private readonly blobs: LRUCache<string, Uint8Array>;
  /** Requests that the server has yet to answer, by store and name. */
  private readonly requests = new Map<string, Promise<Uint8Array | undefined>>();
  private readonly idleTimer: NodeJS.Timeout = setTimeout(() => this.blobs.clear(), CACHE_MS).unref();

  constructor(
    private readonly connection: Redis,
    mostBytes: number = CACHE_BYTES,
  ) {
    this.blobs = new LRUCache({ maxSize: mostBytes, sizeCalculation: ({ length }) => Math.max(1, length) });
  }

  /** Waits for a blob that the server lacks, since its coordinator will put it back, until `signal` fires. */
  async fetch(store: string, name: string, signal: AbortSignal): Promise<Uint8Array> {
    if (!isBlobName(name)) throw new Error(`${quoted(String(name))} is not the name of a blob`);
    for (;;) {
      this.idleTimer.refresh();
      const bytes = this.blobs.get(name) ?? (await this.request(store, name));
      if (bytes) return bytes;
      await sleep(REFETCH_MS);
      signal.throwIfAborted();
    }
  }

  private request(store: string, name: string): Promise<Uint8Array | undefined> {
    const id = `${store} ${name}`;
    const request = this.requests.get(id) ?? this.download(store, name).finally(() => this.requests.delete(id));
    this.requests.set(id, request);
    return request;
  }

  private async download(store: string, name: string): Promise<Uint8Array | undefined> {
    const reply = await this.connection.hgetBuffer(keyOfStore(store), name);
    if (!reply) return undefined;
    if (nameOfBlob(reply) !== name) throw new Error(`the server's copy of the blob ${name} is damaged`);
    // A reply may be a view of a larger buffer, all of which would be kept, and copied to each thread.
    const bytes = new Uint8Array(reply);
    this.blobs.set(name, bytes);
    return bytes;
  }

  close(): void {
    clearTimeout(this.idleTimer);
    this.blobs.clear();
  }
}
