// What a cell says, in every kind of file: a number, or something that a spreadsheet has put in a number's place.
import { quoted } from "../../errors.js";
import { lineFault } from "./faults.js";

/** #REF! and #NAME? in any language, #N/A and its translations, and LibreOffice's Err:502; not a remark in capitals. */
export const ERROR_CELL: RegExp =
  /#(?!TODO|NOTE|FIXME|NB|XXX|WARNING|IMPORTANT)(?:[¡¿]?\p{Lu}[\p{Lu}/0_]+[!?]|N\/[ABD]|NV|Н\/Д)(?![^\s,;|"])|Err:\d{3}/u;

const MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)";
const YEAR = String.raw`(?:19|20)\d\d`;
export const DATE: RegExp = new RegExp(
  [
    String.raw`${YEAR}[-/.]\d\d?[-/.]\d\d?`,
    String.raw`\d\d?[-/.]\d\d?[-/.]${YEAR}`,
    String.raw`\d\d?/\d\d?/\d\d`,
    String.raw`\d\d?-${MONTH}(?:-\d+)?`,
    String.raw`${MONTH}-\d\d`,
  ].join("|"),
);

const IS_ERROR = new RegExp(`^(?:${ERROR_CELL.source})$`, "u");
const IS_DATE = new RegExp(String.raw`^(?:${DATE.source})(?:[T ]\d\d?:.*)?$`);
const IS_MISSING = /^(nan|-?inf(inity)?|n\/?a|null)$/i;
const HAS_POINTED_THOUSANDS = /^[1-9]\d{0,2}(\.\d{3})+$/;

/** Refuses a spreadsheet's error, and a date. */
export function requireIntact(row: { readonly line: number }, cell: string): void {
  if (IS_ERROR.test(cell)) throw lineFault(row, `${quoted(cell)} is a spreadsheet's error`);
  if (IS_DATE.test(cell)) throw lineFault(row, `${quoted(cell)} looks like a date`);
}

/** Refuses 1.000 as well. Not for the name of a game, which may be 4.137. */
export function requireUnambiguous(row: { readonly line: number }, cell: string): void {
  requireIntact(row, cell);
  if (HAS_POINTED_THOUSANDS.test(cell)) {
    throw lineFault(row, `${quoted(cell)} may be a decimal or have a point between thousands; write plain digits`);
  }
}

/** A damaged or missing number counts too, so that it is refused and not taken for a heading. */
export const standsForNumber = (cell: string): boolean =>
  /^'?[-+.(]?\d/.test(cell) || IS_MISSING.test(cell) || IS_ERROR.test(cell) || IS_DATE.test(cell);

/** Words or a date, as in a column of notes. */
export const isText = (cell: string): boolean => !standsForNumber(cell) || IS_DATE.test(cell) || /\s\p{L}/u.test(cell);

/** Spreadsheets group thousands, add a zero fraction, and mark text with an apostrophe. */
const DECIMAL = /^'?\+?(\d+|\d{1,3}(?:[,'’\s]\d{3})+)(?:[.,](?:0{0,2}|0{4,}))?$/;
/** R writes 1e+05, and NumPy 1.200000e+01. */
const SCIENTIFIC = /^\d(?:\.(\d+))?e\+?(\d+)$/i;

export function wholeNumber(cell: string): number | undefined {
  if (/^\d{1,15}$/.test(cell)) return Number(cell);
  const [scientific, fraction, exponent] = SCIENTIFIC.exec(cell) ?? [];
  // A spreadsheet's 1.23457E+11 has lost digits.
  const isExact = scientific !== undefined && !(fraction?.length < Number(exponent));
  const number = Number(isExact ? cell : DECIMAL.exec(cell)?.[1].replace(/\D/g, ""));
  return Number.isSafeInteger(number) ? number : undefined;
}

export function requireWhole(row: { readonly line: number }, cell: string): number {
  const number = wholeNumber(cell);
  if (number !== undefined) return number;
  requireUnambiguous(row, cell);
  throw lineFault(row, `${quoted(cell)} is not a whole number from 0 to 2^53`);
}
