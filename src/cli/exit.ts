import { closeSync } from "node:fs";
import { isGameModule } from "./game-argument.js";
import { clearProgress } from "./progress.js";

export const EXIT = { done: 0, no: 1, refused: 2, interrupted: 130 } as const;

export const interruption = { message: "interrupted" };

/** On its way out Node restores the modes of each standard stream that is open, and crashes if its terminal has gone. */
function closeStandardStreams(): void {
  for (const descriptor of [0, 1, 2]) closeSync(descriptor);
}

/**
 * What SIGINT, SIGTERM and SIGHUP abort. A run with files to save or remove gets to do so, unless a second SIGINT or
 * SIGTERM comes; any other ends at once.
 */
export function interruptSignal({ checkpoint, out }: { checkpoint?: string; out?: string }): AbortSignal {
  const controller = new AbortController();
  if (checkpoint !== undefined) interruption.message = `interrupted; the same command resumes from ${checkpoint}`;
  const hasFiles = checkpoint !== undefined || out !== undefined;
  // A handler cannot run while a user's own code loops, so then the system is left to end the process.
  if (!hasFiles && process.argv.slice(2).some(isGameModule)) return controller.signal;
  let endsAtOnce = !hasFiles;
  const interrupt = (): void => {
    clearProgress();
    if (endsAtOnce) process.exit(EXIT.interrupted);
    endsAtOnce = true;
    controller.abort();
  };
  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  // A lost terminal sends SIGHUP twice, from the shell and from the system, so it is never taken for impatience.
  if (hasFiles) {
    process.on("SIGHUP", () => controller.abort());
    process.once("SIGHUP", () => process.on("exit", closeStandardStreams));
  }
  return controller.signal;
}
