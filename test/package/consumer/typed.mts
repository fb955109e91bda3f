// Checked, never run. Each @ts-expect-error fails the check if the type that it probes has decayed to `any`.
import { blocks, defineGame, type ErrorCode, NimberError, period, solve, table, value, winningMoves } from "nimber";
import { type PlotKind, plot } from "nimber/plot";

const thirds = defineGame({
  name: "thirds",
  moves: ([n]) => [1, n / 3].filter((take) => n > 0 && Number.isInteger(take)).map((take) => [n - take]),
});
const { values } = await table(thirds, { to: 1e3, threads: 2, signal: AbortSignal.timeout(1000) });
export const first: number = values[0];
// @ts-expect-error
export const notText: string = values[0];
// @ts-expect-error
await table("kayles", { to: true });

for await (const block of blocks("subtraction:squares", { to: "1e6" })) block.values.subarray(1);

const found = await period("0.356");
export const length: number | undefined = found.proved ? found.period : undefined;
export const states: number | null = (await solve("wythoff", { misere: true })).states;
export const nimValue: bigint | null = (await value("kayles", [10n ** 100n])).value;
export const left: bigint[][] = (await winningMoves("wythoff", [3, 7])).moves[0].to;
export const codeOf = (error: unknown): ErrorCode | undefined =>
  error instanceof NimberError ? error.code : undefined;

const picture = await plot("officers", { to: 1e4, kind: "histogram" });
export const kind: PlotKind = picture.kind;
export const png: Uint8Array = await picture.png();
// @ts-expect-error
await plot("officers", { to: 1e4, kind: "pie" });
