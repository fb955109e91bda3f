import { expect, test } from "vitest";
import { neighbours } from "../../../src/games/graph/digraph.js";
import { graphFromFile } from "../../../src/io/read/graph-file.js";

function edgesIn(text) {
  const { names, successors } = graphFromFile("graph", text).graph;
  return names
    .map((name, node) => `${name}:${Array.from(neighbours(successors, node), (head) => names[head])}`)
    .join(" ");
}

test.each([
  "a b\na c\nb c\nd\n",
  "# moves\r\na\tb\r\na\tc\r\n\r\nb\tc # last\r\nd",
  'Moves\nsource,target\n"a","b"\na,c\nb,c\nd,\n',
  "from;to;note\na;b;first move\na;c;other\nb;c;last\nd;;alone\n",
  "a -> b --> c;\na → c\nd\n",
  "a b {}\na c {}\nb c {}\na b {}\nd\n",
  "| from | to |\n|---|---|\n| a | b |\n| a | c |\n| b | c |\n| d | |\n",
])("the file %j is read", (text) => expect(edgesIn(text)).toBe("a:b,c b:c c: d:"));

test("a name may be any text", () => {
  expect(edgesIn('"New York" -> (1,2)\n(1,2) -> "a->b"\n')).toBe("New York:(1,2) (1,2):a->b a->b:");
});

test("the words of a heading are an edge once they have named nodes", () => {
  expect(edgesIn("start a\nstart end\na end\n")).toBe("start:a,end a:end end:");
});

test("names that differ only in letter case get a note", () => {
  expect(graphFromFile("graph", "Root a\nroot b\n").notes).toEqual([expect.stringMatching(/two nodes/)]);
});

test.each([
  ["start end\nstart a\n", /line 1: .* a heading or an edge/],
  ["a b\nb < c\n", /line 2: .* from -> to/],
  ["a b\nb <- c\n", /line 2: .* from -> to/],
  ["a b 0.5\nb c 1\n", /line 1: .* one edge/],
  ["a -> b, c\n", /line 1: "a -> b, c" is not/],
  ["a b\nstart end\nx a\n", /line 2: .* a heading or an edge/],
  ["a b\nb c\n1 2\n", /line 1: .* a heading or an edge/],
  ["a: b\nb: c\n", /a list of neighbours/],
  ["to,from\na,b\n", /line 1: .* its start must come first/],
  ['"a\nb",c\n', /line 1: .* opens a quote/],
  ["a\nb\n", /no edge/],
  ["", /no edge/],
])("the file %j is refused", (text, cause) => expect(() => edgesIn(text)).toThrow(cause));
