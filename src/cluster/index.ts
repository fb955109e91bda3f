// nimber/cluster: sweeps, runs and audits on many machines. Only this entry needs the packages bullmq and ioredis.
export { type ClusterOptions, redisCluster } from "./coordinator.js";
export { runWorker, type WorkerOptions } from "./worker.js";
