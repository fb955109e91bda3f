import { describe, expect, test } from "vitest";
import { startRangeRun, startRun } from "../../src/api/options.js";
import { plan, planOnDemand } from "../../src/solve/planner.js";

const spell = (strategies) =>
  strategies.map(({ method, tier = "usual" }) => (tier === "usual" ? method : `${method} (${tier})`));
const rows = (game, options, settings = {}) => spell(plan("rows", startRangeRun(game, options), settings));
const cold = (game, options) => spell(plan("cold", startRangeRun(game, options)));
const positions = (game, position, options = {}, question = {}) =>
  spell(plan("positions", startRun(game, options), { positions: [position.map(BigInt)], moves: false, ...question }));

const takeOneOrTwo = (status, shape = undefined) => ({
  moves: ([heap]) => [1, 2].filter((take) => take <= heap).map((take) => [heap - take]),
  formula: { status, value: ([heap]) => heap % 3n },
  shape,
});
const SHAPE = { kind: "subtraction", moves: [1, 2] };

describe("the rows of a table", () => {
  test("come from a kernel before a formula, unless the range is far from heap 0", () => {
    expect(rows(takeOneOrTwo("proved", SHAPE), { to: 5000 })).toEqual(["kernel", "formula"]);
    expect(rows(takeOneOrTwo("proved", SHAPE), { from: 5000, to: 5000 })).toEqual(["formula", "kernel"]);
  });

  test("come from a formula before a search, but never from a conjecture", () => {
    expect(rows(takeOneOrTwo("checked"), { to: 50 })).toEqual(["formula", "search"]);
    expect(rows(takeOneOrTwo("conjecture"), { to: 50 })).toEqual(["search"]);
  });

  test("fall back on a period where a theorem could prove one", () => {
    expect(rows("kayles", { to: 1e9 })).toEqual(["kernel", "period (fallback)"]);
    expect(rows("subtraction:squares", { to: 1e9 })).toEqual(["kernel"]);
  });

  test("come from the period of a checkpoint first", () => {
    const periodic = { head: Uint8Array.of(0, 1, 2), preperiod: 0, period: 3, saltus: 0 };
    expect(rows("subtraction:1,2", { to: 1e9 }, { resume: { position: 9, periodic } })).toEqual(["period", "kernel"]);
  });

  test.each([
    ["wasm", "kernel"],
    ["reference", "reference"],
  ])("come from the engine %s alone, if it is named", (engine, method) => {
    expect(rows(takeOneOrTwo("proved", SHAPE), { from: 1e9, to: 1e9, engine })).toEqual([method]);
  });
});

test("cold positions come from a formula's list, then from a kernel, and last from the table", () => {
  expect(cold("wythoff", { to: 100 }).slice(0, 2)).toEqual(["formula", "kernel"]);
  expect(cold("wythoff", { to: 100, engine: "reference" })).toEqual(["reference"]);
});

describe("a position", () => {
  test("goes to a trusted formula first, and to a conjecture only when the rules are out of reach", () => {
    expect(positions(takeOneOrTwo("proved"), [9])[0]).toBe("formula");
    expect(positions(takeOneOrTwo("conjecture"), [9])).toEqual([
      "search",
      "formula (last resort)",
      "search (last resort)",
    ]);
  });

  test("goes to a period when its heap is past what may be computed", () => {
    expect(positions("kayles", [100])).toEqual(["kernel", "search"]);
    expect(positions("kayles", [10n ** 400n])).toEqual(["period", "search"]);
    expect(positions("kayles", [100], {}, { to: 50 })).toEqual(["period", "search"]);
    expect(positions(takeOneOrTwo("proved", SHAPE), [9], {}, { to: 0 })[0]).toBe("formula");
  });

  test("of a rule is searched for a while before a large table, and after one only if its moves may skip", () => {
    const [dense, sparse] = ["n -> n-1 | n/2", "n -> n-t if n%t=0"];
    const withoutProofs = (game, heap) => positions(game, [heap]).filter((one) => !/period|automaton/.test(one));
    expect(withoutProofs(dense, 1000)).toEqual(["kernel", "kernel (last resort)"]);
    expect(withoutProofs(dense, 1e9)).toEqual(["search", "kernel", "kernel (last resort)"]);
    expect(withoutProofs(sparse, 1e9).slice(0, 3)).toEqual(["search", "kernel", "search (fallback)"]);
    expect(positions(sparse, [1000], { engine: "reference" })[0]).toBe("reference");
  });

  test("of a rule goes to a proof before a vast table, and after a small one that is refused", () => {
    const rule = "x,y -> x-t,y | x,y-t | x-t,y-t";
    expect(positions(rule, [1000, 1000]).slice(0, 3)).toEqual(["kernel", "search", "automaton (fallback)"]);
    expect(positions(rule, [1e6, 1e6]).slice(0, 2)).toEqual(["automaton", "kernel"]);
    expect(positions(rule, [1e6, 1e6], { engine: "wasm" }).join()).not.toContain("automaton");
    expect(positions("0.3F", [1000])[0]).toBe("kernel");
    expect(positions("0.3F", [1e5])[0]).toBe("period");
  });

  test("is searched in misere play if its game splits heaps", () => {
    expect(positions("kayles", [9], { misere: true })).toEqual(["search"]);
  });
});

test("planning calls none of a game's functions", () => {
  const refuse = () => expect.unreachable();
  const game = {
    heaps: 2,
    moves: refuse,
    valid: refuse,
    reaches: refuse,
    formula: { status: "proved", value: refuse, cold: refuse },
  };
  expect(rows(game, { to: 9 })).toEqual(["formula", "search"]);
  expect(cold(game, { to: 9 })).toEqual(["formula", "search", "formula"]);
  expect(positions(game, [3, 4])).toHaveLength(4);
});

test("a plan on demand is the same plan, and reads no shape until its formula has had its turn", () => {
  const run = startRangeRun("wythoff", { to: 100 });
  expect(spell([...planOnDemand("cold", run)])).toEqual(spell(plan("cold", run)));
  const game = Object.create(run.game, { shape: { get: () => expect.unreachable() } });
  const [first] = planOnDemand("cold", { ...run, game });
  expect(first.method).toBe("formula");
});
