import fc from "fast-check";
import { expect, test } from "vitest";
import { isLogHead, Log, readLog } from "../../../../src/engines/splitting/remote/log.js";
import { clusterHere } from "./support.js";

test("a reader gets just the pages that it lacks, from any head", async () => {
  const cluster = clusterHere();
  const log = new Log(await cluster.openExecutor());
  const heads = [log.head];
  for (let page = 0; page < 70; page++) {
    log.append(Uint8Array.of(page));
    heads.push(log.head);
  }
  expect(heads.every(isLogHead)).toBe(true);
  const check = async (length, from) => {
    cluster.fetched.length = 0;
    const pages = [];
    for await (const [page] of readLog(heads[length], from, cluster.fetchBlob)) pages.push(page);
    expect(pages).toEqual([...new Array(length).keys()].slice(from));
    expect(cluster.fetched.length).toBeLessThanOrEqual(pages.length + Math.ceil(pages.length / 16));
  };
  await fc.assert(fc.asyncProperty(fc.nat(70), fc.nat(70), check), { numRuns: 200 });
});
