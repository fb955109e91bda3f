import { readdirSync, readFileSync, writeFileSync } from "node:fs";

const PACKAGE_ROOT = /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;

/** Writes the licence of each package that has a file in a bundle, as those licences ask. */
export function writeNotices(bundled, folder) {
  const packages = new Set(bundled.flatMap((file) => PACKAGE_ROOT.exec(file)?.[0] ?? []));
  const notices = [...packages].sort().map((root) => {
    const { name, license, repository } = JSON.parse(readFileSync(`${root}/package.json`, "utf8"));
    const file = readdirSync(root).find((entry) => /^licen[cs]e/i.test(entry));
    const inBrief = `${license}; the source is at ${repository?.url ?? repository}`;
    return `${name}\n\n${file ? readFileSync(`${root}/${file}`, "utf8") : inBrief}`;
  });
  writeFileSync(`${folder}/licenses.txt`, [`nimber\n\n${readFileSync("LICENSE", "utf8")}`, ...notices].join("\n\n"));
}
