import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { expectRefusal, nimber, scratchFolder } from "../support/command.js";
import { startExplorer } from "../support/explorer.js";

let server: Awaited<ReturnType<typeof startExplorer>>;
beforeAll(async () => {
  server = await startExplorer();
});
afterAll(async () => expect(await server.stop()).toBe(0));

/** Unlike fetch, this sends the path just as it is written. */
const statusOf = (path, method = "GET") =>
  new Promise((resolve, reject) => {
    request(server.url, { path, method }, (response) => resolve(response.resume().statusCode))
      .on("error", reject)
      .end();
  });

test("it serves the page's files on loopback, cross-origin isolated", async () => {
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  const page = await fetch(`${server.url}?from=bookmark`);
  expect(Object.fromEntries(page.headers)).toMatchObject({
    "content-type": "text/html; charset=utf-8",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-embedder-policy": "require-corp",
  });
  for (const name of readdirSync("dist/explorer")) {
    expect(await (await fetch(server.url + name)).text()).toBe(readFileSync(`dist/explorer/${name}`, "utf8"));
  }
});

test.each([
  "/package.json",
  "/../node/cli.js",
  "/../../package.json",
  "/%2e%2e/node/cli.js",
  "/..%2fnode%2fcli.js",
  "/..\\node\\cli.js",
  "/index.html/",
  "//",
  "/%",
  "/constructor",
])("it gives out nothing at %s", async (path) => {
  expect(await statusOf(path)).toBe(404);
});

test("it takes nothing in", async () => {
  expect([await statusOf("/", "HEAD"), await statusOf("/", "POST"), await statusOf("/main.js", "PUT")]).toEqual([
    200, 405, 405,
  ]);
});

test("--out writes the same files", async () => {
  const folder = join(scratchFolder(), "site", "nimber");
  expect(await nimber(["explore", "--out", folder])).toEqual({ status: 0, stdout: "", stderr: "" });
  expect(readdirSync(folder)).toEqual(readdirSync("dist/explorer"));
});

test("bad input is refused", async () => {
  const file = join(scratchFolder(), "file");
  writeFileSync(file, "");
  await expectRefusal(["explore", "--port", new URL(server.url).port], /is in use; --port 0/);
  await expectRefusal("explore --port 70000", /at most 65535/);
  await expectRefusal(["explore", "--out", join(file, "site")], /cannot make the folder/);
});
