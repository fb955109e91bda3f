// What the benchmark measures. The first contender of a work is the one that the others are compared with.

import { OPEN_GAMES } from "./open-games.js";

export type Task =
  "stats" | "cold" | "period" | "value" | "sweep" | "write" | "lookups" | "start" | "serial" | "serve" | "audit";

/**
 * "plain" is TypeScript written for that one work; "baseline" is the C program of bench/baseline; "two processes" runs
 * "one thread" twice at once, which shows what a second core is worth on this machine. "first call" is "one thread" as
 * a whole job, and "other work" is "one thread" on the work that `against` describes. "release" is "one thread" in the
 * checkout that `--release` names.
 */
export type Contender =
  | "reference"
  | "plain"
  | "empty node"
  | "baseline"
  | "peer"
  | "release"
  | "other work"
  | "one thread"
  | "first call"
  | "two threads"
  | "all threads"
  | "two processes";

export interface Work {
  readonly task: Task;
  readonly game: string;
  /** The largest heap; for a sweep, the largest move; for Chomp, the number of columns. */
  readonly to: number;
  readonly contenders: readonly Contender[];
  /** The least ratio of "one thread" to the first contender that the project aims for. */
  readonly target?: number;
  /** The most that "one thread" should take. */
  readonly mostSeconds?: number;
  /** Another game, or this one to `to / divisor`, and the most that this work should cost as a multiple of that. */
  readonly against?: { readonly game: string; readonly divisor: number; readonly mostCost: number };
  /** Stands for the game in the title, where that is a rule's text. */
  readonly label?: string;
  /** The works of one kind are summed up together. */
  readonly kind?: string;
  readonly variant?: { readonly pass?: boolean; readonly block?: number };
  /** The program of bench/baseline and its arguments before the size, where the game's shape does not tell them. */
  readonly baseline?: readonly [program: string, ...args: string[]];
  readonly format?: "bfile" | "csv";
  /** For the server: which positions are asked about. `to` counts the requests. */
  readonly positions?: "huge" | "scattered" | "repeated";
  /** Times one run in a fresh process, compilation and all, where otherwise a short job is repeated. */
  readonly isWholeJob?: boolean;
}

/** The serial part is timed with the work laid out for this many. */
export const MANY_THREADS: number = 16;

const FAR_MOVES = "subtraction:17,40,57,91,130";
const SQUARES = "subtraction:squares";
const MIXED_RADIX = "mixed-radix-nim:base=3,2,5,heaps=3";
const TRIPLES = "subtraction:{a},{b},{c}";
const THREADS: readonly Contender[] = ["one thread", "two threads", "two processes"];

const work = (contenders: readonly Contender[], task: Task, game: string, to: number, target?: number): Work => ({
  task,
  game,
  to,
  contenders,
  target,
});
const againstReference = (game: string, to: number, target: number): Work =>
  work(["reference", "one thread", "all threads"], "stats", game, to, target);
const againstNative = (task: Task, game: string, to: number, target: number): Work => ({
  ...work(["baseline", "peer", ...THREADS], task, game, to, target),
  isWholeJob: true,
});
const againstLastRelease = (task: Task, game: string, to: number, target: number): Work => ({
  ...work(["release", "one thread"], task, game, to, target),
  isWholeJob: true,
});
const alone = (task: Task, game: string, to: number): Work => work(["one thread"], task, game, to);
const growing = (contender: Contender, task: Task, game: string, ...sizes: number[]): Work[] =>
  sizes.map((to) => ({ ...work([contender], task, game, to), isWholeJob: true }));

const NIM_MOVES = "x,y -> x-t,y | x,y-t";
const MAHARAJA = `${NIM_MOVES} | x-t,y-t | x-1,y-2 | x-2,y-1`;
const RYUO = `${NIM_MOVES} | x-s,y-t if s+t<p; p=3`;
const COPRIME = "n -> n-t if gcd(t,n)=1";
const COPRIME_PAIR = "x,y -> x-t,y if gcd(t,x)=1 | x,y-t if gcd(t,y)=1";

function againstC(task: Task, game: string, to: number, command: string, more: Partial<Work> = {}): Work {
  const [program, ...args] = command.split(" ");
  return {
    ...work(["baseline", "one thread", "first call"], task, game, to),
    baseline: [program, ...args],
    ...more,
  };
}

