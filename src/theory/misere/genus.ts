// Conway's genus of a game G: its Grundy value, and the misere values of G, G + *2, G + *2 + *2, and so on.

export interface Genus {
  readonly value: number;
  /** The misere values, up to the first two of those that then alternate for ever. */
  readonly digits: readonly number[];
}

/** Restive and restless games have only tame options. Any other game that is not tame is wild. */
export type GenusClass = "tame" | "restive" | "restless" | "wild";

/** Numbers games, so that games with one number may stand for one another. 0 is the game with no move. */
export interface GameTable {
  /** The game with these options. Undefined if the table cannot hold it. */
  withOptions(options: readonly number[]): number | undefined;
  sum(a: number, b: number): number | Promise<number>;
  genusOf(game: number): Genus;
  classOf(game: number): GenusClass;
}

export function mex(values: ReadonlySet<number>): number {
  let least = 0;
  while (values.has(least)) least++;
  return least;
}

const digitAt = ({ digits }: Genus, at: number): number =>
  digits[at < digits.length ? at : digits.length - 2 + ((at - digits.length) % 2)];

export function genusFromOptions(options: readonly Genus[]): Genus {
  const longest = options.reduce((most, { digits }) => Math.max(most, digits.length), 2);
  const digitsAt = (at: number): Set<number> => new Set(options.map((option) => digitAt(option, at)));
  const digits = [options.length === 0 ? 1 : mex(digitsAt(0))];
  const repeats = (): boolean => digits.at(-1) === digits.at(-3);
  // Once all the options alternate, so does everything after a repeat.
  while (digits.length <= longest || !repeats()) {
    // A move in *2 leaves 0 or *1, and adding *1 changes the last bit of a misere value.
    const before = digits[digits.length - 1];
    digits.push(
      mex(
        digitsAt(digits.length)
          .add(before)
          .add(before ^ 1),
      ),
    );
  }
  while (repeats()) digits.pop();
  return { value: mex(new Set(options.map(({ value }) => value))), digits };
}

/** Of a game whose options are all tame. */
export function classAboveTame(value: number, misereValue: number): GenusClass {
  if (value < 2 === misereValue < 2) return "tame";
  return value < 2 ? "restive" : "restless";
}

/** As in `4^146`, or `6^(1,9,10,8)` where a digit passes 9. */
export function spellGenus({ value, digits }: Genus): string {
  return `${value}^${digits.some((digit) => digit > 9) ? `(${digits})` : digits.join("")}`;
}
