// What the library does with files, under the name `#files`. It is loaded on first need, and only in Node.

export { createHash } from "node:crypto";
export { openCheckpoint } from "./checkpoint.js";
export { writeWhole } from "./output-file.js";
export { RecordFolder } from "./record-folder.js";
export { ResumableFile } from "./resumable-file.js";
