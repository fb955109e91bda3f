// The audit of a record, which is made before the clock starts.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { audit, type RunOptions, run } from "../src/index.js";
import type { Job } from "./jobs.js";
import type { Work } from "./works.js";

export async function auditJob({ game, to }: Work, options: RunOptions): Promise<Job> {
  const record = mkdtempSync(join(tmpdir(), "nimber-bench-"));
  process.on("exit", () => rmSync(record, { recursive: true }));
  // On one thread, so that the audit starts its own workers.
  await run(game, { to, record, threads: 1 });
  return {
    count: to + 1,
    async run() {
      const { agrees, sha256 } = await audit(record, options);
      if (!agrees) throw new Error(`the record of ${game} does not agree`);
      return String(sha256);
    },
  };
}
