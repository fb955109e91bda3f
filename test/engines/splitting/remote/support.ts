import { nameOfBlob } from "../../../../src/cluster/blobs.js";
import { open } from "../support.js";

const throughJson = (data) => JSON.parse(JSON.stringify(data));

/**
 * A cluster that claims so many threads, and runs one batch at a time on this one. `runBatch(run, batch)` may change,
 * repeat or delay what a worker does.
 */
export function clusterHere(threads = 1, runBatch = (run, batch) => run(batch)) {
  const blobs = new Map();
  const cluster = { blobs, batches: [], fetched: [], closed: 0 };
  const fetchBlob = async (name) => {
    cluster.fetched.push(name);
    return blobs.get(name);
  };
  let turn = Promise.resolve();
  const executor = {
    busyThreads: threads,
    share(bytes) {
      const name = nameOfBlob(bytes);
      blobs.set(name, bytes);
      return name;
    },
    run(task, batch, signal) {
      cluster.batches.push(batch);
      const run = (given) => {
        const result = turn.then(async () => {
          // Lets the coordinator go on between batches, as it would with workers elsewhere.
          await new Promise(setImmediate);
          signal.throwIfAborted();
          return throughJson(await task.run(task.readBatch(throughJson(given)), signal, fetchBlob));
        });
        turn = result.catch(() => {});
        return result;
      };
      return runBatch(run, batch);
    },
    close: async () => void cluster.closed++,
  };
  return Object.assign(cluster, { fetchBlob, openExecutor: async () => executor });
}

/** Workers draft every heap that they can. */
export const openOn = (cluster, name, to, { variant = "drafts-plain", threads = 1, signal, ...more } = {}) =>
  open(name, to, { threads, signal, forcedMethods: ["drafts", "drafts-remote", variant] }, { cluster, ...more });
