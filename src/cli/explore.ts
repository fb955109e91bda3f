import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Command } from "commander";
import { readCount } from "../api/options.js";
import { badOption } from "../errors.js";
import type { PageFiles } from "./explorer-server.js";
import { makeFolder, writeStdout } from "./output.js";

/** The same port each time keeps saved links working. */
const USUAL_PORT = 4677;
const LAST_PORT = 65_535;

async function copyPage(files: PageFiles, folder: string): Promise<void> {
  const { writeWhole } = await import("#files");
  await makeFolder(folder);
  for (const [name, contents] of files) await writeWhole(join(folder, name), (write) => write(contents));
}

async function run({ port, out }: { port?: string; out?: string }): Promise<void> {
  if (port !== undefined && out !== undefined) throw badOption("--out serves nothing, so it takes no --port");
  const ports = port === undefined ? [USUAL_PORT, 0] : [readCount(port, "--port", 0, LAST_PORT)];
  const { LOOPBACK, readPageFiles, servePage } = await import("./explorer-server.js");
  // This code runs from dist/node.
  const files = await readPageFiles(fileURLToPath(new URL("../explorer", import.meta.url)));
  if (out !== undefined) return copyPage(files, out);
  const server = await servePage(files, ports);
  await writeStdout(
    `The explorer is at http://${LOOPBACK}:${(server.address() as AddressInfo).port}/ (Ctrl+C ends it)\n`,
  );
  await new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
}

export function addExplore(program: Command): void {
  program
    .command("explore")
    .description("serve the explorer, a page that computes in your browser")
    .option("--port <N>", `on 127.0.0.1; 0 is any free one (default: ${USUAL_PORT}, or any if that is taken)`)
    .option("--out <folder>", "write the page's files there, for a static host, and serve nothing")
    .action(run);
}
