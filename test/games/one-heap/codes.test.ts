import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { partsOf } from "../../../src/games/game.js";
import { parseGame } from "../../../src/games/spec.js";
import { games, period, table, value } from "../../../src/index.js";

const LAST = 15;

const MARKS = {
  "": () => true,
  "!": (sizes) => new Set(sizes).size === sizes.length,
  "?": (sizes) => sizes.length < 2 || new Set(sizes).size > 1,
  "=": (sizes) => new Set(sizes).size < 2,
};

// A random digit has its text, and a test of the heaps that a move leaves. Nothing here is shared with the parser.
const mark = fc.constantFrom("", "", "", "!", "?", "=");
const numbered = (bits, mark) => ({
  text: bits.toString(36) + mark,
  allows: (sizes) => ((bits >> sizes.length) & 1) === 1 && MARKS[mark](sizes),
});
const heapCount = fc.record({ count: fc.nat(6), mark, orMore: fc.constantFrom("", "", "+") });
const inBraces = (items, outer) => ({
  text: `{${items.map(({ count, mark, orMore }) => count + mark + orMore)}}${outer}`,
  allows: (sizes) =>
    MARKS[outer](sizes) &&
    items.some(
      ({ count, mark, orMore }) => (orMore ? sizes.length >= count : sizes.length === count) && MARKS[mark](sizes),
    ),
});
const digit = fc.oneof(
  { weight: 3, arbitrary: fc.constantFrom(0, 3).map((bits) => numbered(bits, "")) },
  { weight: 4, arbitrary: fc.tuple(fc.nat(35), mark).map(([bits, mark]) => numbered(bits, mark)) },
  {
    weight: 1,
    arbitrary: fc.tuple(fc.array(heapCount, { minLength: 2, maxLength: 3 }), mark).map((both) => inBraces(...both)),
  },
);
const code = fc.record({
  adding: fc.constantFrom(0, 0, 0, 8).map((bits) => numbered(bits, "")),
  first: fc.tuple(fc.constantFrom(0, 0, 4, 8, 12), mark).map(([bits, mark]) => numbered(bits, mark)),
  after: fc.array(digit, { maxLength: 4 }),
  cycle: fc.array(digit, { maxLength: 3 }),
});

const textOf = (digits) => digits.map(({ text }) => text).join("");
const nameOf = ({ adding, first, after, cycle }) =>
  `${textOf([adding, first])}.${textOf(after)}${cycle.length > 0 ? `[${textOf(cycle)}]` : ""}`;

function* partitions(total, least = 1) {
  if (total === 0) yield [];
  for (let size = least; size <= total; size++)
    for (const rest of partitions(total - size, size)) yield [size, ...rest];
}

function optionsByDefinition({ adding, first, after, cycle }, heap) {
  const digitAt = (take) => [adding, first, ...after][take + 1] ?? cycle[(take - 1 - after.length) % cycle.length];
  const takes = Array.from({ length: heap + 2 }, (_, at) => at - 1);
  return takes.flatMap((take) => [...partitions(heap - take)].filter((sizes) => digitAt(take)?.allows(sizes)));
}

function valuesByDefinition(code, to) {
  const values = [];
  for (let heap = 0; heap <= to; heap++) {
    const seen = optionsByDefinition(code, heap).map((sizes) => sizes.reduce((sum, size) => sum ^ values[size], 0));
    for (values[heap] = 0; seen.includes(values[heap]); ) values[heap]++;
  }
  return values;
}

function optionsAt(game, heap) {
  const sizes = (option) =>
    partsOf(option)
      .flat()
      .filter(Boolean)
      .sort((a, b) => a - b);
  return [...new Set(Array.from(game.moves([heap]), (option) => String(sizes(option))))].sort();
}

