import { NimberError } from "../../errors.js";

function refuse(): never {
  throw new NimberError("UNSUPPORTED", "files, checkpoints and records need Node; in a browser, give `out` a function");
}

export const openCheckpoint: () => never = refuse;
export const createHash: () => never = refuse;
export const writeWhole: () => never = refuse;
export const RecordFolder: { at(): never } = { at: refuse };
export const ResumableFile: { open(): never } = { open: refuse };
