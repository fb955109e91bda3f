import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { games } from "../src/index.js";

const ENTRY = "dist/browser/index.js";

const settings = { bundle: true, format: "esm", packages: "external", metafile: true, write: false } as const;
const { inputs } = (await build({ ...settings, entryPoints: [ENTRY] })).metafile;
const textOf = (file) => readFileSync(file, "utf8");
const kernelsIn = (file) => textOf(file).match(/([`"'])\\0asm(\\.|(?!\1).)*/gs) ?? [];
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

/** Tells each file that a module loader resolves. */
const SPY = `import { writeSync } from "node:fs";
  export async function resolve(name, context, next) {
    const found = await next(name, context);
    writeSync(1, found.url + "\\n");
    return found;
  }`;

/** Evaluates an expression in a new process, with the browser's build as `nimber`. Gives the files that it loaded too. */
function asFirstUse(expression) {
  const script = `(await import("node:module")).register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(SPY)}`)});
    const nimber = await import("./${ENTRY}");
    console.log(JSON.stringify(await (${expression})));`;
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" });
  const fetched = [...new Set(output.match(/dist\/browser\/.*\.js$/gm))];
  return { result: JSON.parse(output.trim().split("\n").at(-1)), fetched };
}

test("the browser's files import no package, and hold every kernel but that of clusters", () => {
  expect(Object.values(inputs).flatMap(({ imports }) => imports.filter((one) => one.external))).toEqual([]);
  const kernels = readdirSync("assembly").filter((folder) => existsSync(`assembly/${folder}/index.ts`));
  expect(Object.keys(inputs).flatMap(kernelsIn)).toHaveLength(
    kernels.filter((name) => name !== "remote-drafts").length,
  );
});

test("the entry, with the WASM of every kernel, is under 120 kB gzipped", () => {
  expect(atFirst.flatMap(kernelsIn)).toEqual([]);
  expect(gzipped([...atFirst.map(textOf), ...onDemand.flatMap(kernelsIn)])).toBeLessThan(120_000);
});

const exportsCompiler = (file) => textOf(file).includes("as openCompiled");

test.each([
  ['"kayles"', false, 160_000],
  ['"n -> a & n-1-a for a=0.. | a & n-2-a for a=0.."', false, 160_000],
  ['"x,y -> x-t,y if gcd(t,y)=1 | x,y-t"', true, 170_000],
  ['{ ...nimber.defineGame({ rule: "n -> n-t if gcd(t,n)=1" }), name: "a copy" }', true, 170_000],
])("a first table of %s is by a kernel, and fetches the compiler: %s", (game, isCompiled, limit) => {
  const { result, fetched } = asFirstUse(`nimber.table(${game}, { to: 30, engine: "wasm" })`);
  expect([result.method, fetched.some(exportsCompiler)]).toEqual(["kernel", isCompiled]);
  expect(gzipped(fetched.map(textOf))).toBeLessThan(limit);
});

test("the catalog is that of Node, and fetches no more than the entry", () => {
  const { result, fetched } = asFirstUse("nimber.games()");
  expect(result).toEqual(games());
  expect(fetched.toSorted()).toEqual(atFirst.toSorted());
});
