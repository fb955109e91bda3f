#!/usr/bin/env node
import { CommanderError } from "commander";
import { describeUnexpected, NimberError, withoutPassword } from "../errors.js";
import { EXIT, interruption } from "./exit.js";
import { endsInsideLine, isClosedPipe } from "./output.js";
import { buildProgram, usageFault } from "./program.js";
import { clearProgress } from "./progress.js";

/** From the words themselves, since a failure may come before they are parsed. */
const asksForJson = /\0(--json|--format[=\0]json)\0/.test(`\0${process.argv.slice(2).join("\0")}\0`);

/** Under --json a program reads stdout alone, so it gets the failure there too, on a line of its own. */
function reportAsJson(code: string, message: string): void {
  if (asksForJson)
    process.stdout.write(`${endsInsideLine() ? "\n" : ""}${JSON.stringify({ error: { code, message } })}\n`);
}

function causeOf(error: unknown): { code: string; message: string } {
  if (!(error instanceof NimberError)) return { code: "INTERNAL", message: describeUnexpected(error) };
  return {
    code: error.code,
    message: withoutPassword(error.code === "ABORTED" ? interruption.message : error.message),
  };
}

async function statusOf(error: unknown): Promise<number> {
  if (isClosedPipe(error)) return EXIT.done;
  if (error instanceof CommanderError) {
    // commander has written its own line.
    if (error.exitCode !== 0) reportAsJson("BAD_OPTION", usageFault(error.message));
    return error.exitCode === 0 ? EXIT.done : EXIT.refused;
  }
  clearProgress();
  const { code, message } = causeOf(error);
  process.stderr.write(`nimber: ${message}\n`);
  reportAsJson(code, message);
  if (code === "ABORTED") return EXIT.interrupted;
  if (process.env.NIMBER_DEBUG) console.error(withoutPassword((await import("node:util")).inspect(error)));
  return EXIT.refused;
}

// Each write reports its own failure.
process.stdout.on("error", () => {});
process.stderr.on("error", () => {});

try {
  await buildProgram().parseAsync();
} catch (error) {
  process.exitCode = await statusOf(error);
}
clearProgress();
// A worker that is still starting would hold the process for a job that is already done.
process.stderr.write("", () => process.stdout.write("", () => process.exit()));
