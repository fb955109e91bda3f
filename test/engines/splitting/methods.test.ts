import { testEveryMethod } from "./forcing.js";

testEveryMethod({ randomGames: 5, runs: 3, longest: 5000 });
