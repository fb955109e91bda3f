// The host's view of a kernel's class. The build writes each class's layout into src/generated.

type FieldType = "Int32" | "Uint32" | "Uint8" | "Float64";

export interface Layout {
  readonly bytes: number;
  readonly fields: Readonly<Record<string, readonly [offset: number, type: FieldType]>>;
}

type FieldName<Class extends Layout> = keyof Class["fields"] & string;
export type Fields<Class extends Layout> = { readonly [Name in FieldName<Class>]?: number | boolean };

const LITTLE_ENDIAN = true;

/** One instance in WASM memory. It stays valid when the memory grows. No access is atomic. */
export class Struct<Class extends Layout> {
  private latestView: DataView | undefined;

  constructor(
    private readonly memory: WebAssembly.Memory,
    private readonly layout: Class,
    readonly address: number,
  ) {}

  get(name: FieldName<Class>): number {
    const [offset, type] = this.layout.fields[name];
    const at = this.address + offset;
    const view = this.view();
    if (type === "Float64") return view.getFloat64(at, LITTLE_ENDIAN);
    if (type === "Uint8") return view.getUint8(at);
    return type === "Int32" ? view.getInt32(at, LITTLE_ENDIAN) : view.getUint32(at, LITTLE_ENDIAN);
  }

  set(fields: Fields<Class>): void {
    const view = this.view();
    for (const name in fields) {
      const [offset, type] = this.layout.fields[name];
      const at = this.address + offset;
      const value = Number(fields[name as FieldName<Class>]);
      // Direct calls are inlined, and a table of setters is not: it shows in a sweep of many small games.
      if (type === "Float64") view.setFloat64(at, value, LITTLE_ENDIAN);
      else if (type === "Uint8") view.setUint8(at, value);
      else view.setUint32(at, value, LITTLE_ENDIAN);
    }
  }

  private view(): DataView {
    const { buffer } = this.memory;
    if (this.latestView?.buffer !== buffer) this.latestView = new DataView(buffer);
    return this.latestView;
  }
}
