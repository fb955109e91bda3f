import { createHash } from "node:crypto";
import {
  existsSync,
  linkSync,
  readdirSync,
  readFileSync,
  renameSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { hostname } from "node:os";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { stats, writeSweep, writeTable } from "../../../src/index.js";
import { ResumableFile, writeWhole } from "../../../src/io/files/index.js";
import { utf8 } from "../../../src/io/format.js";
import { scratchFolder } from "../../support/command.js";

const table = (files) => writeTable("kayles", { to: 9, ...files });
const sweep = (files) => writeSweep(["kayles"], { threads: 1, ...files });
/** As the command writes a report: the output is opened first, and the call is not told of it. */
const report = ({ out, checkpoint }) => writeWhole(out, () => stats("kayles", { to: 9, checkpoint }));

test("an output that a run with a checkpoint holds is refused to all others, and its draft is untouched", async () => {
  const at = join.bind(null, scratchFolder());
  symlinkSync("t.csv", at("link.csv"));
  const first = await ResumableFile.open(at("t.csv"), utf8("header\n"), undefined);
  for (const write of [table, sweep]) {
    for (const checkpoint of [at("second"), undefined]) {
      await expect(write({ out: at("link.csv"), checkpoint })).rejects.toThrow(/t\.csv is in use by another run/);
    }
  }
  await first.finish(utf8("end\n"));
  await first.close();
  expect(readFileSync(at("t.csv"), "utf8")).toBe("header\nend\n");
  expect(readdirSync(at())).toEqual(["link.csv", "t.csv"]);
  await table({ out: at("t.csv"), checkpoint: at("second") });
});

test.each([
  ["t.csv", "t.csv"],
  ["t.csv", "link"],
  ["link", "t.csv"],
  ["t.csv", "here/t.csv"],
  ["t.csv", "t.csv.partial"],
  ["run.partial", "run"],
])("the output %s with the checkpoint %s is refused before anything is written", async (out, checkpoint) => {
  const at = join.bind(null, scratchFolder());
  symlinkSync("t.csv", at("link"));
  symlinkSync(".", at("here"));
  for (const write of [table, sweep, report]) {
    const written = write({ out: at(out), checkpoint: relative(".", at(checkpoint)) });
    await expect(written).rejects.toMatchObject({
      code: "BAD_OPTION",
      message: expect.stringMatching(/different files/),
    });
    expect(readdirSync(at())).toEqual(["here", "link"]);
  }
});

test("a stored checkpoint with a draft's name still opens, but not beside the output whose draft that is", async () => {
  const at = join.bind(null, scratchFolder());
  await table({ out: at("a.csv"), checkpoint: at("run") });
  const checkpoint = at("b.csv.partial");
  renameSync(at("run"), checkpoint);
  await expect(table({ out: at("b.csv"), checkpoint })).rejects.toThrow(/different files/);
  await table({ out: at("a.csv"), checkpoint, to: 20 });
});

test.each([linkSync, symlinkSync])("a new draft is not written through a link to another file", async (link) => {
  const at = join.bind(null, scratchFolder());
  writeFileSync(at("notes"), "mine");
  for (const draft of ["t.csv.partial", "run.partial"]) link(at("notes"), at(draft));
  await table({ out: at("t.csv"), checkpoint: at("run") });
  expect(readFileSync(at("notes"), "utf8")).toBe("mine");
});

test("a claim from elsewhere holds for a minute, and a file that only has a claim's name is left alone", async () => {
  const checkpoint = join(scratchFolder(), "run");
  const claim = `${checkpoint}.lock-0123abcd-7-89abcdef-00112233`;
  writeFileSync(claim, "");
  await expect(stats("kayles", { to: 9, checkpoint })).rejects.toThrow(
    /process 7 of another machine .* again in \d+ s/,
  );
  utimesSync(claim, 0, Date.now() / 1000 - 61);
  writeFileSync(`${checkpoint}.lock-a-b-c-d`, "notes");
  utimesSync(`${checkpoint}.lock-a-b-c-d`, 0, 0);
  await stats("kayles", { to: 9, checkpoint });
  expect([existsSync(claim), existsSync(`${checkpoint}.lock-a-b-c-d`)]).toEqual([false, true]);
});

test.runIf(process.platform === "linux")("a live claim that names only its host is respected at any age", async () => {
  const shortHash = (text) => createHash("sha256").update(text).digest("hex").slice(0, 8);
  const started = readFileSync("/proc/self/stat", "utf8").split(") ").at(-1).split(" ")[19];
  const birth = shortHash(readFileSync("/proc/sys/kernel/random/boot_id", "utf8") + started);
  const checkpoint = join(scratchFolder(), "run");
  const claim = `${checkpoint}.lock-${shortHash(hostname())}-${process.pid}-${birth}-00112233`;
  writeFileSync(claim, "");
  utimesSync(claim, 0, 0);
  await expect(stats("kayles", { to: 9, checkpoint })).rejects.toThrow(
    `in use by another run (process ${process.pid})`,
  );
});

test.each([
  ["t.csv.partial", table],
  ["run.rows", ({ checkpoint }) => sweep({ checkpoint, out: () => {} })],
])("a checkpoint may be named %s, and a later run that would write that file leaves it whole", async (name, write) => {
  const at = join.bind(null, scratchFolder());
  await table({ out: at("first.csv"), checkpoint: at(name) });
  const saved = readFileSync(at(name));
  await expect(write({ out: at("t.csv"), checkpoint: at("run") })).rejects.toThrow(/is another run's checkpoint/);
  expect(readFileSync(at(name))).toEqual(saved);
});
