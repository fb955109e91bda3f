import { otherGame } from "../../../src/index.js";

export async function rowsOf(name, options) {
  const rows = [];
  for await (const row of otherGame(name).table(options)) rows.push(row);
  return rows;
}
