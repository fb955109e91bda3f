// A helper that is receiving a memory while it grows never hears of that growth: see assembly/shared/memory-size.ts.
// That moment lasts microseconds. Here it is drawn out, and placed on each of a run's growths in turn.
import { once } from "node:events";
import { pathToFileURL } from "node:url";
import { setFlagsFromString } from "node:v8";
import { MessageChannel, Worker } from "node:worker_threads";
import { afterEach, expect, test, vi } from "vitest";
import { engineFor } from "../../../src/engines/registry.js";
import { parseGame } from "../../../src/games/spec.js";
import { Job } from "../../../src/runtime/job.js";
import { platform } from "../../../src/runtime/node.js";
import { Crew } from "../../../src/runtime/threads/crew.js";
import { drainAndClose, firstDifference } from "../../support/streams.js";

// A memory that had been used before would have no need to grow.
vi.mock("../../../src/runtime/wasm/memories.js", async (original) => ({ ...(await original()), returnMemory() {} }));
// As where V8 has no trap handler: every access is checked against the size that its thread knows.
setFlagsFromString("--wasm-enforce-bounds-checks");
afterEach(() => vi.restoreAllMocks());

const [STARTING, RECEIVING, ARRIVED] = [0, 1, 2];
const HELPER = `
  const { receiveMessageOnPort, workerData: { port, stage } } = require("node:worker_threads");
  const reach = (next) => { Atomics.store(stage, 0, next); Atomics.notify(stage, 0); };
  import(${JSON.stringify(pathToFileURL("dist/node/worker.js"))}).then(({ assist }) => {
    reach(${RECEIVING});
    const { assignment } = receiveMessageOnPort(port).message;
    reach(${ARRIVED});
    assist(assignment);
  });`;
/** Node notes a memory's size before it reads a message, and listens for growth only once it has read this far. */
const BALLAST = Array.from({ length: 200_000 }, (_, index) => ({ index }));

/** Returns while the helper is reading its assignment. */
function sendSlowly(assignment) {
  const stage = new Int32Array(new SharedArrayBuffer(4));
  const { port1, port2: port } = new MessageChannel();
  port1.postMessage({ ballast: BALLAST, assignment });
  const worker = new Worker(HELPER, { eval: true, execArgv: [], workerData: { port, stage }, transferList: [port] });
  Atomics.wait(stage, 0, STARTING, 60_000);
  Atomics.wait(stage, 0, RECEIVING, 5);
  return { awaitArrival: () => Atomics.wait(stage, 0, RECEIVING), left: once(worker, "exit") };
}

/** Holds the helper back until the memory grows for the `nth` time between two offers of work, counting from 0. */
function missGrowth(nth) {
  const { grow } = WebAssembly.Memory.prototype;
  const { startHelpers } = Crew.prototype;
  const state = { request: undefined, helper: undefined, growths: 0, hasGrown: false };
  vi.spyOn(platform, "runAssignment").mockImplementation(
    (assignment) =>
      new Promise((resolve) => {
        state.request = { assignment, resolve };
      }),
  );
  vi.spyOn(WebAssembly.Memory.prototype, "grow").mockImplementation(function (pages) {
    if (this === state.request?.assignment.memory && !state.hasGrown) {
      state.hasGrown = true;
      if (state.growths++ === nth) {
        state.helper = sendSlowly(state.request.assignment);
        state.request.resolve(state.helper.left);
      }
    }
    return grow.call(this, pages);
  });
  vi.spyOn(Crew.prototype, "startHelpers").mockImplementation(function () {
    state.hasGrown = false;
    state.helper?.awaitArrival();
    startHelpers.call(this);
  });
  return state;
}

test.each([
  ["officers", 40_000, undefined, ["all-threads", "guess-and-prove", "far-rings", "far-shared"]],
  ["0.004", 40_000, undefined, ["all-threads", "drafts"]],
  ["0.3F", 9000, undefined, ["all-threads", "pair-sets"]],
  ["subtraction:squares", 2 ** 19, undefined, ["multi-thread", "scatter"]],
  ["subtraction:squares", 2 ** 22, "normal", ["multi-thread", "sieve"]],
])(
  "a helper that misses a growth does no harm to %s to %i, outcomes %s, by %j",
  async (name, to, outcomes, forcedMethods) => {
    const valuesOn = (threads) =>
      drainAndClose(
        engineFor(parseGame(name), false).openTable({ to, outcomes, job: new Job({ threads, forcedMethods }) }),
      );
    const wanted = await valuesOn(1);
    for (let nth = 0; ; nth++) {
      const state = missGrowth(nth);
      expect(firstDifference(await valuesOn(2), wanted)).toBeNull();
      await state.helper?.left;
      vi.restoreAllMocks();
      if (state.helper) continue;
      expect(nth, "growths that were missed").toBeGreaterThan(1);
      break;
    }
  },
);
