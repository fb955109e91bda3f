import { expect, test } from "vitest";
import { folderWith, nimber } from "../support/command.js";

test.each([
  ["subtraction:1,2 --as cold", "1 0\n2 3\n3 6\n", "agree on 3 cold positions"],
  ["nim:heaps=2 --order antidiagonals", "0\n1,1\n2,0,2\n", "agree on 6 positions"],
])("verify %s reads its file so", async (args, contents, verdict) => {
  const run = await nimber(`verify ${args} --against list.txt`, folderWith({ "list.txt": contents }));
  expect(run).toMatchObject({ status: 0, stdout: expect.stringContaining(verdict) });
});
