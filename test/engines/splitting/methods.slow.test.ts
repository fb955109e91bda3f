import { testEveryMethod } from "./forcing.js";

testEveryMethod({ randomGames: 15, runs: 12, longest: 12_000 });
