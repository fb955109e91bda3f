import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { relative, resolve, sep } from "node:path";

const SETTINGS = ["asconfig.json", "scripts/build-kernels.js", "scripts/kernel-contract.js"];

const newestChange = (folder) =>
  Math.max(...readdirSync(folder, { recursive: true }).map((file) => statSync(`${folder}/${file}`).mtimeMs));

/** A kernel's own folder, and the other folders of assembly/ from which its files import. */
function foldersOf(name) {
  const files = readdirSync(`assembly/${name}`, { recursive: true }).filter((file) => file.endsWith(".ts"));
  const imported = files.flatMap((file) =>
    [...readFileSync(`assembly/${name}/${file}`, "utf8").matchAll(/from "(\.[^"]+)"/g)].map(
      ([, path]) => relative("assembly", resolve(`assembly/${name}/${file}`, "..", path)).split(sep)[0],
    ),
  );
  return [...new Set([name, ...imported])].map((folder) => `assembly/${folder}`);
}

/** A decorator on a function is not TypeScript, and the linter would skip the file; so kernels write it as a comment. */
function readSource(file, folder) {
  const path = resolve(folder, file);
  return existsSync(path) ? readFileSync(path, "utf8").replace(/^\/\/ @inline$/gm, "@inline") : null;
}

/** The source of a kernel's module in src/generated: its binary, and its contract with the host. */
async function compile(name) {
  // Loaded only when a kernel has changed, since the compiler takes a second to start.
  const { default: asc } = await import("assemblyscript/asc");
  const { contractWriter } = await import("./kernel-contract.js");
  const contract = contractWriter(`assembly/${name}/index`);
  let binary;
  const { error, stderr } = await asc.main([`assembly/${name}/index.ts`, "--outFile", "kernel.wasm"], {
    transforms: [contract],
    readFile: readSource,
    writeFile: (_, contents) => {
      binary = contents;
    },
  });
  if (error) throw new Error(`assembly/${name} does not compile: ${error.message}\n${stderr.toString()}`);
  // A character for each byte, since base64 hides the repeats from gzip and costs a browser half as much again.
  const escaped = Buffer.from(binary).toString("hex").replace(/../g, "\\x$&");
  return [
    `// Generated from assembly/${name} by scripts/build-kernels.js.`,
    'import type { KernelBinary } from "../runtime/wasm/kernel.js";',
    contract.source,
    `const binary: KernelBinary<Kernel> = "${escaped}";`,
    "export default binary;\n",
  ].join("\n");
}

/** Compiles each assembly/NAME/index.ts into src/generated/NAME.ts, so that the binary ships inside the bundle. */
export async function buildKernels() {
  mkdirSync("src/generated", { recursive: true });
  const settingsChange = Math.max(...SETTINGS.map((file) => statSync(file).mtimeMs));
  for (const name of readdirSync("assembly").filter((folder) => existsSync(`assembly/${folder}/index.ts`))) {
    const target = `src/generated/${name}.ts`;
    const changed = Math.max(settingsChange, ...foldersOf(name).map(newestChange));
    if (existsSync(target) && statSync(target).mtimeMs > changed) continue;
    writeFileSync(target, await compile(name));
  }
}
