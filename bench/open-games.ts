// The 65 open octal games of up to three digits, after Achim Flammenkamp's table. Each has a power of two up to which
// the baseline takes 5 to 20 seconds on the machine of docs/performance.md.

const CODES_BY_POWER: Record<string, Record<number, string>> = {
  // Over 10,000 rare heaps by heap 2^17.
  dense: {
    18: `.004 .005 .006 .007 .016 .024 .026 .114 .125 .126 .135 .136 .162 .163 .164 .224 .244 .314 .334 .342 .346 .371
         .414 .604 .76 .764`,
  },
  // Fewer rare heaps, but no few values cover much.
  thin: { 19: ".344 .606", 20: ".064 .146 .206", 21: ".564", 22: ".142 .204 .264 .366 .416 .744" },
  // Small values, yet rare heaps keep coming.
  narrow: { 20: ".143" },
  sparse: {
    21: ".172",
    22: ".014 .034 .14 .364 .37 .6 .74",
    23: ".161 .36 .362 .404 .64",
    24: ".015 .166 .336 .444 .774 .776",
    25: ".167 .207 .245 .324 .374",
    26: ".174 .205",
  },
};

export interface OpenGame {
  readonly game: string;
  readonly to: number;
  readonly kind: string;
}

export const OPEN_GAMES: readonly OpenGame[] = Object.entries(CODES_BY_POWER).flatMap(([kind, byPower]) =>
  Object.entries(byPower).flatMap(([power, codes]) =>
    codes.split(/\s+/).map((code) => ({ game: `0${code}`, to: 2 ** Number(power), kind })),
  ),
);
