// Coin turning played on the coins themselves, from the rules in words. It shares no code with the games.
const upTo = (count) => Array.from({ length: count }, (_, at) => at);
const gaps = (coins) => coins.slice(1).map((coin, at) => coin - coins[at]);

/** Whether a move may turn these coins, which are ascending and counted from 0. */
export const MAY_TURN = {
  "turning-turtles": (coins) => coins.length <= 2,
  "mock-turtles": (coins) => coins.length <= 3,
  ruler: (coins) => gaps(coins).every((gap) => gap === 1),
  turnips: (coins) => coins.length === 3 && gaps(coins)[0] === gaps(coins)[1],
  grunt: (coins) => coins.length === 4 && coins[0] === 0 && coins[1] + coins[2] === coins[3],
};

export const firstPlace = (name) => (name === "grunt" ? 0 : 1);

const turnable = (name, length) =>
  upTo(2 ** length)
    .map((set) => upTo(length).filter((coin) => (set >> coin) & 1))
    .filter((coins) => coins.length > 0 && MAY_TURN[name](coins));

/** For `bruteForce`: a position has a 1 for each head, row by row. With one name, there is one row. */
export function boardGame(names, height, width) {
  const rowSets = names.length === 1 ? [[0]] : turnable(names[0], height);
  const turns = rowSets.flatMap((rows) =>
    turnable(names.at(-1), width).map((columns) =>
      rows.flatMap((row) => columns.map((column) => row * width + column)),
    ),
  );
  return {
    name: `${names} ${height} ${width}`,
    moves: (coins) =>
      turns.filter((turn) => coins[turn.at(-1)]).map((turn) => coins.map((coin, at) => coin ^ turn.includes(at))),
  };
}

export const spellBoard = (coins, width) =>
  coins.map((coin, at) => (at > 0 && at % width === 0 ? "/" : "") + "TH"[coin]).join("");
