import { randomBytes } from "node:crypto";
import { constants, writeFile } from "node:fs";
import { access, open, stat } from "node:fs/promises";
import { promisify } from "node:util";
import type { Produce } from "../destination.js";
import { NO_BYTES, type Write } from "../format.js";
import { writeAll, writeByDraft } from "./draft.js";
import { guardFor, ifPresent } from "./file-errors.js";
import { requireFree } from "./lock.js";
import { descriptorOf, draftOf, reserve, targetOf } from "./paths.js";

interface Output {
  readonly path: string;
  /** False for a device, a pipe or an open file such as /dev/stdout, which no draft can replace. */
  readonly isReplaceable: boolean;
  /** For an open file. Opening it again would lose its position, and whether it appends. */
  readonly descriptor?: number;
}

/** Where `given` leads. A file that may not be written is refused, though a rename could replace it. */
export async function findOutput(given: string): Promise<Output> {
  const existing = await ifPresent(stat(given));
  if (existing && !existing.isFile()) return { path: given, isReplaceable: false };
  const path = await targetOf(given);
  const descriptor = await descriptorOf(path);
  if (existing && descriptor === undefined) await access(path, constants.W_OK);
  return { path, descriptor, isReplaceable: descriptor === undefined };
}

/** Lets `produce` write a draft, which replaces the file only if it succeeds. What is no file is written directly. */
export async function writeWhole<Result>(given: string, produce: Produce<Result>): Promise<Result> {
  const guarded = guardFor("BAD_FILE", `write ${given}`);
  const { path, isReplaceable, descriptor } = await guarded(() => findOutput(given));
  const release = reserve("output", path);
  try {
    if (descriptor !== undefined) {
      const write: Write = (bytes) => guarded(() => promisify(writeFile)(descriptor, bytes));
      // One that is closed or only for reading is refused before any work.
      await write(NO_BYTES);
      return await produce(write, false);
    }
    if (!isReplaceable) {
      const handle = await guarded(() => open(path, "w"));
      return await produce((bytes) => guarded(() => writeAll(handle, bytes)), false).finally(() => handle.close());
    }
    // A run with a checkpoint would later replace this result. Looking for its draft first spares listing the folder.
    await guarded(async () => (await ifPresent(stat(draftOf(path)))) && requireFree("output", path));
    // Process numbers would not tell drafts apart: threads share one, and containers repeat them.
    const draft = draftOf(`${path}.${randomBytes(4).toString("hex")}`);
    return await writeByDraft(draft, path, guarded, (write) => produce(write, true));
  } finally {
    release();
  }
}
