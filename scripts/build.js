import { execFile } from "node:child_process";
import { chmodSync, copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { isAbsolute, relative } from "node:path";
import { promisify } from "node:util";
import { build } from "rolldown";
import { buildKernels } from "./build-kernels.js";
import { writeNotices } from "./build-notices.js";
import { buildPngAssets } from "./build-png-assets.js";

const TARGET = "es2023";
const library = { index: "src/index.ts", plot: "src/plot/index.ts" };

/** A kernel's bytes gzip better as escapes than as UTF-8, and V8 reads a file faster if all of it is ASCII. */
const toAscii = (code) =>
  code.replace(/[\x80-\uffff]/g, (character) => {
    const digits = character.charCodeAt(0).toString(16);
    return digits.length === 2 ? `\\x${digits}` : `\\u${digits.padStart(4, "0")}`;
  });

/** A few bundled files start several times faster than the same code as separate modules. Gives their sources. */
async function bundle(folder, options, outputOptions = {}) {
  const { output } = await build({
    preserveEntrySignatures: "strict",
    transform: { target: TARGET },
    ...options,
    output: { format: "esm", chunkFileNames: "chunk-[hash].js", ...outputOptions },
    write: false,
  });
  mkdirSync(folder, { recursive: true });
  for (const { fileName, code } of output) writeFileSync(`${folder}/${fileName}`, toAscii(code));
  return output.flatMap((chunk) => chunk.moduleIds);
}

const MINIFIED = { minify: true, comments: false };

const pathOf = (id) => `/${relative(".", id)}`;

/** Puts what the library needs at its start into one file, which loads faster and gzips better than several. */
const coreWithout = (apart) => ({ name: "core", tags: ["$initial"], test: (id) => !apart.test(pathOf(id)) });

/** One file for these modules and all that they import, but for what an earlier group has taken. */
const groupOf = (name, ...modules) => ({ name, test: (id) => modules.some((one) => pathOf(id) === `/src/${one}.ts`) });
/** What the engines share with the planner. In a file of its own, it lets a worker load a kernel and no planner. */
const KERNEL_HOST = [
  "engines/stream",
  "runtime/threads/crew",
  "runtime/wasm/kernel",
  "runtime/wasm/struct",
  "runtime/wasm/workspace",
];

/** What a sweep shares with the planner. */
const SWEEP_HOST = ["solve/checkpoints", "theory/period/small-subtraction"];

/** Likewise for what the command's start shares with the benchmark, or with parts that it loads later. */
const COMMAND_SHARED = {
  name: "command",
  tags: ["$initial"],
  minShareCount: 2,
  test: (id) => /[\\/]cli[\\/]/.test(pathOf(id)),
};

/** Every command loads these, and finding their files would take a tenth of its start. */
const AT_START = ["commander", "fastest-levenshtein"];
/** resvg's code must be of the same version as its WASM, which is inside too. */
const INSIDE = [...AT_START, "@resvg/resvg-wasm"];

/**
 * commander calls require. rolldown would define that in a file that the library loads too, from import.meta, which is
 * empty once a user's bundler has made the library CommonJS.
 */
const defineRequire = ({ moduleIds }) =>
  moduleIds.some((id) => /node_modules[\\/]commander/.test(id))
    ? 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);'
    : "";

/** commander needs this only for subcommands that are other programs, and loading it would slow every start. */
const withoutChildProcess = {
  name: "without-child-process",
  transform: {
    filter: { id: /node_modules[\\/]commander[\\/]lib[\\/]command\.js$/ },
    handler: (code) => code.replace("require('node:child_process')", "undefined"),
  },
};

async function buildForNode() {
  const input = {
    ...library,
    cli: "src/cli/main.ts",
    worker: "src/worker.ts",
    bench: "bench/main.ts",
    "bench-trial": "bench/trial.ts",
    "bench-cluster": "bench/cluster/main.ts",
    cluster: "src/cluster/index.ts",
  };
  const isPackage = (id, importer) =>
    Boolean(importer) && !isAbsolute(id) && !/^[.#\0]/.test(id) && !INSIDE.includes(id);
  // A worker that only helps a kernel needs none of the core.
  const apart = /[\\/](cli|commander|plot|cluster|bench)[\\/]|(worker|assist)\.ts$/;
  const options = {
    input,
    platform: "node",
    external: isPackage,
    plugins: [withoutChildProcess],
    resolve: { mainFields: ["module", "main"] },
    checks: { ineffectiveDynamicImport: false },
  };
  const output = {
    codeSplitting: { groups: [coreWithout(apart), COMMAND_SHARED] },
    comments: false,
    // For an uncaught error, Node prints the whole line that made it, and then the names of functions and files.
    // Short names for the rest are read faster.
    minify: { mangle: { toplevel: false, keepNames: true }, codegen: { removeWhitespace: false } },
    chunkFileNames: "[name]-[hash].js",
    polyfillRequire: false,
    intro: defineRequire,
  };
  writeNotices([...(await bundle("dist/node", options, output)), ...pngSources], "dist/node");
  chmodSync("dist/node/cli.js", 0o755);
}

/** With its dependencies inside, so that a page can import it with no bundler at all. */
async function buildForBrowsers() {
  const output = {
    ...MINIFIED,
    codeSplitting: {
      groups: [
        groupOf("core", "index"),
        groupOf("kernel-host", ...KERNEL_HOST),
        groupOf("sweep-host", ...SWEEP_HOST),
        groupOf("planner", "solve/load/planner"),
      ],
    },
  };
  writeNotices(await bundle("dist/browser", { input: library, platform: "browser" }, output), "dist/browser");
}

/** Two whole files, so that a page that has loaded needs its server no more than to start a worker. */
async function buildExplorer() {
  const whole = { ...MINIFIED, codeSplitting: false };
  const scripts = ["web/main.ts", "web/worker.ts"].map((input) =>
    bundle("dist/explorer", { input, platform: "browser" }, whole),
  );
  writeNotices((await Promise.all(scripts)).flat(), "dist/explorer");
  for (const file of ["index.html", "icon.svg", "style.css", "play.css"])
    copyFileSync(`web/${file}`, `dist/explorer/${file}`);
}

async function buildTypes() {
  const tsc = ["node_modules/typescript/bin/tsc", "-p", "tsconfig.build.json"];
  await promisify(execFile)(process.execPath, tsc).catch(({ stdout, stderr }) => {
    throw new Error(`the type declarations do not build:\n${stdout}${stderr}`);
  });
}

const targets = { node: buildForNode, browser: buildForBrowsers, explorer: buildExplorer, types: buildTypes };
// `npm run build -- node` builds only dist/node.
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(targets);
if (!chosen.every((name) => name in targets)) throw new Error(`the targets are ${Object.keys(targets).join(", ")}`);

await buildKernels();
const pngSources = buildPngAssets();
for (const name of chosen) rmSync(`dist/${name}`, { recursive: true, force: true });
await Promise.all(chosen.map((name) => targets[name]()));
