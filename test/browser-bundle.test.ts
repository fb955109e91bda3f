import { existsSync, readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { expect, test } from "vitest";

const LIMIT = 100_000;
const ENTRY = "dist/browser/index.js";

const settings = { bundle: true, format: "esm", packages: "external", metafile: true, write: false } as const;
const { inputs } = (await build({ ...settings, entryPoints: [ENTRY] })).metafile;
const textOf = (file) => readFileSync(file, "utf8");
const kernelsIn = (file) => textOf(file).match(/([`"])\\0asm(\\.|(?!\1).)*/gs) ?? [];
const gzipped = (texts) => texts.reduce((bytes, text) => bytes + gzipSync(text).length, 0);

/** These files, and all that a browser fetches in order to run them. */
function withImports(...files) {
  const loaded = new Set(files);
  for (const file of loaded) {
    for (const { path, kind } of inputs[file].imports) if (kind === "import-statement") loaded.add(path);
  }
  return [...loaded];
}

const atFirst = withImports(ENTRY);
const onDemand = Object.keys(inputs).filter((file) => !atFirst.includes(file));

test("the browser's files import no package, and hold every kernel", () => {
  expect(Object.values(inputs).flatMap(({ imports }) => imports.filter((one) => one.external))).toEqual([]);
  const kernels = readdirSync("assembly").filter((folder) => existsSync(`assembly/${folder}/index.ts`));
  expect(Object.keys(inputs).flatMap(kernelsIn)).toHaveLength(kernels.length);
});

test("the entry, with the WASM of every kernel, is under 100 kB gzipped", () => {
  expect(gzipped([...atFirst.map(textOf), ...onDemand.flatMap(kernelsIn)])).toBeLessThan(LIMIT);
});

// It fails if an engine that the entry should load with import() has gained a plain import.
test("so is the entry with any one of the parts that it loads on demand", () => {
  const sizes = onDemand.map((file) => gzipped(withImports(ENTRY, file).map(textOf)));
  expect(Math.max(...sizes)).toBeGreaterThan(gzipped(atFirst.map(textOf)));
  expect(Math.max(...sizes)).toBeLessThan(LIMIT);
});
