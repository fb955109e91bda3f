import { readdirSync, readlinkSync } from "node:fs";
import { dirname } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { openSpillFile } from "../../src/runtime/spill-file.js";
import { scratchFolder } from "../support/command.js";

afterEach(() => vi.unstubAllEnvs());

/** The file has no name, so only the list of open files says where it is. */
function folderOfSpillFile(TMPDIR) {
  for (const name of ["TMP", "TEMP"]) vi.stubEnv(name, undefined);
  vi.stubEnv("TMPDIR", TMPDIR);
  const file = openSpillFile();
  const paths = readdirSync("/proc/self/fd").flatMap((descriptor) => {
    try {
      return readlinkSync(`/proc/self/fd/${descriptor}`);
    } catch {
      return [];
    }
  });
  file.close();
  return dirname(paths.find((path) => /\/nimber-[\da-f-]{36} \(deleted\)$/.test(path)));
}

describe.runIf(process.platform === "linux")("the spill file", () => {
  test("is in /var/tmp", () => expect(folderOfSpillFile(undefined)).toBe("/var/tmp"));

  test("is in TMPDIR where that is set, even to /tmp", () => {
    const folders = [scratchFolder(), "/tmp"];
    expect(folders.map(folderOfSpillFile)).toEqual(folders);
  });
});
