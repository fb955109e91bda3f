// Writes the host's side of a kernel from what its index.ts exports, so that no offset or signature is copied by hand:
// a function becomes a method of `Kernel`, a constant a constant, and a class a `Layout` for runtime/wasm/struct.ts.
import { ElementKind, Type } from "assemblyscript";
import binaryen from "assemblyscript/binaryen";

// asconfig.json turns off warning 235, which says that a class is no WASM export: here it is exported for its layout.

const FIELD_TYPES = { i32: "Int32", u32: "Uint32", usize: "Uint32", bool: "Uint8", u8: "Uint8", f64: "Float64" };

function hostType(type, isResult) {
  if (type === Type.void) return "void";
  if (type.isIntegerValue && type.size === 64) return "bigint";
  return type === Type.bool && !isResult ? "boolean" : "number";
}

function methodOf(name, prototype, { resolver }) {
  const { parameterTypes, returnType } = resolver.resolveFunction(prototype, null).signature;
  const names = prototype.functionTypeNode.parameters.map((parameter) => parameter.name.text);
  const parameters = parameterTypes.map((type, index) => `${names[index]}: ${hostType(type, false)}`);
  return `  ${name}(${parameters.join(", ")}): ${hostType(returnType, true)};`;
}

function constantOf(name, { type, internalName }, module) {
  const global = module.getGlobal(internalName);
  const { mutable, init } = global ? binaryen.getGlobalInfo(global) : { mutable: true };
  if (mutable || !type.isIntegerValue || type.size > 32) {
    throw new Error(`${name} is exported to the host, so it must be a constant integer of at most 32 bits`);
  }
  const { value } = binaryen.getExpressionInfo(init);
  return `export const ${name}: number = ${type.isSignedIntegerValue ? value : value >>> 0};`;
}

function layoutOf(name, prototype, { resolver }) {
  const { members, nextMemoryOffset } = resolver.resolveClass(prototype, null);
  const fields = [...members.values()]
    .filter((member) => member.kind === ElementKind.PropertyPrototype && member.isField)
    .map(({ name: field, instance: { type, memoryOffset } }) => {
      const fieldType = type.isReference ? FIELD_TYPES.usize : FIELD_TYPES[type.toString()];
      if (!fieldType) throw new Error(`the host cannot read ${name}.${field}, of type ${type}`);
      return `${field}: [${memoryOffset}, "${fieldType}"]`;
    });
  return `export const ${name} = { bytes: ${nextMemoryOffset}, fields: { ${fields.join(", ")} } } as const;`;
}

const exportsOf = (file) => [...(file.exports ?? []), ...(file.exportsStar ?? []).flatMap(exportsOf)];

/** A transform for asc. After the compilation, `source` is the TypeScript of the contract. */
export function contractWriter(entry) {
  let program;
  const writer = {
    source: "",
    afterInitialize(initialized) {
      program = initialized;
    },
    afterCompile(module) {
      const [methods, declarations] = [[], []];
      for (const [name, element] of exportsOf(program.filesByName.get(entry))) {
        if (element.kind === ElementKind.FunctionPrototype) methods.push(methodOf(name, element, program));
        else if (element.kind === ElementKind.ClassPrototype) declarations.push(layoutOf(name, element, program));
        else {
          declarations.push(constantOf(name, element, module));
          // The host has the value now, so the binary need not carry it.
          module.removeExport(name);
        }
      }
      writer.source = ["export interface Kernel {", ...methods, "}", ...declarations].join("\n");
    },
  };
  return writer;
}
