// Pipelined `value` requests to a new `nimber serve`, timed from its start to its exit, with an empty cache.
import { spawn } from "node:child_process";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { toJson } from "../src/cli/output.js";
import { tableHeaps } from "../src/games/game.js";
import { parseGame } from "../src/games/spec.js";
import { type PositionInput, value } from "../src/index.js";
import type { Work } from "./works.js";

/** A prime above any count of requests, so that the multiples of an index come in no order. */
const STRIDE = 1_000_003;
/** How many replies are compared with a call of the library, which has no cache. */
const CHECKED = 50;

/** Unless they are "repeated", no two are the same. The "scattered" ones fill the least cube that has room for them. */
function positionsOf({ game, to, positions }: Work): PositionInput[] {
  const heaps = tableHeaps(parseGame(game));
  const side = Math.ceil(to ** (1 / heaps));
  return Array.from({ length: to }, (_, index) => {
    if (positions !== "scattered") return positions === "huge" ? `10^100+${index}` : "10^100";
    const cell = (index * STRIDE) % to;
    return Array.from({ length: heaps }, (_, heap) => Math.floor(cell / side ** heap) % side);
  });
}

export function serveJob(work: Work) {
  const { game, to: count } = work;
  const positions = positionsOf(work);
  const requests = positions
    .map((position, id) => `${JSON.stringify({ jsonrpc: "2.0", id, method: "value", params: { game, position } })}\n`)
    .join("");
  let output = "";

  async function run(): Promise<string> {
    const command = [fileURLToPath(new URL("./cli.js", import.meta.url)), "serve", "--threads", "1"];
    const server = spawn(process.execPath, command, { stdio: ["pipe", "pipe", "inherit"] });
    server.stdin.end(requests);
    output = await text(server.stdout);
    return "";
  }

  async function answer(): Promise<string> {
    const replies = output.trimEnd().split("\n");
    const results = new Map(replies.map((line) => JSON.parse(line)).map(({ id, result }) => [id, result]));
    if (positions.some((_, id) => !results.get(id))) throw new Error("some requests have no result");
    for (let id = count - 1; id >= 0; id -= Math.ceil(count / CHECKED)) {
      if (toJson(results.get(id)) !== toJson(await value(game, positions[id])))
        throw new Error(`the server and the library differ on ${game} at ${positions[id]}`);
    }
    return `${count} results`;
  }

  return { run, answer, count };
}
