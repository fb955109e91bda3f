import { expect, test } from "vitest";
import { expectRefusal, folderWith, nimber, nimberJson } from "../support/command.js";

const files = () => folderWith({ "dag.txt": "Top b\nTop c\nb c\n", "loop.txt": "a b\nb a\nb end\nx y\ny x\nx b\n" });
const printed = async (line) => (await nimber(line, files())).stdout;

test("a table and the cold nodes need no --to, and have the names", async () => {
  expect(await printed("table graph:@dag.txt --format csv")).toBe("node,value\nTop,2\nb,1\nc,0\n");
  expect(await printed("table graph:@loop.txt --format csv")).toBe("node,outcome\na,P\nb,N\nend,P\nx,D\ny,D\n");
  expect(await printed("cold graph:@dag.txt --misere --format csv")).toBe("node\nb\n");
});

test("tokens are a sum, also with other games", async () => {
  expect(await printed("move graph:@dag.txt Top + nim 1")).toMatch(/^part 1, graph:@dag.txt: Top -> b\n1 winning move/);
});

test("with a cycle, the quickest win comes first, and a draw has its drawing moves", async () => {
  const moves = await nimberJson("move graph:@loop.txt b", files());
  expect(moves).toMatchObject({ outcome: "N", length: 1, moves: [{ node: "end" }, { node: "a" }] });
  expect(await printed("move graph:@loop.txt x")).toBe("x -> y  draws\nD: a draw (by search)\n");
});

test.each([
  ["value graph:@loop.txt a b", /cycle .* no sums/],
  ["value nim 1 + graph:@loop.txt a", /cycle .* no sums/],
  ["value graph:@loop.txt a --pass", /--pass does not apply/],
  ["value graph:@dag.txt top", /no node "top"/],
  ["value graph:@none.txt a", /cannot read none.txt/],
  ["table graph:@dag.txt --format npy", /text, csv or json|text, csv, json/],
  ["table kayles", /--to/],
])("%s is refused", (line, cause) => expectRefusal(line, cause, files()));
