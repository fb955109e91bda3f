import { expect, test } from "vitest";
import { parseGame } from "../../../src/games/spec.js";
import { arcsFromFile, orderFromFile } from "../../../src/io/read/edge-list.js";

test.each([
  "1 2\n1 3\n4\n",
  "# a vee\r\n1\t2\r\n1\t3 # the other arm\r\n\r\n4",
  'lower,upper\n"1","2"\n"1","3"\n"4",""\n',
  "My poset;\nx;y\n1;2\n1;3\n4;\n",
  "```\n1,2\n1,３\n4\n```",
  "1 < 2\n1 -> 3\n4\n",
  "1 2 {}\n1 3 {}\n4\n",
  "(1, 2),\n(1, 3),\n4\n",
])("the file %j is read", (text) => {
  expect(parseGame(`poset-game:${orderFromFile(text).text}`).name).toBe("poset-game:1<2,1<3,4");
});

test("labels in a file stay apart, whatever a name would ignore", () => {
  expect(orderFromFile('from,to\na,A\nA,"New York, NY"\n').text).toBe("1<0,0<2");
  expect(orderFromFile("{} {1}\n{1} {1,2}\n").text).toBe("0<1,1<2");
});

test("labels that differ only in letter case get a note", () => {
  expect(orderFromFile("Root leaf\nroot twig\n").notes).toEqual([expect.stringMatching(/"Root" and "root"/)]);
  expect(orderFromFile("Root Leaf\nRoot twig\n").notes).toEqual([]);
});

test("so do two spellings of a number", () => {
  expect(orderFromFile("1,2.0\n2,3.0\n4,").notes).toEqual([expect.stringMatching(/"2" and "2.0"/)]);
});

test("under a heading, no row is a title", () => {
  expect(orderFromFile("from,to\nroot,1\n1,2").text).toBe("root<1,1<2");
});

test("a date is no chain of arcs", () => {
  expect(arcsFromFile("1-2-3\n").text).toBe("1-2-3");
  expect(() => arcsFromFile("1-2\n2031-10-11\n")).toThrow(/line 2: .* a date/);
});

test.each([
  "1 2 0.5\n",
  "a > b\n",
  "* a\n* b\n",
  "root 1\n1 2\n",
  "lower,middle,upper\na,b,c\n",
  "from,to,top\na,b,c\nc,d,e",
  ",to,from\n0,a,b",
  "a,b\nb c\n",
  "a <\n",
  "to,from\n2,1\n",
  "[[1,2],[1,3]]",
  "(1,2),(1,3)",
])("the file %j is refused at its line", (text) => {
  expect(() => orderFromFile(text)).toThrow(/^line \d/);
});
