// Reads `--along`: an expression in n for each heap.
import { badOption, quoted } from "../../errors.js";
import { splitList } from "../../games/arguments.js";
import { type Game, tableHeaps } from "../../games/game.js";
import { evaluateReal, variablesIn } from "../../numbers/evaluate-real.js";
import { type Expression, explained, namesIn, parseExpression } from "../../numbers/expression.js";
import { IntegerFunction } from "../../numbers/integer-function.js";
import type { AffineHeap, Line } from "./line.js";

/** 0 for a constant, 1 for a*n+b, and more for anything else. */
function degreeOf(part: Expression): number {
  if (!namesIn(part).includes("n")) return 0;
  if (part.kind !== "call") return 1;
  const [a, b = 0] = part.operands.map(degreeOf);
  if (["+", "-", "neg"].includes(part.name)) return Math.max(a, b);
  if (part.name === "*") return a + b;
  return part.name === "/" && b === 0 ? a : Number.POSITIVE_INFINITY;
}

function affineForm(heap: Expression): AffineHeap | undefined {
  if (degreeOf(heap) > 1) return undefined;
  const [first, second] = [0n, 1n].map((n) => evaluateReal(heap, new Map([["n", n]])).rational);
  if (first?.denominator !== 1n || second?.denominator !== 1n) return undefined;
  const form = { slope: Number(second.numerator - first.numerator), start: Number(first.numerator) };
  return Number.isSafeInteger(form.slope) && Number.isSafeInteger(form.start) ? form : undefined;
}

function affineHeapAt({ slope, start }: AffineHeap, n: number): number {
  const product = slope * n;
  return Number.isSafeInteger(product) ? product + start : Number(BigInt(slope) * BigInt(n) + BigInt(start));
}

function affineLine(base: Game, text: string, affine: readonly AffineHeap[]): Line {
  return {
    base,
    text,
    affine,
    positionAt: (n) => affine.map((heap) => affineHeapAt(heap, n)),
    extent: (from, to) => ({
      corner: affine.map((heap) => affineHeapAt(heap, heap.slope > 0 ? to : from)),
      ascends: (affine.find(({ slope }) => slope !== 0)?.slope ?? 0) >= 0,
    }),
  };
}

/** Each heap is rounded down. */
export function parseLine(base: Game, given: unknown): Line {
  if (typeof given !== "string") throw badOption("--along must be text with an expression for each heap, as in '2,n'");
  const parts = splitList(
    given.trim().replace(/^\((.*,.*)\)$/s, (whole, inside) => (/^[^(]*\)/.test(inside) ? whole : inside)),
  );
  const heaps = explained("BAD_OPTION", "--along", given, () => parts.map(parseExpression));
  const wanted = tableHeaps(base);
  if (heaps.length !== wanted) {
    const counts = `${heaps.length} heap${heaps.length === 1 ? "" : "s"}, and ${base.name} has ${wanted}`;
    throw badOption(`--along ${quoted(given)} has ${counts}; give an expression in n for each`);
  }
  const names = heaps.flatMap(variablesIn);
  const stranger = names.find((name) => name !== "n");
  if (stranger) throw badOption(`--along ${quoted(given)} has ${quoted(stranger)}, and a line's only variable is n`);
  if (names.length === 0) throw badOption(`--along ${quoted(given)} has no n, so it is one position and no line`);

  const text = parts
    .map((part) =>
      part
        .trim()
        .toLowerCase()
        .replace(/\s+/g, " ")
        .replace(/ ?([^\w ]) ?/g, "$1"),
    )
    .join();
  const forms = explained("BAD_OPTION", "--along", given, () => heaps.map(affineForm));
  if (forms.every((form) => form !== undefined)) return affineLine(base, text, forms);
  const functions = parts.map((part) => new IntegerFunction(part, "n", "--along", "BAD_OPTION"));
  return { base, text, positionAt: (n) => functions.map((heap) => heap.rounded(n)) };
}
