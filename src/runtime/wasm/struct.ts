// The host's view of a kernel's class. The build writes each class's layout into src/generated.

const { getInt32, getUint32, getUint8, getFloat64, setInt32, setUint32, setUint8, setFloat64 } = DataView.prototype;
const READ = { Int32: getInt32, Uint32: getUint32, Uint8: getUint8, Float64: getFloat64 };
const WRITE = { Int32: setInt32, Uint32: setUint32, Uint8: setUint8, Float64: setFloat64 };

type FieldType = keyof typeof READ;

export interface Layout {
  readonly bytes: number;
  readonly fields: Readonly<Record<string, readonly [offset: number, type: FieldType]>>;
}

type FieldName<Class extends Layout> = keyof Class["fields"] & string;
export type Fields<Class extends Layout> = { readonly [Name in FieldName<Class>]?: number | boolean };

const LITTLE_ENDIAN = true;

/** One instance in WASM memory. It keeps no view, so it stays valid when the memory grows. No access is atomic. */
export class Struct<Class extends Layout> {
  constructor(
    private readonly memory: WebAssembly.Memory,
    private readonly layout: Class,
    readonly address: number,
  ) {}

  addressOf(name: FieldName<Class>): number {
    return this.address + this.layout.fields[name][0];
  }

  get(name: FieldName<Class>): number {
    const [offset, type] = this.layout.fields[name];
    return READ[type].call(new DataView(this.memory.buffer), this.address + offset, LITTLE_ENDIAN);
  }

  set(fields: Fields<Class>): void {
    const view = new DataView(this.memory.buffer);
    for (const name in fields) {
      const [offset, type] = this.layout.fields[name];
      WRITE[type].call(view, this.address + offset, Number(fields[name as FieldName<Class>]), LITTLE_ENDIAN);
    }
  }
}
