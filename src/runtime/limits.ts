// The limits that Linux sets on this process and that Node misses. It reads the memory limit of the process's own control
// group only, though SLURM and systemd set it on a parent; and Node 20 reads no CPU quota.
import { existsSync, readFileSync } from "node:fs";

export interface Limits {
  readonly memoryBytes: number;
  readonly cores: number;
}

/** Most of the files are absent, and asking first is quicker than an exception. */
function read(path: string): string {
  try {
    return existsSync(path) ? readFileSync(path, "utf8") : "";
  } catch {
    return "";
  }
}

/**
 * The folders of the process's group and of each parent. `controller` is empty for version 2. A container may see its
 * own group at the mount, and none of the folders below.
 */
function foldersOf(membership: string, controller: string): string[] {
  const group = membership
    .split("\n")
    .map((line) => /^\d+:([^:]*):(.*)/.exec(line))
    .find((fields) => fields?.[1].split(",").includes(controller))?.[2];
  const names = group?.replace(/\/$/, "").split("/") ?? [];
  return names.map((_, depth) => `/sys/fs/cgroup/${controller}${names.slice(0, depth + 1).join("/")}`);
}

/** "max", -1 and an absent file all mean no limit. */
const least = (limits: number[]): number => Math.min(...limits.filter((limit) => limit > 0));

/** Infinity where there is no limit. `root` stands for the file system's root. */
export function readCgroupLimits(root: string = ""): Limits {
  const membership = read(`${root}/proc/self/cgroup`);
  const numbers = (folder: string, file: string): number[] => read(`${root}${folder}/${file}`).split(" ").map(Number);
  const [unified, memory, cpu] = ["", "memory", "cpu"].map((controller) => foldersOf(membership, controller));
  const quotas = [
    ...unified.map((folder) => numbers(folder, "cpu.max")),
    ...cpu.map((folder) => [...numbers(folder, "cpu.cfs_quota_us"), ...numbers(folder, "cpu.cfs_period_us")]),
  ];
  return {
    memoryBytes: least([
      ...unified.flatMap((folder) => [...numbers(folder, "memory.max"), ...numbers(folder, "memory.high")]),
      ...memory.flatMap((folder) => numbers(folder, "memory.limit_in_bytes")),
    ]),
    cores: Math.ceil(least(quotas.map(([quota, period]) => quota / period))),
  };
}

/** The bytes of address space that `ulimit -v` has left. */
export function spareAddressSpace(): number {
  const limit = /^Max address space +(\d+)/m.exec(read("/proc/self/limits"))?.[1];
  if (!limit) return Number.POSITIVE_INFINITY;
  return Number(limit) - 1024 * Number(/^VmSize:\s*(\d+)/m.exec(read("/proc/self/status"))?.[1] ?? 0);
}
