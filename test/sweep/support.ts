import { sweep, writeSweep } from "../../src/index.js";

export async function rowsOf(games, options) {
  const rows = [];
  for await (const row of sweep(games, { threads: 1, ...options })) rows.push(row);
  return rows;
}

export async function textOf(games, options) {
  const chunks = [];
  await writeSweep(games, { threads: 1, ...options, out: (chunk) => chunks.push(chunk) });
  return Buffer.concat(chunks).toString();
}

export const triples = (largest) => ({ for: [`a=1..${largest}`, `b=a+1..${largest}`, `c=b+1..${largest}`] });
export const TRIPLE = "subtraction:{a},{b},{c}";
