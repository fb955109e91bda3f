import type { WorkResult } from "./measure.js";

export interface KindResult {
  readonly kind: string;
  readonly count: number;
  /** The geometric mean of the ratios of one thread, and the least of them. */
  readonly mean: number;
  readonly worst: { readonly title: string; readonly ratio: number };
}

function sumUp(kind: string, works: readonly WorkResult[]): KindResult {
  const ratios = works.flatMap(({ title, timings }) =>
    timings.filter(({ contender }) => contender === "one thread").map(({ ratio }) => ({ title, ratio })),
  );
  const mean = Math.exp(ratios.reduce((sum, { ratio }) => sum + Math.log(ratio), 0) / ratios.length);
  return { kind, count: ratios.length, mean, worst: ratios.toSorted((a, b) => a.ratio - b.ratio)[0] };
}

export function sumUpKinds(works: readonly WorkResult[]): KindResult[] {
  // With no rival, as where there is no C compiler, a ratio is to nimber itself.
  const compared = works.filter(({ kind, timings }) => kind !== undefined && timings.length > 1);
  const kinds = [...new Set(compared.flatMap(({ kind }) => kind ?? []))].map((kind) =>
    sumUp(
      kind,
      compared.filter((work) => work.kind === kind),
    ),
  );
  return kinds.length > 1 ? [...kinds, sumUp("all", compared)] : kinds;
}
