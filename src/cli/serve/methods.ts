// The library's calls as methods: the parameters of each, and its result as the command's --json spells it.
import { alphaTag, alphaTagCutoffs } from "../../api/alpha-tag.js";
import { beattyPartition } from "../../api/beatty.js";
import { count } from "../../api/count.js";
import { fitBeatty } from "../../api/fit.js";
import { games } from "../../api/games.js";
import { solveGraph } from "../../api/graph.js";
import type { RunOptions } from "../../api/options.js";
import { period } from "../../api/period.js";
import { options } from "../../api/position-options.js";
import { checkQuotient, quotient } from "../../api/quotient.js";
import { solve } from "../../api/solve.js";
import { stats } from "../../api/stats.js";
import { value, winningMoves } from "../../api/value.js";
import { verify } from "../../api/verify.js";
import { toJson } from "../output.js";
import { beattyJson } from "./beatty.js";
import { coldJson, genusJson, plotJson, sweepJson, tableJson } from "./long-results.js";
import { mixedRadixJson } from "./mixed-radix.js";
import { orOtherGame } from "./other-games.js";
import type { ParamName, Params } from "./params.js";
import { askAbout } from "./positions.js";

/** A request's parameters with its signal and its listener for progress, which makes them a call's options. */
export type Call = Params & Pick<RunOptions, "signal" | "onProgress">;

export interface Method {
  readonly needs: readonly ParamName[];
  readonly takes: readonly ParamName[];
  /** Whether it asks about a position, and so goes through the cache. */
  readonly isCached?: boolean;
  /** The result, as JSON text. */
  run(call: Call): Promise<string>;
}

const CONTROL = ["progress", "timeout"] as const;
const SOLVER = ["engine", "threads", "memory", ...CONTROL] as const;
const RUN = ["misere", "pass", "block", ...SOLVER] as const;
const MISERE = ["memory", ...CONTROL] as const;
const SEQUENCE = ["to", "from", "along", "order", "terms", ...RUN] as const;
const LIST = ["value", "pairs", "column", ...SEQUENCE] as const;
const TERMS = ["from", "to", "index", ...CONTROL] as const;
const POSITION = ["game", "position", "sum", "to", ...RUN] as const;

const json =
  (compute: (call: Call) => unknown): Method["run"] =>
  async (call) =>
    toJson(await compute(call));

const onGame = (takes: Method["takes"], run: Method["run"], ...needs: ParamName[]): Method => ({
  needs: ["game", ...needs],
  takes,
  run,
});

const onPosition = (takes: Method["takes"], run: Method["run"]): Method => ({ needs: [], takes, run, isCached: true });

/** For a call that takes a game and its options. */
const plain = (compute: (game: string, call: Call) => unknown): Method["run"] =>
  json((call) => compute(call.game, call));

export const METHODS: Readonly<Record<string, Method>> = {
  value: onPosition(POSITION, orOtherGame("value", json(askAbout(value)))),
  winningMoves: onPosition([...POSITION, "limit"], orOtherGame("move", json(askAbout(winningMoves)))),
  options: onPosition([...POSITION, "limit"], json(askAbout(options))),
  table: onGame(["format", ...SEQUENCE], orOtherGame("table", tableJson)),
  cold: onGame(["format", ...LIST], coldJson),
  stats: onGame(["to", "from", "along", "terms", ...RUN], plain(stats)),
  count: onGame(["from", "mod", ...SOLVER], plain(count), "to", "heaps"),
  period: onGame(["to", "of", "along", ...RUN], orOtherGame("period", plain(period))),
  solve: onGame(["to", "value", "numeration", "misere", "block", ...SOLVER], plain(solve)),
  fitBeatty: onGame(["value", ...RUN], plain(fitBeatty), "to"),
  verify: onGame(["against", "as", "shift", ...LIST], plain(verify)),
  genus: onGame(["from", ...MISERE], genusJson, "to"),
  quotient: onGame(["to", "maxOrder", ...MISERE], plain(quotient)),
  checkQuotient: onGame(
    MISERE,
    plain((game, call) => checkQuotient(game, call.certificate, call)),
    "certificate",
  ),
  plot: onGame(["format", "kind", "fold", "size", "theme", ...LIST], plotJson),
  sweep: { needs: ["games"], takes: ["for", "where", "check", "task", "to", "of", ...RUN], run: sweepJson },
  solveGraph: { needs: ["edges"], takes: ["misere"], run: json((call) => solveGraph(call.edges, call)) },
  games: { needs: [], takes: ["name"], run: json(({ name }) => (name === undefined ? games() : games(name))) },
  beatty: { needs: ["slope"], takes: ["column", "digits", ...TERMS], run: beattyJson },
  beattySequence: {
    needs: ["slope"],
    takes: ["offset", ...TERMS],
    run: (call) => beattyJson({ ...call, offset: call.offset ?? "0" }),
  },
  beattyPartition: {
    needs: ["first", "second"],
    takes: ["over"],
    run: json((call) => beattyPartition(call.first, call.second, call)),
  },
  mixedRadix: {
    needs: ["base"],
    takes: ["position", "system", "test", "to", "heaps", "weight", ...SOLVER],
    run: mixedRadixJson,
  },
  alphaTag: { needs: ["alpha"], takes: [], run: json(({ alpha }) => alphaTag(alpha)) },
  alphaTagCutoffs: {
    needs: ["upTo"],
    takes: ["timeout"],
    run: json(async (call) => ({ cutoffs: await alphaTagCutoffs(call.upTo, call) })),
  },
};
