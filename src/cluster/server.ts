import querystring from "node:querystring";
import type { Redis } from "ioredis";
import { messageOf, NimberError } from "../errors.js";

/** All versions share it, so that a worker of the wrong one says so instead of leaving a coordinator to wait. */
export const QUEUE: string = "nimber";

/** A job has the name of its task, and holds data alone: a worker runs no code but its own. */
export type JobData = { readonly version: string; readonly batch: unknown };

export interface NoticeOptions {
  /** Takes one line for a log: a server lost or found again, a job refused. It never holds a password. */
  readonly onNotice?: (notice: string) => void;
}

const CONNECT_MS = 4000;
const RETRY_MS = 500;

/** Unlike decodeURIComponent, it leaves a % that starts no escape as it is. */
const decoded = (part: string): string => querystring.unescape(part);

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
    return this.password ? message.replaceAll(this.password, "***").replaceAll(this.url.password, "***") : message;
  }

  failure(what: string, cause: unknown): NimberError {
    return new NimberError("CLUSTER", `${what} ${this.shown}: ${this.describe(cause)}`);
  }

  /** Fails within seconds. A connection that was once made comes back by itself, and sends what it had not. */
  async connect(): Promise<{ bullmq: typeof import("bullmq"); connection: Redis }> {
    const [bullmq, { Redis }] = await Promise.all([import("bullmq"), import("ioredis")]).catch((cause) => {
      throw new NimberError("UNSUPPORTED", "clusters need two more packages: npm install bullmq ioredis", { cause });
    });
    const { hostname, port, username, pathname, protocol } = this.url;
    const connection = new Redis({
      host: hostname.replace(/^\[|\]$/g, ""),
      port: port === "" ? undefined : Number(port),
      db: Number(pathname.slice(1)),
      username: decoded(username) || undefined,
      password: this.password || undefined,
      tls: protocol === "rediss:" ? {} : undefined,
      maxRetriesPerRequest: null,
      retryStrategy: () => RETRY_MS,
    });
    let timer: NodeJS.Timeout | undefined;
    try {
      await new Promise((resolve, reject) => {
        connection.once("ready", resolve).on("error", reject);
        timer = setTimeout(reject, CONNECT_MS, new Error(`no answer in ${CONNECT_MS / 1000} seconds`));
      });
    } catch (cause) {
      connection.disconnect();
      throw this.failure("cannot reach", cause);
    } finally {
      clearTimeout(timer);
    }
    return { bullmq, connection };
  }
}
