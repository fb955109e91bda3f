import { testEveryMethod } from "./forcing.js";

testEveryMethod({ randomGames: 30, runs: 25, longest: 20_000 });
