// Runs the manual. A `console` block must print what it shows, where "..." stands for anything. The nimber lines of an
// `sh` block must be accepted. A `js` block that starts with "// NAME.mjs" is saved, and one that imports is run and
// must give the results in its comments (see results.ts). A `python` block is run by $PYTHON, or else python3, and must
// print the comments beside its `print` calls and write the PNG that it saves. What takes hours or needs a server stands in a
// `text` block.
import { exec } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { inspect } from "node:util";
import { deserialize } from "node:v8";
import { expect, test } from "vitest";
import { CLI, scratchFolder } from "../support/command.js";
import { countResults, isTrueOf, recordingResults } from "./results.js";

const inDocs = readdirSync("docs", { recursive: true }).filter((file) => file.endsWith(".md"));
const pages = ["README.md", ...inDocs.map((file) => join("docs", file))];
const blocksOf = (page) => [...readFileSync(page, "utf8").matchAll(/^```(console|sh|js|python)\n(.*?)^```/gms)];

function usersFolder() {
  const cwd = scratchFolder();
  const bin = join(cwd, "node_modules", ".bin");
  mkdirSync(bin, { recursive: true });
  symlinkSync(CLI, join(bin, "nimber"));
  symlinkSync(resolve("."), join(cwd, "node_modules", "nimber"));
  symlinkSync(resolve("examples"), join(cwd, "examples"));
  const env = { ...process.env, PATH: bin + delimiter + process.env.PATH };
  const run = (line) =>
    new Promise((done) => {
      exec(`{ ${line}\n} 2>&1`, { cwd, env, maxBuffer: 2 ** 28 }, (error, output) =>
        done({ status: error?.code ?? 0, output }),
      );
    });
  return { cwd, run };
}

function patternOf(shown) {
  const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(
    `^${shown
      .split(/\.\.\.\n?/)
      .map(literal)
      .join(".*")}$`,
    "s",
  );
}

/** Returns how many results it has checked. */
async function checkProgram(text, { cwd, run }) {
  const { program, comments } = recordingResults(text, "results.bin");
  writeFileSync(join(cwd, "example.mjs"), program);
  const ended = await run("node example.mjs");
  expect.soft(ended, text).toMatchObject({ status: 0 });
  if (ended.status !== 0) return 0;
  const recorded = deserialize(readFileSync(join(cwd, "results.bin")));
  for (const [at, comment] of comments.entries()) {
    const found = inspect(recorded[at], { depth: 6, maxArrayLength: 10 });
    expect.soft(isTrueOf(comment, recorded[at]), `// ${comment}\nstands beside ${found}`).toBe(true);
  }
  return comments.length;
}

async function checkPython(text, { cwd, run }) {
  writeFileSync(join(cwd, "example.py"), text);
  // What Python says on stderr, such as that matplotlib is listing fonts, matters only if it fails.
  const { status, output } = await run(`MPLBACKEND=agg "${process.env.PYTHON ?? "python3"}" example.py >printed.txt`);
  expect(status, `set PYTHON to a Python with numpy and matplotlib\n${output}`).toBe(0);
  const shown = [...text.matchAll(/^ *print\(.*\) +# (.*)/gm)].map(([, comment]) => `${comment}\n`);
  expect(readFileSync(join(cwd, "printed.txt"), "utf8")).toMatch(patternOf(shown.join("")));
  for (const [, file] of text.matchAll(/savefig\("(.*?)"/g))
    expect(readFileSync(join(cwd, file), "latin1").slice(1, 4)).toBe("PNG");
}

test.each(pages.filter((page) => blocksOf(page).length > 0))("the examples of %s work", async (page) => {
  const { cwd, run } = usersFolder();
  for (const [, language, text] of blocksOf(page)) {
    if (language === "console") {
      for (const [, line, shown] of text.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
        expect.soft((await run(line)).output, line).toMatch(patternOf(shown));
      }
    } else if (language === "sh") {
      for (const [, line] of text.matchAll(/(?:^|npx )(nimber .*)/gm)) {
        const { status, output } = await run(line);
        expect.soft(status, `${line}\n${output.slice(0, 300)}`).toBeLessThan(2);
      }
    } else if (language === "python") {
      await checkPython(text, { cwd, run });
    } else {
      const [, name] = /^\/\/ (\S+\.mjs)/.exec(text) ?? [];
      if (name) writeFileSync(join(cwd, name), text);
      const checked = text.startsWith("import ") ? await checkProgram(text, { cwd, run }) : 0;
      expect.soft(checked, `the results checked in\n${text}`).toBe(countResults(text));
    }
  }
});

test.each(pages)("the links of %s lead somewhere", (page) => {
  const anchorsOf = (file) =>
    [...readFileSync(file, "utf8").matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const prose = readFileSync(page, "utf8").replace(/```.*?```|`[^`\n]*`/gs, "");
  const broken = [...prose.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
