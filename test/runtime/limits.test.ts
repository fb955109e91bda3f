import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { readCgroupLimits } from "../../src/runtime/limits.js";
import { scratchFolder } from "../support/command.js";

const GB = 2 ** 30;
const V1_UNLIMITED = "9223372036854771712";

function limitsOf(membership, files) {
  const root = scratchFolder();
  const inGroups = Object.entries(files).map(([path, text]) => [`sys/fs/cgroup/${path}`, text]);
  for (const [path, text] of [["proc/self/cgroup", membership], ...inGroups]) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), `${text}\n`);
  }
  return readCgroupLimits(root);
}

test("version 2: the least limits of the group and its parents hold, and no sibling's", () => {
  const files = {
    "slurm/memory.max": 64 * GB,
    "slurm/cpu.max": "250000 100000",
    "slurm/job_7/memory.max": 2 * GB,
    "slurm/job_7/step_0/memory.max": "max",
    "slurm/job_7/step_0/cpu.max": "max 100000",
    "slurm/job_8/memory.max": GB,
  };
  expect(limitsOf("0::/slurm/job_7/step_0", files)).toEqual({ memoryBytes: 2 * GB, cores: 3 });
});

test("version 1: each controller has its own groups", () => {
  const files = {
    "memory/slurm/job_7/memory.limit_in_bytes": 3 * GB,
    "memory/slurm/job_7/task_0/memory.limit_in_bytes": V1_UNLIMITED,
    "cpu/batch/cpu.cfs_quota_us": 50_000,
    "cpu/batch/cpu.cfs_period_us": 100_000,
    "cpu/batch/one/cpu.cfs_quota_us": -1,
    "cpu/batch/one/cpu.cfs_period_us": 100_000,
  };
  const membership = "5:cpuset:/other\n4:memory:/slurm/job_7/task_0\n3:cpu,cpuacct:/batch/one\n0::/";
  expect(limitsOf(membership, files)).toEqual({ memoryBytes: 3 * GB, cores: 1 });
});

test.each([
  ["0::/", { "memory.high": GB }],
  ["4:memory:/docker/abc", { "memory/memory.limit_in_bytes": GB }],
])("a container in %s finds its limit at the mount", (membership, files) => {
  expect(limitsOf(membership, files)).toEqual({ memoryBytes: GB, cores: Number.POSITIVE_INFINITY });
});

test("a system with no control groups has no limits", () => {
  expect(Object.values(readCgroupLimits(scratchFolder()))).toEqual([Infinity, Infinity]);
});
