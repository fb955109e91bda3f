import binary, { type Kernel as RemoteKernel } from "../../../generated/remote-drafts.js";
import type { Kernel } from "../../../generated/splitting.js";
import { compileKernel } from "../../../runtime/wasm/kernel.js";
import type { Workspace } from "../../../runtime/wasm/workspace.js";

/** The kernels of assembly/remote-drafts, on the memory of a splitting kernel. */
export async function remoteKernelOn(workspace: Workspace<Kernel>): Promise<RemoteKernel> {
  return workspace.instantiate<RemoteKernel>(await compileKernel(binary, workspace.isShared));
}

/** Copies data to a new region, and returns its address. */
export function place(workspace: Workspace<Kernel>, data: ArrayBufferView, room: number = data.byteLength): number {
  const address = workspace.allocate(room);
  workspace
    .view(Uint8Array, address, data.byteLength)
    .set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
  return address;
}

/** The size of a list of parts with a bit for each of so many slots. */
export const chosenBytes = (slots: number): number => 8 * Math.ceil(slots / 64);
