import { expect, test } from "vitest";
import { parseGame } from "../../src/games/spec.js";
import { value } from "../../src/index.js";

test.each([
  [".77", "0.77"],
  ["0·77", "0.77"],
  ["0.70", "0.7"],
  ["0.07", "0.07"],
  ["OCTAL: 0.3f", "0.3F"],
  ["4.", "4.0"],
  ["Subtraction:{4, 1, 3, 3}", "subtraction:1,3,4"],
  ["subtraction:1 3 4", "subtraction:1,3,4"],
  ["subtraction:9,1..5", "subtraction:1..5,9"],
  ["subtraction:1e3,2^4", "subtraction:16,1000"],
  [" Dawson-Kayles ", "dawson-kayles"],
])("%s is %s", (typed, name) => {
  expect(parseGame(typed).name).toBe(name);
});

test.each([
  ["77", /0\.77/],
  ["0.7%", /"%" is not a digit/],
  ["1.7", /4, 8 and C may stand/],
  ["kayls", /kayles/],
  ["subtraction:", /empty/],
  ["subtraction:0,1", /at least 1/],
  ["subtraction:-1", /negative/],
  ["subtraction:1.5", /not a whole number/],
  ["subtraction:5..1", /empty/],
  ["subtraction:10000001", /at most 10000000/],
  ["subtraction:sqares", /squares/],
  ["kayles:3", /not a parameter/],
  ["subtraction:@moves.txt", /only the command/],
  ["./game.mjs", /only the command/],
  ["constructor", /unknown game/],
])("%s is refused", (typed, cause) => {
  expect(() => parseGame(typed)).toThrow(cause);
});

test.each([
  ["poset-game:a<b c<d", "poset-game:a<b,c<d"],
  ["maximum-nim:f=n mod 7", "maximum-nim:f=n%7"],
  ["vectors:(1,2) (3,1)", "vectors:(1,2),(3,1)"],
  ["subtraction:S={1,3,4}", "subtraction:1,3,4"],
  ["poset-game:a < b < c", "poset-game:a<b,b<c"],
  ["additive-subtraction:a = 3 b = 7", "additive-subtraction:a=3,b=7"],
  ["subtraction:{1, 2^{2+1}}", "subtraction:1,8"],
])("%s is %s", (typed, name) => {
  expect(parseGame(typed).name).toBe(name);
});

test.each([
  ["rays:[1,0],[1,1]", "rays:(1,0),(1,1)"],
  ["rays:[[1, 0], [1, 1]]", "rays:(1,0),(1,1)"],
  ["rays:[1,0]", "rays:(1,0)"],
  ["rays:[1,0]:least=2:shift=[0,-1] [0,1]", "rays:(0,1),(1,0):least=2:shift=(0,-1)"],
  ["vectors:[1,2] [3,1]", "vectors:(1,2),(3,1)"],
  ["subtraction:[4, 1, 3]", "subtraction:1,3,4"],
  ["subtraction:(2+3)", "subtraction:5"],
  ["allbut:(2,3)", "allbut:2,3"],
])("%s is %s", (typed, name) => {
  expect(parseGame(typed).name).toBe(name);
});

test.each([
  ["4", "0.4 or 4.0"],
  ["47", "0.47 or 4.7"],
  ["077", "0.077 or 0.77"],
  ["77", "0.77"],
])("the code %s, with no point, gets every reading as a hint", (typed, hint) => {
  expect(() => parseGame(typed)).toThrow(new RegExp(`as in ${hint}$`));
});

test("Welter's game has the values of Welter's function: (a XOR b) - 1 for two coins", async () => {
  for (const [a, b] of [
    [0, 1],
    [3, 9],
    [100, 77],
  ])
    expect((await value("welter", [a, b])).value).toBe(BigInt((a ^ b) - 1));
});
