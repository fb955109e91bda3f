import type { Command } from "commander";
import { audit } from "../deferred.js";
import type { Audit } from "../solve/record/audit.js";
import { EXIT } from "./exit.js";
import { clusterOf, type RunFlags, runOptions, withOutputFlags, withResourceFlags } from "./flags.js";
import { report } from "./output.js";
import { spellExcluded, spellPeriod } from "./period.js";

interface AuditFlags extends RunFlags {
  readonly sample?: string;
  readonly seed?: string;
  readonly redis?: string;
}

function describe(result: Audit): string {
  const { mismatch, sample, segments, period, excludedTo } = result;
  const lines =
    result.game === undefined ? [] : [`${result.game}, heaps 0 to ${result.computedTo}`, `sha256 ${result.sha256}`];
  if (sample) lines.push(`seed ${result.seed} chose segment${sample.length === 1 ? "" : "s"} ${sample.join(", ")}`);
  if (mismatch) {
    const { segment, from, to, cause } = mismatch;
    const what = segment === undefined ? "the record" : `segment ${segment} (heaps ${from} to ${to})`;
    return [...lines, `${what} does not agree: ${cause}`].join("\n");
  }
  const by = result.engine === "reference" ? "the reference" : "the kernels";
  lines.push(
    `agrees: ${sample?.length ?? segments} of ${segments} segments, ${result.heaps} heaps computed again by ${by}`,
  );
  if (period) lines.push(`confirmed: ${spellPeriod(period, false)}`);
  if (excludedTo) lines.push(`confirmed: ${spellExcluded(excludedTo)}`);
  return lines.join("\n");
}

export function addAudit(program: Command): void {
  const command = program
    .command("audit")
    .description("check a record's hashes, and compute its segments again with every value proved")
    .argument("<folder>", "a record that `nimber run` has made")
    .option("--sample <K>", "compute only K segments")
    .option("--seed <text>", "what chooses the sample (default: a random one, which is printed)")
    .option("--redis <url>", "compute on the workers of this server, such as redis://HOST:6379");
  const engines = "wasm (the default), or reference for a plain checker that shares no code with the kernels";
  withResourceFlags(withOutputFlags(command), engines).action(async (folder: string, flags: AuditFlags) => {
    const options = { ...runOptions(flags), sample: flags.sample, seed: flags.seed };
    const { agrees } = await report(
      flags,
      async () => audit(folder, { ...options, cluster: await clusterOf(flags) }),
      describe,
    );
    if (!agrees) process.exitCode = EXIT.no;
  });
}
