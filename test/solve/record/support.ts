import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "../../../src/index.js";
import { allFilesOf, fileOf, indexBytes, parseValues, valuesFile } from "../../../src/io/record/format.js";
import { scratchFolder } from "../../support/command.js";

/** The least interval, so that a head has 2048 heaps and waypoints begin at heap 8193. */
export const SMALL = { interval: 2 ** 13, threads: 1 };

export async function recordOf(game, to, options = {}) {
  const record = scratchFolder();
  await run(game, { to, record, ...SMALL, ...options });
  return record;
}

export const indexOf = (record) => JSON.parse(readFileSync(join(record, "record.json"), "utf8"));

/** As in "s2W6": two stored segments, and then six with waypoints. */
export const layoutOf = (record) =>
  indexOf(record)
    .segments.map(({ values }) => (values ? "s" : "W"))
    .join("")
    .replace(/(.)\1*/g, (run) => run[0] + run.length);

/** Every byte of a folder. */
export const contentsOf = (record) =>
  Object.fromEntries(
    readdirSync(record, { recursive: true })
      .filter((name) => name !== "data")
      .sort()
      .map((name) => [name, readFileSync(join(record, name), "latin1")]),
  );

export const comparable = ({ seconds, method, ...rest }) => rest;

/** Changes a record as a forger would: every hash is made right again. */
export function forge(record, change) {
  const index = indexOf(record);
  const read = (name) => ({ name, bytes: readFileSync(join(record, "data", name)) });
  const write = ({ name, bytes }) => {
    writeFileSync(join(record, "data", name), bytes);
    return name;
  };
  change({
    index,
    values(place, field, edit) {
      const file = read(index.segments[place][field]);
      const values = new Uint32Array(parseValues(file, file.bytes.length / (file.name.split(".u")[1] / 8)));
      edit(values);
      index.segments[place][field] = write(valuesFile(values));
      return values;
    },
    facts(place, edit) {
      const facts = JSON.parse(read(index.segments[place].facts).bytes.toString());
      edit(facts);
      index.segments[place].facts = write(fileOf(Buffer.from(JSON.stringify(facts)), "json"));
    },
  });
  writeFileSync(join(record, "record.json"), indexBytes(index));
  const kept = allFilesOf(index);
  for (const name of readdirSync(join(record, "data"))) if (!kept.has(name)) rmSync(join(record, "data", name));
}
