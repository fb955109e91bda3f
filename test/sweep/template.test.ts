import { expect, test } from "vitest";
import { Template } from "../../src/sweep/template.js";

const templateOf = (text, ...loops) => new Template(text, loops, [], []);

test.each([
  ["0.{a}{b}", [10, 15], "0.AF"],
  ["0.{a}7", [12, 0], "0.C7"],
  ["octal:4.1{a+b}", [5, 6], "octal:4.1B"],
  ["0.{a}", [77, 0], "0.77"],
  ["{b}.{a}", [77, 4], "4.77"],
  ["subtraction:1{a},{b}", [10, 15], "subtraction:110,15"],
])("%s at %j is %s", (text, values, name) => {
  expect(templateOf(text, "a=0..1", "b=0..1").fill(values)).toBe(name);
});

test("a parameter that cannot be one digit is refused before the sweep starts, unless --where leaves it out", () => {
  expect(() => templateOf("0.{a}?", "a=9..16").checkName()).toThrow(/one digit, from 0 to 15, and 16 is not/);
  expect(() => new Template("0.{a}?", ["a=9..16"], ["a<16"], []).checkName()).not.toThrow();
});