describe("a random code", () => {
  test("has the moves of its digits: as typed, under its name, and as its rule", () => {
    let ruled = 0;
    fc.assert(
      fc.property(code, (code) => {
        const game = parseGame(nameOf(code));
        const again = parseGame(game.name);
        expect([again.name, again.caveat]).toEqual([game.name, undefined]);
        const byRule = game.rule ? [parseGame(game.rule)] : [];
        ruled += byRule.length;
        for (let heap = 0; heap <= 11; heap++) {
          const wanted = optionsByDefinition(code, heap).map(String).sort();
          for (const rules of [game, again, ...byRule]) expect(optionsAt(rules, heap), rules.name).toEqual(wanted);
        }
      }),
    );
    expect(ruled).toBeGreaterThan(50);
  });

  test("has the values of its definition in every engine", () =>
    fc.assert(
      fc.asyncProperty(code, async (code) => {
        const wanted = valuesByDefinition(code, LAST);
        for (const engine of ["auto", "wasm", "reference"]) {
          const { values } = await table(nameOf(code), { to: LAST, engine, threads: 1 });
          expect([...values], `${nameOf(code)} by ${engine}`).toEqual(wanted);
        }
      }),
      { numRuns: 60 },
    ));
});

test.each([
  ["0.333...", "0.[3]"],
  ["0.3…", "0.[3]"],
  ["0.6111...", "0.6[1]"],
  ["0.1212...", "0.[12]"],
  ["0.6(1)", "0.6[1]"],
  ["0.37[3737]", "0.[37]"],
  ["0.77[0]", "0.77"],
  ["0.3!3=", "0.33"],
  ["4?.0", "4!.0"],
  ["c.", "C.0"],
  ["0.{2,3}", "0.C"],
  ["0.[{0+}=]", "0.[*=]"],
  ["0.{77}", "0.77"],
])("%s is %s", (typed, name) => expect(parseGame(typed).name).toBe(name));

test("braces around a lone number are ignored, with a note", async () => {
  expect((await value("0.{6}", 5)).notes).toEqual([expect.stringMatching(/the code is 0\.6; .* write \{6,6\}/)]);
});

test.each([
  ["0.77[0]", "kayles"],
  ["4!.0", "grundy"],
  ["4?.[0]", "grundy"],
  ["0.300[3]", "allbut:2,3"],
  ["0.{0,1,2}{0,1,2}", "kayles"],
])("%s has the shape of %s", (code, name) => expect({ ...parseGame(code).shape }).toEqual(parseGame(name).shape));

test.each([
  ["0.[3]", "nim:heaps=1"],
  ["4.[3]", "lasker"],
])("%s has the formula of %s", async (code, name) => {
  const heap = 10n ** 50n + 3n;
  expect(await value(code, heap)).toEqual(await value(name, heap));
});

test("a period is proved only where a theorem holds for the code", async () => {
  expect(await period("0.3003330[3]")).toMatchObject({ proved: true, period: 4, saltus: 2 });
  expect(await period("0.[3]")).toMatchObject({ proved: true, period: 1, saltus: 1 });
  // Two equal heaps cancel, so an even heap has value 1.
  expect(await period("4=.0", { to: 200 })).toMatchObject({ proved: true, period: 2, theorem: "automaton" });
  expect(await period("4!.3", { to: 200 })).toMatchObject({ proved: false });
});

test("a code that may leave any number of heaps has no rule", () => expect(games("{2+}.0").rule).toBeNull());

test.each([
  ["0.123...", /put those in brackets/],
  ["0.011011...", /0\.0110\[1\] or 0\.\[011\]/],
  ["0.[3", /brackets hold the last digits/],
  ["0.[3]7", /brackets hold the last digits/],
  ["0.!7", /"!" is not a digit/],
  ["0.{2,x}", /"x" is none/],
  ["0.{2,999}", /at most 256/],
  ["20.017", /adds 1 token.* 3 heaps or more/],
  ["0.7.7", /one point/],
  ["g.txt", /unknown game/],
])("%s is refused", (typed, cause) => expect(() => parseGame(typed)).toThrow(cause));