/** The C is there for scale, and to check the answer where no release is given. */
const againstRelease = (task: Task, game: string, to: number, command: string, target: number): Work => {
  const withC = againstC(task, game, to, command, { target });
  return { ...withC, contenders: ["release", ...withC.contenders] };
};

const ruleWorks = (): Work[] => [
  againstC("stats", COPRIME, 1e4, "every-move coprime", { label: "coprime on one heap", target: 1 }),
  againstC("stats", COPRIME_PAIR, 1000, "every-move coprime-pair", { label: "coprime on two heaps", target: 1 }),
  againstC("stats", "f-wythoff", 1000, "every-move f-wythoff", { target: 2 }),
  againstC("stats", RYUO, 2000, "every-move ryuo", { label: "ryuo", target: 30 }),
  {
    ...work(["other work", "one thread"], "stats", "beta-wythoff:beta=pi", 8191),
    against: { game: "wythoff", divisor: 1, mostCost: 3 },
  },
  againstRelease("stats", MIXED_RADIX, 59, "mixed-radix 3,2,5", 10),
  againstC("cold", MAHARAJA, 1e7, "maharaja", {
    label: "maharaja",
    target: 1,
    contenders: ["baseline", "other work", "one thread", "first call"],
    against: { game: MAHARAJA, divisor: 10, mostCost: 13 },
  }),
  againstC("cold", "wythoff", 1e5, "blocking 5", { variant: { block: 5 }, target: 5 }),
  againstRelease("cold", "rays:(1,0),(0,1),(1,1),(1,2),(2,1)", 40_000, "five-rays", 100),
  againstC("cold", "wythoff-3-subsets", 1000, "three-heaps subsets", { target: 1 }),
  againstC("cold", "x,y,z -> x-t,y,z | x,y-t,z | x,y,z-t", 1000, "three-heaps nim-pass", {
    label: "three-heap nim",
    variant: { pass: true },
    target: 1,
  }),
  againstC("cold", "circular-nim:heaps=7,k=4", 10, "circular 7 4", { target: 0.7 }),
  // The table is so small that the time is that of loading the compiler and compiling.
  {
    ...work(["reference", "one thread"], "stats", COPRIME_PAIR, 15),
    label: "a short rule, compiled",
    isWholeJob: true,
    mostSeconds: 0.05,
  },
  // The tables above are done before a worker has started, so threads are measured on larger ones.
  { ...work(THREADS, "stats", COPRIME, 1e5), label: "coprime on one heap" },
  { ...work(THREADS, "stats", COPRIME_PAIR, 3000), label: "coprime on two heaps" },
  work(THREADS, "stats", "f-wythoff", 4000),
  { ...work(THREADS, "stats", RYUO, 24_000), label: "ryuo" },
  work(THREADS, "stats", "beta-wythoff:beta=pi", 16383),
  work(THREADS, "stats", MIXED_RADIX, 199),
];

const audited = (game: string, to: number): Work => ({ ...work(THREADS, "audit", game, to), isWholeJob: true });

const SERVED_REQUESTS = 1e5;
const LEAST_REQUESTS_PER_SECOND = 20_000;

const served = (game: string, positions: Work["positions"], label?: string): Work => ({
  ...work(["one thread"], "serve", game, SERVED_REQUESTS),
  positions,
  label,
  isWholeJob: true,
  mostSeconds: SERVED_REQUESTS / LEAST_REQUESTS_PER_SECOND,
});

