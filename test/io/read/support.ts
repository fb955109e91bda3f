import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "../../support/command.js";

/** All that `read` yields for a file with these contents. */
export async function readAll(read, contents) {
  const path = join(scratchFolder(), "rows");
  writeFileSync(path, contents);
  const items = [];
  for await (const item of read(path)) items.push(item);
  return items;
}
