import { expect, test } from "vitest";
import { expectRefusal, folderWith, nimber, nimberJson } from "../support/command.js";

test("shows digits and their sum", async () => {
  expect(await nimberJson("mixed-radix 3,2,5 16,27")).toEqual({
    digits: [
      ["1", "1", "2"],
      ["0", "1", "4"],
    ],
    sum: "7",
  });
});

test("a listed system passes the test, and fails it without one move", async () => {
  const { stdout } = await nimber("mixed-radix 3,2 --system minimum --heaps 3 --to 7");
  const folder = folderWith({ "all.txt": stdout, "fewer.txt": stdout.replace("(0,1,1)\n", "") });
  expect(await nimberJson("mixed-radix 3,2 --test @all.txt --to 7", folder)).toMatchObject({ agrees: true });
  expect(await nimber("mixed-radix 3,2 --test @fewer.txt --to 7", folder)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("0,1,1 has value 0"),
  });
});

test.each([
  ["3", "give one of"],
  ["3 --system least --to 5", "canonical, maximum"],
  ["3 --system maximum --heaps 4 --to 100", "--to 44 fits"],
  ["3 --test (1,0),(2) --to 5", "has not 2 entries"],
])("refuses %s", (args, cause) => expectRefusal(`mixed-radix ${args}`, cause));
