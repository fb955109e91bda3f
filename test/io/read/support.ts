import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "../../support/command.js";

export function fileWith(contents) {
  const path = join(scratchFolder(), "rows");
  writeFileSync(path, contents);
  return path;
}

export async function all(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}

/** All that `read` yields for a file with these contents. */
export const readAll = (read, contents) => all(read(fileWith(contents)));
