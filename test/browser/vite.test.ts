import { cpSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build, createServer, preview } from "vite";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import * as nimber from "../../dist/node/index.js";
import { plot } from "../../dist/node/plot.js";
import { solveAll } from "./app/jobs.js";
import { launchChromium, watchErrors } from "./chromium.js";

const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
const root = realpathSync(mkdtempSync(join(tmpdir(), "nimber-vite-")));
const warnings = [];
const customLogger = { info() {}, clearScreen() {}, hasErrorLogged: () => false, hasWarned: false };
for (const level of ["warn", "warnOnce", "error"]) customLogger[level] = (message) => warnings.push(message);
/** Nothing here configures the build: it only says where the page is. */
const project = { root, configFile: false, customLogger } as const;

let browser: Awaited<ReturnType<typeof launchChromium>>;
let inNode: string;

beforeAll(async () => {
  cpSync("test/browser/app", root, { recursive: true });
  for (const part of ["package.json", "dist"])
    cpSync(part, join(root, "node_modules/nimber", part), { recursive: true });
  await build(project);
  inNode = await solveAll(nimber, plot);
  browser = await launchChromium();
});

afterAll(async () => {
  await browser?.close();
  rmSync(root, { recursive: true, force: true });
});

/** Counts the page's workers, and the assignments that they finish. */
function watchWorkers() {
  const seen = { started: 0, alive: 0, mostAlive: 0, finished: 0 };
  window.seen = seen;
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      seen.started++;
      seen.mostAlive = Math.max(seen.mostAlive, ++seen.alive);
    }
    postMessage(message) {
      this.addEventListener("message", () => seen.finished++, { once: true });
      super.postMessage(message);
    }
    terminate() {
      seen.alive--;
      super.terminate();
    }
  };
}

async function open(mode, headers) {
  const address = { host: "127.0.0.1", port: 0, headers };
  const server =
    mode === "dev"
      ? await (await createServer({ ...project, server: address })).listen()
      : await preview({ ...project, preview: address });
  const page = await browser.newPage();
  onTestFinished(async () => {
    await page.close();
    await server.close();
  });
  const errors = watchErrors(page);
  await page.addInitScript(watchWorkers);
  await page.goto(server.resolvedUrls.local[0]);
  await page.waitForFunction("window.solveAll");
  return { page, errors, seen: () => page.evaluate("seen") };
}

describe.each(["dev", "build"])("through vite's %s", (mode) => {
  test("an isolated page gives Node's results, with workers", async () => {
    const { page, errors, seen } = await open(mode, ISOLATION);
    expect(await page.evaluate("solveAll()")).toBe(inNode);
    await expect.poll(async () => (await seen()).finished).toBeGreaterThan(0);
    expect([...errors, ...warnings]).toEqual([]);
  });

  test("any other page gives them on one thread", async () => {
    const { page, errors, seen } = await open(mode, {});
    expect(await page.evaluate("[crossOriginIsolated, typeof SharedArrayBuffer]")).toEqual([false, "undefined"]);
    expect(await page.evaluate("solveAll()")).toBe(inNode);
    expect((await seen()).started).toBe(0);
    expect([...errors, ...warnings]).toEqual([]);
  });
});

test("so does an isolated page whose policy forbids workers", async () => {
  const { page, seen } = await open("build", { ...ISOLATION, "Content-Security-Policy": "worker-src 'none'" });
  expect(await page.evaluate("solveAll()")).toBe(inNode);
  const { started, finished } = await seen();
  expect({ tried: started > 0, finished }).toEqual({ tried: true, finished: 0 });
});

test.each([
  ["a shared memory above 1 GB", 2 ** 14, true],
  ["any shared memory", 0, false],
])("so does a browser that refuses %s", async (_, mostPages, hasWorkers) => {
  const { page, errors, seen } = await open("build", ISOLATION);
  await page.evaluate((most) => {
    WebAssembly.Memory = class extends WebAssembly.Memory {
      constructor(request) {
        if (request.shared && request.maximum > most) throw new RangeError("Out of memory");
        super(request);
      }
    };
  }, mostPages);
  expect(await page.evaluate("solveAll()")).toBe(inNode);
  expect((await seen()).started > 0).toBe(hasWorkers);
  expect(errors).toEqual([]);
});

test("concurrent calls share a bounded pool, cancel independently, and leave no worker after close", async () => {
  const { page, errors, seen } = await open("build", ISOLATION);
  const outcomes = await page.evaluate(`(async () => {
    const cancelled = new AbortController();
    const calls = [1e9, 2e5, 1e9, 2e5].map((to) =>
      nimber.stats("officers", { to, threads: 3, signal: to === 1e9 ? cancelled.signal : undefined }));
    await calls[1];
    cancelled.abort();
    const settled = await Promise.allSettled(calls);
    await nimber.close();
    return settled.map(({ value, reason }) => value?.rareCount ?? reason.code);
  })()`);
  expect(outcomes).toEqual(["ABORTED", 1584, "ABORTED", 1584]);
  const { mostAlive } = await seen();
  expect(mostAlive).toBeGreaterThan(1);
  expect(mostAlive).toBeLessThanOrEqual(Math.max(4, await page.evaluate("navigator.hardwareConcurrency")));
  await expect.poll(async () => (await seen()).alive).toBe(0);
  expect(errors).toEqual([]);
});

test("a page draws a PNG, and is told that files need Node", async () => {
  const { page } = await open("build", {});
  const png = `plot("wythoff", { to: 30, size: [400, 420] }).then((drawn) => drawn.png())`;
  const size = `${png}.then((bytes) => createImageBitmap(new Blob([bytes]))).then((image) => [image.width, image.height])`;
  expect(await page.evaluate(size)).toEqual([400, 420]);
  const refusal = `plot("kayles", { to: 9, out: "a.png" }).catch((error) => error instanceof nimber.NimberError && error.code)`;
  expect(await page.evaluate(refusal)).toBe("UNSUPPORTED");
});
