// `nimber serve`: from its flags to its end.
import { MAX_THREADS, readBytes, readCount } from "../../api/options.js";
import { badOption, quoted } from "../../errors.js";
import { EXIT } from "../exit.js";
import type { ServeFlags } from "../serve.js";
import { ServerCache } from "./cache.js";
import { Calls, type Settings } from "./calls.js";
import { createDispatcher } from "./dispatch.js";
import { MOST_LINE_BYTES } from "./limits.js";
import { linesOf } from "./lines.js";
import { Outbox } from "./outbox.js";
import { Session } from "./session.js";

/** How long the last replies may take after a signal, since the client may have stopped reading. */
const GRACE_MS = 1000;

/** Short requests end before more lines are parsed. A whole chunk of them would outlive the young generation. */
const LINES_AT_ONCE = 8;

/** Unlike a turn of the event loop, this gives no slice to a long request. */
const letPromisesRun = (): Promise<void> => new Promise((resolve) => process.nextTick(resolve));

function openCache(size: string): ServerCache | undefined {
  if (size === "0") return undefined;
  try {
    return new ServerCache(readBytes(size));
  } catch {
    throw badOption(`--cache must be 0 or a size such as 256MB, not ${quoted(size)}`);
  }
}

function readSettings({ cache, threads, memory }: ServeFlags): Settings {
  return {
    cache: openCache(cache),
    threads: threads === undefined ? undefined : readCount(threads, "--threads", 1, MAX_THREADS),
    memory: memory === undefined ? undefined : readBytes(memory),
  };
}

/** Ends when stdin has ended and all is answered. It throws what a write to stdout fails with, a closed pipe included. */
export async function serve(flags: ServeFlags): Promise<void> {
  const settings = readSettings(flags);
  let isStopped = false;
  let writeFault: unknown;
  const outbox = new Outbox((error) => {
    writeFault ??= error;
    stop();
  });
  const calls = new Calls(settings, outbox);
  const session = new Session(createDispatcher(calls, settings.cache), outbox);

  function stop(): void {
    isStopped = true;
    process.stdin.destroy();
    calls.cancelAll("the server was stopped");
  }
  function interrupt(): void {
    process.exitCode = EXIT.interrupted;
    setTimeout(() => process.exit(), GRACE_MS);
    stop();
  }
  process.once("SIGINT", interrupt).once("SIGTERM", interrupt).once("SIGHUP", interrupt);

  try {
    for await (const lines of linesOf(process.stdin, MOST_LINE_BYTES)) {
      for (const [at, line] of lines.entries()) {
        if (session.isFull) await session.whenNotFull();
        if (!isStopped) session.take(line);
        if ((at + 1) % LINES_AT_ONCE === 0) await letPromisesRun();
      }
      await letPromisesRun();
      void outbox.flush();
    }
  } catch (error) {
    if (!isStopped) throw error;
  }
  await session.whenAllAnswered();
  if (writeFault) throw writeFault;
}
