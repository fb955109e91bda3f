// An edge list has a pair or a chain on each line. A label may be any text: a word, "in quotes", or a group in
// brackets such as {1,2}. Whatever could be read in two ways is refused.
import { type NimberError, quoted } from "../../errors.js";
import { LABEL, labelsOf } from "../../games/posets/order.js";
import { GROUP, type Row, splitKeepingGroups } from "./cells.js";
import { type Column, columnsUnder } from "./columns.js";
import { fileFault, lineFault } from "./faults.js";
import type { Reading } from "./game-arguments.js";
import { type Line, linesOf, REMARKS } from "./lines.js";
import { splitList } from "./rows.js";
import { DATE, isText, requireUnambiguous, wholeNumber } from "./spellings.js";

const LOWER = "from|source|src|lower|less|smaller|below|parent|child|start|tail|node_?1";
const UPPER = "to|target|dst|dest|upper|greater|larger|above|parent|child|end|head|node_?2";
const HEADING = new RegExp(`^(${LOWER}),(${UPPER})$`, "i");
const REVERSED_HEADING = new RegExp(`^(${UPPER}),(${LOWER})$`, "i");

const GROUP_OR_ARROW = new RegExp(`${GROUP.source}|(-+>|→)`, "g");

/** What the messages about a list call its lines. */
export interface EdgeTerms {
  /** Of a heading whose columns are in the wrong order. */
  readonly reversed: string;
  /** Of a line in none of the forms. */
  readonly misfit: string;
  /** Follows "write". */
  readonly pair: string;
  /** How a message shows the sign between two labels. */
  readonly link: string;
  /** Is told of a heading, or a line of a title, that may well be data. Without it, that line is skipped. */
  onDoubt?(row: Row): void;
}

const PAIRS: EdgeTerms = {
  reversed: "puts the upper element first, and the lower one must come first",
  misfit: "is not one element, one pair (lower, then upper) or one chain a < b < c",
  pair: "a pair as a < b",
  link: "<",
};

const labelsIn = ({ cells }: Row): string[] => cells.filter((cell) => cell !== "");
const isHeading = (row: Row): boolean => HEADING.test(labelsIn(row).join());

const rowFault = (row: Row, cause: string): NimberError =>
  lineFault(row, `${quoted(row.text)} ${cause}; start a remark with #`);

/** Where two neighbours among these names are a heading. */
const headingAt = (names: readonly string[]): number =>
  names.findIndex((name, at) => HEADING.test(`${name},${names[at + 1]}`));

/** The pairs of a table that has other columns too: row names, or text that names no element. */
function pairsAmongColumns(lines: readonly Line[]): Row[] | undefined {
  // A list of pairs or of chains, as most are, is not split twice.
  if (!lines.some(({ text }) => /[\s,;|].*[^\s,;|][\s,;|]+[^\s,;|]/.test(text) && !/<|->|→/.test(text)))
    return undefined;
  const list = splitList(lines, ({ cells }) => headingAt(cells) >= 0);
  const [header, ...rows] = list.rows.length > 0 ? list.rows : list.title;
  const { named = [], rowNames } = columnsUnder(header, rows) ?? {};
  if (named.length < (rowNames ? 2 : 3)) return undefined;
  const cellsOf = ({ at }: Column): string[] => rows.map(({ cells }) => cells[at]).filter(Boolean);
  const start = headingAt(named.map(({ name }) => name));
  const numerals = named.filter((column) => isText(column.name) && !cellsOf(column).some(isText));
  const ends = start >= 0 ? named.slice(start, start + 2) : named.length === 2 ? named : numerals;
  if (ends.length !== 2 || (REVERSED_HEADING.test(ends.map(({ name }) => name).join()) && start < 0)) return undefined;
  const elements = new Set(ends.flatMap(cellsOf));
  const others = named.filter((column) => !ends.includes(column)).flatMap(cellsOf);
  if (others.some((cell) => elements.has(cell))) return undefined;
  return rows.map((row) => ({ ...row, cells: ends.map(({ at }) => row.cells[at] ?? "") }));
}

