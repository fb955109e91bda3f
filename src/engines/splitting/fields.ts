import type { Workspace } from "../../runtime/wasm/workspace.js";

/** The host's side of a kernel's class whose fields are all 32 bits wide. `names` are in the class's order. */
export class Fields<Name extends string> {
  readonly address: number;
  private readonly space: Workspace<unknown>;
  private readonly names: readonly Name[];

  constructor(space: Workspace<unknown>, names: readonly Name[]) {
    this.space = space;
    this.names = names;
    this.address = space.allocate(4 * names.length);
  }

  get(name: Name): number {
    return this.space.view(Uint32Array, this.address, this.names.length)[this.names.indexOf(name)];
  }

  set(values: Partial<Record<Name, number>>): void {
    const words = this.space.view(Uint32Array, this.address, this.names.length);
    for (const name in values) words[this.names.indexOf(name)] = values[name] as number;
  }
}
