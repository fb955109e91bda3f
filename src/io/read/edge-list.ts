// An edge list has a pair or a chain on each line. A label may be any text: a word, "in quotes", or a group in
// brackets such as {1,2}. Whatever could be read in two ways is refused.
import { NimberError, quoted } from "../../errors.js";
import { LABEL, labelsOf } from "../../games/posets/order.js";
import { GROUP, type Row, splitKeepingGroups } from "./cells.js";
import { type Line, linesOf, REMARKS } from "./lines.js";
import { splitList } from "./rows.js";

const LOWER = "from|source|src|lower|less|smaller|below|parent|child|start|tail|node_?1";
const UPPER = "to|target|dst|dest|upper|greater|larger|above|parent|child|end|head|node_?2";
const HEADING = new RegExp(`^(${LOWER}),(${UPPER})$`, "i");
const REVERSED_HEADING = new RegExp(`^(${UPPER}),(${LOWER})$`, "i");

const labelsIn = ({ cells }: Row): string[] => cells.filter((cell) => cell !== "");
const isHeading = (row: Row): boolean => HEADING.test(labelsIn(row).join());

function rowFault({ line, text }: Row, cause: string): NimberError {
  return new NimberError("BAD_FILE", `line ${line}: ${quoted(text)} ${cause}; start a remark with #`);
}

/** Spells each arrow as <, and drops what only surrounds a pair. */
function bareLines(file: string): Line[] {
  const lines = linesOf(file, REMARKS.startOfWord).map(({ line, text }) => ({
    line,
    text: text.replace(/->|→/g, "<").replace(/^[\s,;|]+|[\s,;|]+$/g, ""),
  }));
  // (1,2) alone on a line is a pair, unless other lines use such groups as labels.
  const isWrapped = (text: string): boolean => /^[([][^()[\]]*[)\]]$/.test(text);
  if (lines.some(({ text }) => /[([]/.test(text) && !isWrapped(text))) return lines;
  return lines.map(({ line, text }) => ({ line, text: isWrapped(text) ? text.slice(1, -1) : text }));
}

/** A heading names its two columns, or is words above a list of numerals. */
function edgeRows(file: string): Row[] {
  const { title, rows } = splitList(bareLines(file), isHeading);
  if (title.length > 0 && REVERSED_HEADING.test(labelsIn(title[0]).join())) {
    throw rowFault(title[0], "puts the upper element first, and the lower one must come first");
  }
  const rest = (rows.length > 0 ? rows : title).filter((row) => !isHeading(row));
  const firstData = rest.findIndex(({ text }) => /<|^["\s]*\d/.test(text) || !/\p{L}/u.test(text));
  const data = rest.slice(Math.max(0, firstData));
  return data.some(({ text }) => /\p{L}/u.test(text)) ? rest : data;
}

function chainOf(row: Row): string[] {
  const bare = row.text.replace(GROUP, "\0");
  const links = bare.split("<").length;
  const chain = labelsIn(links > 1 ? splitKeepingGroups([row], ["<"])[0] : row);
  // NetworkX writes the data of an edge after it.
  if (links === 1 && chain.length === 3 && chain[2].startsWith("{") && !chain[0].startsWith("{")) chain.pop();
  const fits = links > 1 ? chain.length === links && !/[,;]/.test(bare) : chain.length <= 2;
  if (!fits || /[>=()[\]{}]/.test(bare) || /^[([][^"]*[)\]]\s*,\s*[([]/.test(row.text)) {
    throw rowFault(row, "is not one element, one pair (lower, then upper) or one chain a < b < c");
  }
  if (chain.length === 1 && /\S\s+\S/.test(bare)) throw rowFault(row, "lacks the separator that other lines have");
  return chain;
}

/** The arguments of the poset in a file. */
export function orderFromFile(file: string): string {
  const chains = edgeRows(file).map(chainOf);
  if (chains.length === 0) throw new NimberError("BAD_FILE", "it lists no element");
  // A name ignores letter case and most signs, so labels that it would confuse are replaced by their numbers.
  const labels = labelsOf(chains);
  const isPlain = labels.every((label) => LABEL.test(label));
  const spelt = new Map(labels.map((label, element) => [label, isPlain ? label : String(element)]));
  return chains.map((chain) => chain.map((label) => spelt.get(label)).join("<")).join(",");
}

/** The arguments of the directed graph in a file, where A-B and A>B are arcs too. */
export function arcsFromFile(file: string): string {
  return orderFromFile(file.replace(/(?<=\w) *[->] *(?=\w)/g, "->")).replaceAll("<", "-");
}