export const SUITES: Readonly<Record<string, () => readonly Work[]>> = {
  reference: () => [
    againstReference(FAR_MOVES, 1e8, 40),
    againstReference("subtraction:1,4,9,16,25,36", 1e8, 5),
    againstReference(SQUARES, 2 ** 21, 6),
    againstReference("officers", 2 ** 17, 30),
    againstReference("grundy", 2 ** 17, 30),
    againstReference("wythoff", 1023, 300),
    { ...work(["plain", "one thread"], "value", "chomp", 12, 3), isWholeJob: true },
  ],
  threads: () => [
    work(THREADS, "stats", "officers", 2 ** 23),
    work(THREADS, "stats", "0.167", 2 ** 26),
    work(THREADS, "stats", "0.004", 2 ** 19),
    work(THREADS, "stats", "0.564", 2 ** 21),
    work(THREADS, "stats", "0.F", 2 ** 16),
    ...growing("one thread", "serial", "0.004", 2 ** 19),
    ...growing("one thread", "serial", "officers", 2 ** 23),
    work(THREADS, "stats", SQUARES, 2 ** 23),
    work(THREADS, "stats", "wythoff", 16383),
    work(["plain", ...THREADS], "sweep", TRIPLES, 180, 2),
    work(THREADS, "sweep", TRIPLES, 320),
  ],
  library: () => [
    work(["empty node", "one thread"], "start", "kayles", 100),
    alone("lookups", "officers", 1e6),
    { ...alone("write", "kayles", 1e8), format: "bfile" },
    { ...alone("write", "kayles", 1e8), format: "csv" },
  ],
  native: () => [
    againstNative("stats", "officers", 2 ** 24, 5),
    againstNative("stats", "grundy", 2 ** 24, 4),
    ...["0.16", "0.56", "0.127", "0.376", "0.354"].map((code) => againstNative("period", code, 2 ** 25, 2)),
    againstNative("stats", "0.007", 2 ** 18, 1.5),
    againstNative("stats", "0.06", 2 ** 18, 1.5),
    againstNative("stats", "0.106", 2 ** 26, 2),
    againstNative("stats", "0.167", 2 ** 24, 2),
    againstNative("stats", SQUARES, 2 ** 24, 4),
    againstNative("cold", SQUARES, 2 ** 28, 2),
    { ...againstNative("stats", FAR_MOVES, 1e9, 20), contenders: ["baseline", "peer", "one thread"] },
    againstNative("stats", "wythoff", 16383, 3),
  ],
  open: () =>
    OPEN_GAMES.map(({ game, to, kind }) => ({
      ...work(["baseline", "peer", "one thread"], "stats", game, to),
      kind,
      isWholeJob: true,
    })),
  release: () => [
    againstLastRelease("stats", "0.143", 2 ** 21, 4),
    againstLastRelease("stats", "officers", 2 ** 24, 1.4),
    againstLastRelease("stats", "0.106", 2 ** 28, 2),
    againstLastRelease("stats", "0.167", 2 ** 26, 2),
    againstLastRelease("period", "0.104", 2 ** 29, 2),
  ],
  rules: ruleWorks,
  audit: () => [audited("officers", 2 ** 26), audited("0.167", 2 ** 31), audited("0.004", 2 ** 20)],
  serve: () => [
    served("kayles", "huge"),
    served("officers", "scattered"),
    served("wythoff", "scattered"),
    served(MAHARAJA, "scattered", "maharaja"),
    served("kayles", "repeated"),
  ],
  scaling: () => [
    ...growing("all threads", "stats", "officers", 1e6, 1e7, 1e8),
    ...growing("all threads", "stats", FAR_MOVES, 1e6, 1e7, 1e8, 1e9),
    ...growing("all threads", "stats", SQUARES, 1e6, 1e7),
    ...growing("one thread", "cold", "wythoff", 1e7, 1e8),
  ],
  codes: () =>
    Array.from({ length: 8 ** 3 - 1 }, (_, index) =>
      work(["baseline", "one thread"], "stats", `0.${(index + 1).toString(8).padStart(3, "0")}`, 2 ** 16, 0.8),
    ),
};

export const DEFAULT_SUITES: readonly string[] = ["reference", "threads", "library"];

export function titleOf({ task, game, label = game, to, format, variant, kind, positions }: Work): string {
  const power = [2, 10].find((base) => to > 2000 && base ** Math.round(Math.log(to) / Math.log(base)) === to);
  const size = power ? `${power}^${Math.round(Math.log(to) / Math.log(power))}` : to;
  if (task === "period") return `period ${game}`;
  if (task === "serial") return `serial part of ${game} to ${size}`;
  if (task === "serve") return `serve ${size} values of ${label}, ${positions}`;
  if (task === "start") return `nimber value ${game} ${to}`;
  if (task === "value") return `value ${game} 10 x ${to}`;
  const flags = `${variant?.pass ? " --pass" : ""}${variant?.block ? ` --block ${variant.block}` : ""}`;
  return `${task} ${label}${flags} to ${size}${format ? ` as ${format}` : ""}${kind ? ` (${kind})` : ""}`;
}
