import { isIP } from "node:net";
import querystring from "node:querystring";
import type { QueueBaseOptions } from "bullmq";
import type { Redis } from "ioredis";
import { messageOf, NimberError } from "../errors.js";

/** All versions share it, so that a worker of the wrong one says so instead of leaving a coordinator to wait. */
export const QUEUE: string = "nimber";

/** BullMQ keeps each job in a hash under its id, and every key of nimber has the same prefix. */
export const keyOf = (name: string): string => `bull:${QUEUE}:${name}`;

/** A job has the name of its task, and holds data alone: a worker runs no code but its own. */
export interface JobData {
  readonly version: string;
  readonly batch: unknown;
  /** The jobs of the first release have no lease, and run to their end. */
  readonly isLeased?: boolean;
  /** Where the blobs that the batch names are: see blobs.ts. */
  readonly store?: string;
}

/** The options that BullMQ's Queue and Worker share. */
export type Client = QueueBaseOptions & { readonly connection: Redis };

export interface NoticeOptions {
  /** Takes one line for a log: a server lost or found again, a job refused. It never holds a password. */
  readonly onNotice?: (notice: string) => void;
}

const CONNECT_MS = 4000;
export const RETRY_MS: number = 500;
const CLUSTER_REPLY = /^(CROSSSLOT|CLUSTERDOWN|MOVED) |not allowed in cluster mode/;
/** Unlike a server that is full or is a replica for a while, these are not mended by waiting. */
const DENIED = /\b(NOPERM|NOAUTH|WRONGPASS)\b|ACL failure|user executing the script/;

export const isDenial = (cause: unknown): boolean => DENIED.test(messageOf(cause));

/** Unlike decodeURIComponent, it leaves a % that starts no escape as it is. */
const decoded = (part: string): string => querystring.unescape(part);

/** Asks for what BullMQ needs: scripts whose keys a Redis Cluster would keep apart, and writes. */
async function probe(connection: Redis): Promise<void> {
  await connection.eval("return 1", 2, keyOf("wait"), keyOf("active"));
  await connection.set(keyOf("probe"), "", "PX", 1);
}

/** A Redis URL, checked. Messages show only `shown`. */
export class Server {
  readonly shown: string;
  private readonly url: URL;
  private readonly password: string;

  constructor(text: string) {
    const url = URL.canParse(text) ? new URL(text) : undefined;
    // A password with an unescaped / ? or # would be read as a host or a path, and so be shown.
    const isWhole = url && url.hostname !== "" && /^\/?\d*$/.test(url.pathname) && url.search + url.hash === "";
    if (!isWhole || !["redis:", "rediss:"].includes(url.protocol)) {
      const form = "[USER:PASSWORD@]HOST[:PORT][/DB] after redis://, or after rediss:// for TLS";
      throw new NimberError("BAD_OPTION", `--redis must be ${form}; percent-encode the signs in a password`);
    }
    this.url = url;
    this.password = decoded(url.password);
    this.shown = `${url.protocol}//${url.host}`;
  }

  /** An error of the client carries the command that failed, password and all, so only its message is kept. */
  describe(cause: unknown): string {
    const message = messageOf(cause) || String((cause as { code?: string }).code);
    if (CLUSTER_REPLY.test(message)) return "it is a Redis Cluster, and nimber needs a single server";
    // Redis repeats the arguments of an unknown command, cut short, and so perhaps a part of the password.
    const reply = message.replace(/, with args beginning with:.*| script: \w+, on @user_script.*/s, "");
    const safe = this.password ? reply.replaceAll(this.password, "***").replaceAll(this.url.password, "***") : reply;
    // After a URL, all that comes before an @ would be hidden as a password.
    return safe.replaceAll("@", "");
  }

  failure(what: string, cause: unknown): NimberError {
    return new NimberError("CLUSTER", `${what} ${this.shown}: ${this.describe(cause)}`);
  }

  /** Fails within seconds. A connection that was once made comes back by itself, and sends what it had not. */
  async connect(): Promise<{ bullmq: typeof import("bullmq"); client: Client }> {
    const [bullmq, { Redis }] = await Promise.all([import("bullmq"), import("ioredis")]).catch((cause) => {
      throw new NimberError("UNSUPPORTED", "clusters need two more packages: npm install bullmq ioredis", { cause });
    });
    const { hostname, port, username, pathname, protocol } = this.url;
    const host = hostname.replace(/^\[|\]$/g, "");
    const connection = new Redis({
      host,
      port: port === "" ? undefined : Number(port),
      db: Number(pathname.slice(1)),
      username: decoded(username) || undefined,
      password: this.password || undefined,
      // RFC 6066 allows no IP address as a server name.
      tls: protocol === "rediss:" ? { servername: isIP(host) ? undefined : host } : undefined,
      maxRetriesPerRequest: null,
      retryStrategy: () => RETRY_MS,
      // The ready check needs INFO, which many users are denied. Instead, a command that finds the server still loading
      // its data is sent again, which is what 2 asks for.
      enableReadyCheck: false,
      reconnectOnError: ({ message }) => message.startsWith("LOADING") && 2,
    });
    let timer: NodeJS.Timeout | undefined;
    try {
      await new Promise((resolve, reject) => {
        const unreachable = (cause: unknown): void => reject(this.failure("cannot reach", cause));
        connection.on("error", unreachable).once("ready", () => {
          probe(connection).then(resolve, (cause) => reject(this.failure("cannot use", cause)));
        });
        // Counts ticks rather than time, so that a busy thread does not blame the server.
        let ticks = 0;
        timer = setInterval(() => {
          if (++ticks * RETRY_MS >= CONNECT_MS) unreachable(`no answer in ${CONNECT_MS / 1000} seconds`);
        }, RETRY_MS);
      });
    } catch (error) {
      connection.disconnect();
      throw error;
    } finally {
      clearInterval(timer);
    }
    // The version check needs INFO too.
    return { bullmq, client: { connection, skipVersionCheck: true } };
  }
}
