// Bundles server.mjs into the given file: as a module if it ends in .mjs. Prints webpack's verdict.
import { basename, dirname } from "node:path";
import webpack from "webpack";

const file = process.argv[2];
const module = file.endsWith(".mjs");
const output = { path: dirname(file), filename: basename(file), module };
const config = { mode: "production", target: "node20", entry: "./server.mjs", output };
webpack({ ...config, experiments: { outputModule: module } }, (error, stats) => {
  if (error) throw error;
  process.stdout.write(stats.toString("errors-warnings"));
});
