import binary, { type Kernel } from "../../generated/subtraction.js";
import { Workspace } from "../../runtime/wasm/workspace.js";

export type SubtractionWorkspace = Workspace<Kernel>;

export function openWorkspace(threads: number): Promise<SubtractionWorkspace> {
  return Workspace.open(binary, threads);
}

/** Copies a list into the workspace as u32, and gives its address. */
export function upload(workspace: SubtractionWorkspace, list: ArrayLike<number>): number {
  const address = workspace.allocate(4 * list.length);
  workspace.view(Uint32Array, address, list.length).set(list);
  return address;
}
