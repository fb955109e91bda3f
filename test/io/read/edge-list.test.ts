import { expect, test } from "vitest";
import { parseGame } from "../../../src/games/spec.js";
import { orderFromFile } from "../../../src/io/read/edge-list.js";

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
  expect(parseGame(`poset-game:${orderFromFile(text)}`).name).toBe("poset-game:1<2,1<3,4");
});

test("labels in a file stay apart, whatever a name would ignore", () => {
  expect(orderFromFile('from,to\na,A\nA,"New York, NY"\n')).toBe("1<0,0<2");
  expect(orderFromFile("{} {1}\n{1} {1,2}\n")).toBe("0<1,1<2");
});

test.each(["1 2 0.5\n", "a > b\n", "a,b\nb c\n", "a <\n", "to,from\n2,1\n", "[[1,2],[1,3]]", "(1,2),(1,3)"])(
  "the file %j is refused at its line",
  (text) => {
    expect(() => orderFromFile(text)).toThrow(/^line \d/);
  },
);
