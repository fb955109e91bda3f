import { beforeAll, expect, test } from "vitest";
import { nameOfBlob } from "../../../../src/cluster/blobs.js";
import { encodePage, readBatch } from "../../../../src/engines/splitting/remote/messages.js";
import { draftsTask } from "../../../../src/engines/splitting/remote/task.js";
import { drainAndClose } from "../../../support/streams.js";
import { clusterHere, openOn } from "./support.js";

let sound = {};
beforeAll(async () => {
  const cluster = clusterHere();
  await drainAndClose(openOn(cluster, "0.004", 2500));
  [sound] = cluster.batches;
  expect(readBatch(sound)).toEqual(sound);
});

const code = (...digits) => ({ shape: { kind: "splitting", digits } });

test.each([
  ["nothing", () => null],
  ["another kind of game", (batch) => ({ ...batch, shape: { kind: "subtraction", moves: [1] } })],
  ["a code that never splits", (batch) => ({ ...batch, ...code(0, 3) })],
  ["a code that splits in three", (batch) => ({ ...batch, ...code(0, 12) })],
  ["too few values", (batch) => ({ ...batch, known: 100 })],
  ["heaps that are known", (batch) => ({ ...batch, from: batch.known - 1 })],
  ["no heaps", (batch) => ({ ...batch, to: batch.from })],
  ["heaps whose smaller parts are unknown", (batch) => ({ ...batch, to: 2 * batch.known })],
  ["a fraction", (batch) => ({ ...batch, from: batch.from + 0.5 })],
  ["a mask with a parity that the code lacks", (batch) => ({ ...batch, ...code(0, 4, 4), mask: 3 })],
  ["too many candidates", (batch) => ({ ...batch, allowances: new Array(33).fill(0) })],
  ["no score", (batch) => ({ ...batch, scorePerMark: "1" })],
  ["no log", (batch) => ({ ...batch, log: undefined })],
  ["a page with no hash", (batch) => ({ ...batch, log: { ...batch.log, pages: batch.log.pages.map(() => "x") } })],
])("a batch with %s is refused", (_, spoil) => {
  expect(() => readBatch(spoil(sound))).toThrow("the job is not a run of heaps to draft");
});

const pageOf = (values, changes = []) =>
  encodePage({ values: Uint16Array.from(values), changes: Uint32Array.from(changes) });

test.each([
  ["is cut short", new Uint8Array(3), /malformed/],
  ["has fewer changes than it says", pageOf([1, 2], [1, 1, 1]).subarray(0, 10), /malformed/],
  ["has too wide a value", pageOf([2 ** 14]), /malformed/],
  ["lists a part that is not known", pageOf([1, 2], [3]), /malformed/],
  ["has too few values", pageOf([1, 2], [2]), /fewer values/],
])("a batch whose page %s fails", async (_, page, message) => {
  const batch = readBatch({ ...sound, log: { id: "another", length: 1, volume: "", pages: [nameOfBlob(page)] } });
  await expect(draftsTask.run(batch, undefined, async () => page)).rejects.toThrow(message);
});
