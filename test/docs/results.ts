// Reads the results that an example states in comments, as in `kayles.value(70); // 6, with no allocation`.
//
// A comment after a top-level statement is a result if it starts like a literal, or names a kind of array ("a typed
// array", "a Uint16Array"). It gives the value of an expression, or of each name that a declaration binds. In it, `...`
// stands for the other fields or items, and a bare key for any value. Prose may follow after a comma or a colon.
// Any other comment is a remark.
import { parseAst } from "rolldown/parseAst";

const RESULT = /\/\/ ((?:[-\d"'[{]|(?:true|false|null|undefined)\b|an? (?:typed array|\w+Array)\b).*)/;

/** How many results a text states, wherever they stand. */
export const countResults = (text) => text.split("\n").filter((line) => RESULT.test(line)).length;

function namesIn(pattern) {
  if (pattern.type === "Identifier") return [pattern.name];
  return (pattern.elements ?? pattern.properties).flatMap((part) => (part ? namesIn(part.value ?? part) : []));
}

/** The example, made to serialise the values of each statement with a result into `file`; and those comments. */
export function recordingResults(text, file) {
  const comments = [];
  let program = "";
  let copied = 0;
  for (const { start, end, expression, declarations } of parseAst(text).body) {
    const [, comment] = new RegExp(`^ *${RESULT.source}`).exec(text.slice(end)) ?? [];
    if (!comment || !(expression || declarations)) continue;
    comments.push(comment);
    program += expression
      ? `${text.slice(copied, start)}recorded.push([${text.slice(expression.start, expression.end)}]);`
      : `${text.slice(copied, end)} recorded.push([${declarations.flatMap(({ id }) => namesIn(id))}]);`;
    copied = end;
  }
  const save = `(await import("node:fs")).writeFileSync(${JSON.stringify(file)}, (await import("node:v8")).serialize(recorded));`;
  return { program: `const recorded = []; ${program}${text.slice(copied)}\n${save}`, comments };
}

/** The first `count` literals of a comment, as an array's syntax tree. */
function literalsOf(comment, count) {
  for (const { index } of comment.matchAll(/[,:]|$/g)) {
    try {
      const [{ expression }] = parseAst(
        `[${comment.slice(0, index).replaceAll(/\.\.\.(?=\s*[}\]])/g, "...rest")}]`,
      ).body;
      if (expression.elements.length === count) return expression;
    } catch {
      // The cut is inside a literal.
    }
  }
  throw new Error(`cannot read ${count} value(s) in the comment: ${comment}`);
}

function matches(node, value) {
  if (node.type === "Literal") return node.value === value;
  if (node.type === "Identifier") return node.name === "undefined" && value === undefined;
  if (node.operator === "-") return -node.argument.value === value;
  const parts = node.elements ?? node.properties;
  if (!parts || typeof value !== "object" || value === null) return false;
  const shown = parts.filter(({ type }) => type !== "SpreadElement");
  const size = node.elements ? value.length : Object.values(value).filter((field) => field !== undefined).length;
  if (shown.length === parts.length && size !== shown.length) return false;
  return shown.every((part, at) => {
    if (node.elements) return matches(part, value[at]);
    const field = value[part.key.name ?? part.key.value];
    return part.shorthand ? field !== undefined : matches(part.value, field);
  });
}

export function isTrueOf(comment, values) {
  const [, kind] = /^an? (typed array|\w+Array)/.exec(comment) ?? [];
  if (!kind) return matches(literalsOf(comment, values.length), values);
  return values.every((value) =>
    kind === "typed array" ? ArrayBuffer.isView(value) : value?.constructor.name === kind,
  );
}