/** Spells each arrow as <, and drops what only surrounds a pair. */
function bareLines(written: readonly Line[]): Line[] {
  const lines = written.map(({ line, text }) => ({
    line,
    text: text.replace(GROUP_OR_ARROW, (found, arrow) => (arrow ? "<" : found)).replace(/^[\s,;|]+|[\s,;|]+$/g, ""),
  }));
  // (1,2) alone on a line is a pair, unless other lines use such groups as labels.
  const isWrapped = (text: string): boolean => /^[([][^()[\]]*[)\]]$/.test(text);
  if (lines.some(({ text }) => /[([]/.test(text) && !isWrapped(text))) return lines;
  return lines.map(({ line, text }) => ({ line, text: isWrapped(text) ? text.slice(1, -1) : text }));
}

/** Whether one of these rows is an element, a pair or a chain that has a label of the heading. */
function usesLabelOf(heading: Row, rows: readonly Row[]): boolean {
  const labels = labelsIn(heading);
  return rows.some((row) => {
    if (!labels.some((label) => row.text.includes(label)) || labelsIn(row).join() === labels.join()) return false;
    const isChain = row.text.includes("<");
    const used = labelsIn(isChain ? splitKeepingGroups([row], ["<"])[0] : row);
    return (isChain || used.length <= 2) && used.some((label) => labels.includes(label));
  });
}

/** A title may have two words by chance, but hardly twice, or with a word that the data has too. */
function mayHavePairs(title: readonly Row[], data: readonly Row[]): boolean {
  const [first, second] = title.filter((row) => row.text.includes("<") || labelsIn(row).length === 2);
  return first !== undefined && (second !== undefined || first.text.includes("<") || usesLabelOf(first, data));
}

/**
 * A heading names its two columns, or is words above a list of numerals. Words such as start and end may be elements too,
 * and after a row that has used one of them they are a pair.
 */
function edgeRows(lines: readonly Line[], { reversed, pair, onDoubt }: EdgeTerms): readonly Row[] {
  const list = splitList(bareLines(lines), isHeading);
  const isPair = list.rows.length > 0 && usesLabelOf(list.rows[0], list.title);
  const { title, rows } = isPair ? { title: [...list.title, ...list.rows], rows: [] } : list;
  if (title.length > 0 && REVERSED_HEADING.test(labelsIn(title[0]).join())) {
    throw rowFault(title[0], reversed);
  }
  if (rows.length > 0) {
    if (onDoubt && (usesLabelOf(rows[0], rows) || mayHavePairs(title, rows))) onDoubt(rows[0]);
    // Files that were joined repeat their heading.
    const heading = labelsIn(rows[0]).join().toLowerCase();
    const repeats = (row: Row): boolean => labelsIn(row).join().toLowerCase() === heading;
    return rows.filter((row) => !isHeading(row) || !(repeats(row) || !usesLabelOf(row, rows)));
  }
  const firstData = title.findIndex(({ text }) => /<|^["\s]*[\d#]/.test(text) || !/\p{L}/u.test(text));
  const data = title.slice(Math.max(0, firstData));
  if (data.some(({ text }) => /\p{L}/u.test(text))) return title;
  const skipped = title.slice(0, Math.max(0, firstData));
  const doubtful = skipped.find((row) => /^[^,]+,\d+$/.test(labelsIn(row).join()));
  if (doubtful) throw rowFault(doubtful, `may be a title or a pair; write ${pair}`);
  if (onDoubt && mayHavePairs(skipped, data)) onDoubt(skipped[0]);
  return data;
}

function chainOf(row: Row, { misfit, link }: EdgeTerms): string[] {
  const bare = row.text.replace(GROUP, "\0");
  const links = bare.split("<").length;
  const chain = labelsIn(links > 1 ? splitKeepingGroups([row], ["<"])[0] : row);
  for (const label of chain) requireUnambiguous(row, label);
  // NetworkX writes the data of an edge after it.
  if (links === 1 && chain.length === 3 && chain[2].startsWith("{") && !chain[0].startsWith("{")) chain.pop();
  const fits = links > 1 ? chain.length === links && !/[,;]/.test(bare) : chain.length <= 2;
  if (!fits || /[>=()[\]{}]/.test(bare) || /^[([][^"]*[)\]]\s*,\s*[([]/.test(row.text)) {
    throw rowFault({ ...row, text: row.text.replaceAll("<", link) }, misfit);
  }
  if (chain.length === 1 && /\S\s+\S/.test(bare)) throw rowFault(row, "lacks the separator that other lines have");
  return chain;
}

function pairOf(row: Row): string[] {
  for (const label of row.cells) requireUnambiguous(row, label);
  return labelsIn(row);
}

/** Alpha and alpha are two elements, and so are 2 and 2.0, which pandas writes in a column that has a gap. */
export function noteOnLookalikes(labels: readonly string[], things: string): string[] {
  const keyOf = (label: string): string | number => wholeNumber(label) ?? label.toLowerCase();
  const byKey = new Map(labels.map((label) => [keyOf(label), label]));
  const label = labels.find((label) => byKey.get(keyOf(label)) !== label);
  if (label === undefined) return [];
  const likeness = typeof keyOf(label) === "number" ? "spell one number" : "differ only in letter case";
  return [
    `${quoted(label)} and ${quoted(byKey.get(keyOf(label)) as string)} ${likeness}, and are read as two ${things}`,
  ];
}

export const edgeLines = (file: string): Line[] => linesOf(file, REMARKS.startOfWord);

/** The elements, pairs and chains of an edge list. */
export function chainsOf(lines: readonly Line[], terms: EdgeTerms): string[][] {
  const items = lines.filter(({ isItem }) => isItem);
  if (items.length > 0 && items.every(({ text }) => !/\S[\s,;|<>→]+\S/.test(text))) {
    throw lineFault(items[0], `its first sign may be a bullet or an element; write ${terms.pair}, or drop the bullet`);
  }
  return pairsAmongColumns(lines)?.map(pairOf) ?? edgeRows(lines, terms).map((row) => chainOf(row, terms));
}

/** The arguments of the poset in a file. */
export function orderFromFile(file: string): Reading {
  const chains = chainsOf(edgeLines(file), PAIRS);
  const labels = labelsOf(chains);
  if (labels.length === 0) throw fileFault("it lists no element");
  // A name ignores letter case and most signs, so labels that it would confuse are replaced by their numbers.
  const isPlain = labels.every((label) => LABEL.test(label));
  const spelt = new Map(labels.map((label, element) => [label, isPlain ? label : String(element)]));
  const spell = (chain: string[]): string => chain.map((label) => spelt.get(label)).join("<");
  return { text: chains.map(spell).filter(Boolean).join(","), notes: noteOnLookalikes(labels, "elements") };
}

const DATE_OR_ARC = new RegExp(String.raw`\b(${DATE.source})\b|(?<=\w) *[->] *(?=\w)`, "g");

/** The arguments of the directed graph in a file, where A-B and A>B are arcs too. */
export function arcsFromFile(file: string): Reading {
  const { text, notes } = orderFromFile(file.replace(DATE_OR_ARC, (_, date) => date ?? "->"));
  return { text: text.replaceAll("<", "-"), notes };
}
