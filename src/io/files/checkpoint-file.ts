// The bytes of a checkpoint; docs/long-runs.md states the format.
import { createHash, type Hash } from "node:crypto";
import { constants } from "node:fs";
import { access, type FileHandle, open } from "node:fs/promises";
import type { State } from "../../engines/stream.js";
import { NimberError } from "../../errors.js";
import { packState, unpackState } from "../packed-state.js";
import { MOST_BYTES_A_CALL, writeByDraft } from "./draft.js";
import { guardFor, ifPresent, onFile } from "./file-errors.js";
import { draftOf } from "./paths.js";

const MAGIC = "NIMBERCK";
const VERSION = 1;
const PREAMBLE_BYTES = 16;
const DIGEST_BYTES = 32;

export const refuseCheckpoint = (path: string, cause: string): NimberError =>
  new NimberError("CHECKPOINT", `${path} ${cause}; it is left as it is`);

function absorb(hash: Hash, bytes: Uint8Array): void {
  for (let at = 0; at < bytes.length; at += MOST_BYTES_A_CALL) hash.update(bytes.subarray(at, at + MOST_BYTES_A_CALL));
}

/** For the holder of the lock, so the draft has a fixed name, and killed runs leave nothing that piles up. */
export async function writeCheckpoint(path: string, state: State): Promise<void> {
  const { json, arrays } = packState(state);
  const preamble = Buffer.alloc(PREAMBLE_BYTES, MAGIC);
  preamble.writeUInt32LE(VERSION, 8);
  preamble.writeUInt32LE(json.length, 12);
  const hash = createHash("sha256");
  const guarded = guardFor("CHECKPOINT", `write ${path}`);
  await guarded(() => ifPresent(access(path, constants.W_OK)));
  await writeByDraft(draftOf(path), path, guarded, async (write) => {
    for (const part of [preamble, json, ...arrays]) {
      absorb(hash, part);
      await write(part);
    }
    await write(hash.digest());
  });
}

async function readInto(handle: FileHandle, bytes: Uint8Array, position: number): Promise<void> {
  for (let done = 0; done < bytes.length; ) {
    const { bytesRead } = await handle.read(
      bytes,
      done,
      Math.min(MOST_BYTES_A_CALL, bytes.length - done),
      position + done,
    );
    if (bytesRead === 0) throw new Error("it ends too soon");
    done += bytesRead;
  }
}

async function digestMatches(handle: FileHandle, size: number): Promise<boolean> {
  const hash = createHash("sha256");
  const end = size - DIGEST_BYTES;
  for await (const chunk of handle.createReadStream({ start: 0, end: end - 1, autoClose: false })) hash.update(chunk);
  const stored = Buffer.alloc(DIGEST_BYTES);
  await readInto(handle, stored, end);
  return hash.digest().equals(stored);
}

async function decode(path: string, handle: FileHandle): Promise<State> {
  const { size } = await handle.stat();
  const preamble = Buffer.alloc(PREAMBLE_BYTES);
  await handle.read(preamble, 0, PREAMBLE_BYTES, 0);
  if (preamble.toString("latin1", 0, 8) !== MAGIC) throw refuseCheckpoint(path, "is not a nimber checkpoint");
  const version = preamble.readUInt32LE(8);
  if (version > VERSION) {
    throw refuseCheckpoint(path, `has the newer format version ${version}, and this nimber reads up to ${VERSION}`);
  }
  if (size < PREAMBLE_BYTES + DIGEST_BYTES || !(await digestMatches(handle, size))) {
    throw refuseCheckpoint(path, "is truncated or altered: its checksum does not match");
  }
  const json = Buffer.alloc(preamble.readUInt32LE(12));
  await readInto(handle, json, PREAMBLE_BYTES);
  const { state, arrays } = unpackState(json);
  let position = PREAMBLE_BYTES + json.length;
  for (const array of arrays) {
    await readInto(handle, array, position);
    position += array.length;
  }
  return state;
}

/** Undefined if there is no such file yet. */
export function readCheckpoint(path: string): Promise<State | undefined> {
  return onFile("CHECKPOINT", `read the checkpoint ${path}`, async () => {
    const handle = await ifPresent(open(path));
    return handle && decode(path, handle).finally(() => handle.close());
  });
}

export async function isCheckpoint(path: string): Promise<boolean> {
  const handle = await ifPresent(open(path));
  const start = await handle?.read(Buffer.alloc(MAGIC.length), 0, MAGIC.length, 0).finally(() => handle.close());
  return start?.buffer.toString("latin1") === MAGIC;
}
